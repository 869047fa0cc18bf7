//===- Symbols.cpp - Types, variables and procedures ----------------------===//
// Link names are gfortran's, which is how C programs know them too.
//===----------------------------------------------------------------------===//
#include "checks/frontend/fortran/flang/Copier.h"
#include "checks/frontend/fortran/text/Bindings.h"

using Fortran::common::TypeCategory;
using Fortran::semantics::Attr;
using Fortran::semantics::Scope;
using llvm::StringRef;

namespace mpilint::fortran {
namespace {

constexpr size_t MostValues = 32;

StringRef moduleOf(const Symbol &Named) {
  const Scope *Around = &Named.owner();
  if (Around->kind() != Scope::Kind::Module)
    return "";
  while (Around->IsSubmodule())
    Around = &Around->parent();
  return Around->symbol() ? textOf(Around->symbol()->name()) : "";
}

std::string linkNameOf(const Symbol &Named) {
  if (const std::string *Bound = Named.GetBindName(); Bound && !Bound->empty())
    return *Bound;
  const Scope &Around = Named.owner();
  if (!moduleOf(Named).empty())
    return ("__" + moduleOf(Named) + "_MOD_" + textOf(Named.name())).str();
  if (Around.IsTopLevel())
    return Named.name().ToString() + "_";
  return (Around.symbol() ? linkNameOf(*Around.symbol()) : "") + "." + Named.name().ToString();
}

Type intrinsicType(TypeCategory Category, int64_t Kind) {
  constexpr int64_t Extended = 10, ExtendedBytes = 16;
  const int64_t Bytes = Kind == Extended ? ExtendedBytes : Kind;
  switch (Category) {
  case TypeCategory::Integer:
    return {Type::Integer, Bytes};
  case TypeCategory::Real:
    return {Type::Real, Bytes};
  case TypeCategory::Complex:
    return {Type::Complex, 2 * Bytes};
  case TypeCategory::Logical:
    return {Type::Logical, Bytes};
  case TypeCategory::Character:
    return {Type::Character};
  default:
    return {};
  }
}

bool isContained(const Symbol &Procedure) {
  const auto *Details = Procedure.detailsIf<semantics::SubprogramDetails>();
  return Details && !Procedure.owner().IsTopLevel() &&
         (!Details->isInterface() || Procedure.attrs().test(Attr::MODULE));
}

bool isOverridden(const Scope &Within, const Symbol &Binding, const Symbol &Target) {
  if (Within.IsDerivedType())
    if (const auto Found = Within.find(Binding.name()); Found != Within.end())
      if (const auto *Other = Found->second->detailsIf<semantics::ProcBindingDetails>();
          Other && &Other->symbol().GetUltimate() != &Target)
        for (const Scope *Parent = &Within; (Parent = Parent->GetDerivedTypeParent());)
          if (Parent == &Binding.owner())
            return true;
  return llvm::any_of(Within.children(),
                      [&](const Scope &Each) { return isOverridden(Each, Binding, Target); });
}

} // namespace

Type Copier::typeOf(const semantics::DerivedTypeSpec &Declared) {
  const Symbol &Named = Declared.typeSymbol().GetUltimate();
  if (const HandleKind Kind = handleTypeNamed(textOf(Named.name()));
      Kind != HandleKind::None && moduleOf(Named) == "mpi_f08")
    return {Type::Integer, Out.IntegerBytes, nullptr, Kind};
  if (Named.name() == "__builtin_c_ptr")
    return {Type::Address, 8};
  const Scope *Members = Named.scope();
  const auto *Details = Named.detailsIf<semantics::DerivedTypeDetails>();
  if (!Members || !Details || !Declared.parameters().empty())
    return {};
  const auto [Known, IsNew] = Types.try_emplace(Members);
  if (IsNew) {
    Derived &Made = *(Known->second = &Out.Types.emplace_back());
    Made.Name = textOf(Named.name());
    Made.Link = linkNameOf(Named);
    Made.Bytes = Members->size();
    for (const parser::CharBlock &Each : Details->componentNames())
      if (const auto Found = Members->find(Each); Found != Members->end())
        Made.Components.push_back(entity(*Found->second));
    if (const Symbol *Final = Details->GetFinalForRank(0))
      Made.Finalizer = routine(*Final);
  }
  return {Type::Structure, Known->second->Bytes, Known->second};
}

Type Copier::typeOf(const semantics::DeclTypeSpec *Declared) {
  if (const semantics::DerivedTypeSpec *Structure = Declared ? Declared->AsDerived() : nullptr) {
    Type Found = typeOf(*Structure);
    // The object may be of a larger type.
    if (Declared->IsPolymorphic())
      Found.Bytes = 0;
    return Found;
  }
  const semantics::IntrinsicTypeSpec *Plain = Declared ? Declared->AsIntrinsic() : nullptr;
  const std::optional<int64_t> Kind = Plain ? evaluate::ToInt64(Plain->kind()) : std::nullopt;
  if (!Kind)
    return {};
  Type Found = intrinsicType(Plain->category(), *Kind);
  if (Found.Is == Type::Character && *Kind == 1)
    Found.Bytes = std::max<int64_t>(
        0, evaluate::ToInt64(Declared->characterTypeSpec().length().GetExplicit()).value_or(0));
  return Found;
}

Type Copier::typeOf(const semantics::SomeExpr &Typed) {
  const std::optional<evaluate::DynamicType> Dynamic = Typed.GetType();
  if (!Dynamic || Dynamic->IsPolymorphic() || Dynamic->IsTypelessIntrinsicArgument())
    return {};
  if (Dynamic->category() == TypeCategory::Derived)
    return typeOf(Dynamic->GetDerivedTypeSpec());
  Type Found = intrinsicType(Dynamic->category(), Dynamic->kind());
  if (Found.Is == Type::Character)
    Found.Bytes = Dynamic->knownLength().value_or(0);
  return Found;
}

std::vector<int64_t> Copier::valuesOf(const semantics::SomeExpr &Typed) {
  std::vector<int64_t> Values;
  const auto Collect = [&](const auto &OfKind) {
    using Kind = typename std::decay_t<decltype(OfKind)>::Result;
    if (const auto *Known = evaluate::UnwrapConstantValue<Kind>(OfKind);
        Known && Known->size() <= MostValues)
      for (const auto &Each : Known->values()) {
        if constexpr (Kind::category == TypeCategory::Logical)
          Values.push_back(Each.IsTrue());
        else
          Values.push_back(Each.ToInt64());
      }
  };
  if (const auto *Number = std::get_if<evaluate::Expr<evaluate::SomeInteger>>(&Typed.u))
    std::visit(Collect, Number->u);
  else if (const auto *Truth = std::get_if<evaluate::Expr<evaluate::SomeLogical>>(&Typed.u))
    std::visit(Collect, Truth->u);
  else if (const auto *Handle = evaluate::UnwrapConstantValue<evaluate::SomeDerived>(Typed);
           Handle && Handle->size() == 1 && typeOf(Typed).Handle != HandleKind::None &&
           !Handle->values().front().empty())
    return valuesOf(Handle->values().front().begin()->second.value());
  return Values;
}

void Copier::addDimensions(const Symbol &Named, Entity &Into) {
  const auto *Object = Named.detailsIf<semantics::ObjectEntityDetails>();
  if (!Object)
    return;
  if (Object->IsAssumedRank()) {
    Into.Of = {};
    return;
  }
  using Written = std::pair<const parser::SpecificationExpr *, const parser::SpecificationExpr *>;
  std::vector<Written> Given;
  const auto AddLower = [&](const auto &Lower) {
    Given.emplace_back(Lower ? &*Lower : nullptr, nullptr);
  };
  const auto AddExplicit = [&](const std::list<parser::ExplicitShapeSpec> &List) {
    for (const parser::ExplicitShapeSpec &Each : List) {
      AddLower(std::get<0>(Each.t));
      Given.back().second = &std::get<1>(Each.t);
    }
  };
  if (const auto Found = Shapes.find(&Named); Found != Shapes.end())
    std::visit(visitors{AddExplicit,
                        [&](const std::list<parser::AssumedShapeSpec> &List) {
                          for (const parser::AssumedShapeSpec &Each : List)
                            AddLower(Each.v);
                        },
                        [&](const parser::AssumedSizeSpec &Assumed) {
                          AddExplicit(std::get<0>(Assumed.t));
                          AddLower(std::get<1>(Assumed.t).v);
                        },
                        [](const auto &) {}},
               Found->second->u);
  Given.resize(Object->shape().size());
  const auto Copy = [&](const semantics::Bound &Bound,
                        const parser::SpecificationExpr *Spelt) -> const Expr * {
    if (!Bound.isExplicit())
      return nullptr;
    if (const std::optional<int64_t> Known = evaluate::ToInt64(Bound.GetExplicit()))
      return integer(*Known, Into.Name);
    return Spelt ? operand(*Spelt) : make(Expr::Unknown, Into.Name, {Type::Integer, 4});
  };
  for (auto [Each, Spelt] : llvm::zip(Object->shape(), Given))
    Into.Dimensions.push_back(
        {Copy(Each.lbound(), Spelt.first), Copy(Each.ubound(), Spelt.second)});
  if (semantics::IsAssumedShape(Named))
    Into.Laid = Entity::AssumedShape;
}

/// Each procedure declares a block anew. The first one that we meet stands for them all.
const Derived *Copier::layoutOf(const Symbol &Common) {
  const auto [Known, IsNew] = Commons.try_emplace(Common.name().ToString());
  if (IsNew) {
    Derived &Made = *(Known->second = &Out.Types.emplace_back());
    Made.Name = textOf(Common.name());
    Made.Link = "/" + Known->first + "/";
    // The blank one may be longer elsewhere.
    Made.Bytes = Made.Name.empty() ? 0 : Common.size();
    for (const auto &Each : Common.get<semantics::CommonBlockDetails>().objects())
      Made.Components.push_back(entity(*Each));
  }
  if (Known->second->Bytes != static_cast<int64_t>(Common.size()))
    Known->second->Bytes = 0;
  return Known->second;
}

void Copier::addStorage(const Symbol &Named, Entity &Into) {
  const Scope &Around = Named.owner();
  const auto *Object = Named.detailsIf<semantics::ObjectEntityDetails>();
  Routine *Owner = ownerOf(Around);
  Into.Owner = Owner;
  Into.Offset = Named.offset();
  if (Around.IsDerivedType()) {
    Into.Kept = Entity::Component;
    Into.Within = Types.count(&Around) ? Types[&Around] : nullptr;
    return;
  }
  if (semantics::IsDummy(Named)) {
    Into.Kept = Entity::Dummy;
    return;
  }
  const bool MayBeForeign = Into.IsImplicit && Out.LacksNames && !(Object && Object->commonBlock());
  // A block's bounds are not known when its procedure starts.
  const bool IsLate =
      Around.kind() == Scope::Kind::BlockConstruct && !Into.isIndirect() && !elementsOf(Into);
  if (!Object || Into.Of.Is == Type::Unknown || MayBeForeign || IsLate ||
      Named.test(Symbol::Flag::CrayPointee) || semantics::FindEquivalenceSet(Named))
    return;
  if (const Symbol *Common = Object->commonBlock()) {
    Into.Kept = Entity::Common;
    Into.Owner = nullptr;
    Into.Within = layoutOf(*Common);
    Into.Link = Into.Within->Link + std::to_string(Into.Offset);
    Into.IsPerThread |= Common->test(Symbol::Flag::OmpThreadprivate);
  } else if (!Owner) {
    Into.Kept = Entity::Global;
  } else if (Into.IsConstant || (!Owner->IsMain && semantics::IsSaved(Named))) {
    Into.Kept = Entity::Saved;
  } else {
    Into.Kept = Entity::Local;
    Owner->Locals.push_back(&Into);
  }
}

Entity *Copier::entity(const Symbol &Seen) {
  const Symbol &Named = Seen.GetUltimate();
  const auto [Known, IsNew] = Entities.try_emplace(&Named);
  if (!IsNew)
    return Known->second;
  Entity &Made = *(Known->second = &Out.Entities.emplace_back());
  Made.Name = textOf(Named.name());
  Made.Link = linkNameOf(Named);
  Made.IsImplicit = Named.test(Symbol::Flag::Implicit);
  Made.IsConstant = Named.attrs().test(Attr::PARAMETER);
  Made.IsIn = Named.attrs().test(Attr::INTENT_IN);
  Made.IsOut = Named.attrs().test(Attr::INTENT_OUT);
  Made.IsOptional = Named.attrs().test(Attr::OPTIONAL);
  Made.IsValue = Named.attrs().test(Attr::VALUE);
  Made.IsAliased = Named.attrs().HasAny({Attr::TARGET, Attr::VOLATILE, Attr::ASYNCHRONOUS}) ||
                   Named.test(Symbol::Flag::InNamelist);
  Made.IsPerThread = Named.test(Symbol::Flag::OmpThreadprivate);
  const auto *Object = Named.detailsIf<semantics::ObjectEntityDetails>();
  if (Object && Named.attrs().test(Attr::ALLOCATABLE))
    Made.Laid = Entity::Allocatable;
  else if (Object && Named.attrs().test(Attr::POINTER))
    Made.Laid = Entity::Pointer;
  // A kind that Flang cannot work out becomes the default one.
  if (Object && !Context.HasError(Named) && (Made.IsImplicit || !IsFaulty(Made.Name)))
    Made.Of = typeOf(Named.GetType());
  addDimensions(Named, Made);
  Made.HasInitializer = (Object && Object->init()) || Named.test(Symbol::Flag::InDataStmt);
  if (Object && Object->init())
    Made.Values = valuesOf(*Object->init());
  else if (const auto Data = DataValues.find(&Named); Data != DataValues.end())
    if (const semantics::SomeExpr *Typed = semantics::GetExpr(nullptr, *Data->second);
        Typed && (Made.Of.Is == Type::Integer || Made.Of.Is == Type::Logical))
      Made.Values = valuesOf(*Typed);
  addStorage(Named, Made);
  return &Made;
}

Routine *Copier::ownerOf(const Scope &Inner) {
  const Scope *Around = &Inner;
  while (!Around->IsTopLevel() && Around->kind() != Scope::Kind::Subprogram &&
         Around->kind() != Scope::Kind::MainProgram)
    Around = &Around->parent();
  if (Around->IsTopLevel())
    return nullptr;
  if (const auto Known = Owners.find(Around); Known != Owners.end())
    return Known->second;
  const Symbol *Named = Around->symbol();
  const bool IsMain = Around->kind() == Scope::Kind::MainProgram;
  if (!IsMain && !Named)
    return nullptr;
  const bool IsContained = !IsMain && isContained(*Named);
  std::string Link = "main";
  if (!IsMain)
    Link =
        IsContained || Named->GetBindName() ? linkNameOf(*Named) : Named->name().ToString() + "_";
  Routine *&Made = Routines[Link];
  if (!Made) {
    Made = &Out.Routines.emplace_back();
    Made->Link = Link;
    Made->Name = Named ? textOf(Named->name()) : "";
    Made->IsMain = IsMain;
    Made->IsContained = IsContained;
    Made->Qualified = Named ? Made->Name.lower() : "main";
    if (IsContained && Around->parent().symbol())
      Made->Qualified = Around->parent().symbol()->name().ToString() + "::" + Made->Qualified;
    Made->Host = IsContained ? ownerOf(Around->parent()) : nullptr;
  }
  return Owners[Around] = Made;
}

void Copier::addInterface(const Symbol &Named, Routine &Into) {
  const auto *Details = Named.detailsIf<semantics::SubprogramDetails>();
  if (!Details || std::exchange(Into.HasInterface, true))
    return;
  Into.IsElemental = Named.attrs().test(Attr::ELEMENTAL);
  for (const Symbol *Each : Details->dummyArgs())
    if (Each)
      Into.Dummies.push_back(entity(*Each));
  if (Details->isFunction())
    Into.Result = entity(Details->result());
}

/// Null for a procedure that is known only when the program runs.
Routine *Copier::routine(const Symbol &Seen) {
  const Symbol *Named = &Seen.GetUltimate();
  if (const auto *Generic = Named->detailsIf<semantics::GenericDetails>())
    Named = Generic->specific() ? &Generic->specific()->GetUltimate() : nullptr;
  if (!Named || semantics::IsDummy(*Named) || semantics::IsProcedurePointer(*Named))
    return nullptr;
  const StringRef Name = textOf(Named->name()), Module = moduleOf(*Named);
  const std::string External = (Name + "_").str();
  const auto Defined = Routines.find(External);
  const bool IsDefined = Defined != Routines.end() && Defined->second->HasBody;
  Routine::Binding Mpi = Routine::NotMpi;
  if (!isContained(*Named) && !IsDefined && findProcedureInAnyCase(Name)) {
    const bool IsSure = Module == "mpi" || !Out.LacksNames;
    Mpi =
        IsSure && !Named->has<semantics::SubprogramDetails>() ? Routine::External : Routine::Unsure;
    if (Module == "mpi_f08")
      Mpi = Routine::Modern;
  } else if (Named->has<semantics::SubprogramDetails>() && Named->scope()) {
    Routine *Made = ownerOf(*Named->scope());
    if (Made) {
      Made->IsLibrary = !Module.empty() && Named->owner().parent().IsIntrinsicModules();
      addInterface(*Named, *Made);
    }
    return Made;
  }
  Routine *&Made = Routines[Mpi == Routine::NotMpi ? External : External + std::to_string(Mpi)];
  if (!Made) {
    Made = &Out.Routines.emplace_back();
    Made->Name = Name;
    Made->Link = External;
    Made->Qualified = Name.str();
    Made->Mpi = Mpi;
  }
  return Made;
}

/// Null if the object's type, as far as these files show, may have another procedure there.
const Symbol *Copier::targetOf(const Symbol &Binding, const Symbol *Object) {
  const auto *Details = Binding.detailsIf<semantics::ProcBindingDetails>();
  if (!Details || Binding.attrs().test(Attr::DEFERRED))
    return nullptr;
  const Symbol &Target = Details->symbol().GetUltimate();
  const bool IsPolymorphic = !Object || !Object->GetType() || Object->GetType()->IsPolymorphic();
  return IsPolymorphic && isOverridden(Context.globalScope(), Binding, Target) ? nullptr : &Target;
}

} // namespace mpilint::fortran
