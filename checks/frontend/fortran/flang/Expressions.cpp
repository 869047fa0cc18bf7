//===- Expressions.cpp - Designators, operations and calls ----------------===//
#include "checks/frontend/fortran/flang/Copier.h"
#include "checks/frontend/fortran/text/Bindings.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;
using Written = Fortran::parser::Expr;

namespace mpilint::fortran {
namespace {

template <typename Node> constexpr Operator OperatorOf = Operator::None;
template <> constexpr Operator OperatorOf<Written::Add> = Operator::Add;
template <> constexpr Operator OperatorOf<Written::Subtract> = Operator::Subtract;
template <> constexpr Operator OperatorOf<Written::Multiply> = Operator::Multiply;
template <> constexpr Operator OperatorOf<Written::Divide> = Operator::Divide;
template <> constexpr Operator OperatorOf<Written::LT> = Operator::Less;
template <> constexpr Operator OperatorOf<Written::LE> = Operator::LessOrEqual;
template <> constexpr Operator OperatorOf<Written::GT> = Operator::Greater;
template <> constexpr Operator OperatorOf<Written::GE> = Operator::GreaterOrEqual;
template <> constexpr Operator OperatorOf<Written::EQ> = Operator::Equal;
template <> constexpr Operator OperatorOf<Written::NE> = Operator::NotEqual;
template <> constexpr Operator OperatorOf<Written::EQV> = Operator::Equal;
template <> constexpr Operator OperatorOf<Written::NEQV> = Operator::NotEqual;
template <> constexpr Operator OperatorOf<Written::AND> = Operator::And;
template <> constexpr Operator OperatorOf<Written::OR> = Operator::Or;

/// Extends \p Text over the parentheses that follow it.
StringRef withParentheses(StringRef Text) {
  const char *End = Text.end();
  for (int Depth = 0; *End != '\n' && *End != '\0';) {
    const char Next = *End++;
    Depth += (Next == '(') - (Next == ')');
    if (Next == ')' && Depth <= 0)
      break;
  }
  return {Text.begin(), static_cast<size_t>(End - Text.begin())};
}

/// Whether folding would lose the name of a mode or the like, which has no value of its own.
bool spellsFlag(const Expr &Whole) {
  bool Spells = false;
  forEachPart(&Whole, [&](const Expr &Part) {
    Spells |= Part.Spells != Constant::None && constantWithValue(Part.Value) == Constant::None;
  });
  return Spells;
}

std::optional<double> realOf(const semantics::SomeExpr &Typed) {
  using Fortran::common::TypeCategory;
  if (const auto Single =
          evaluate::GetScalarConstantValue<evaluate::Type<TypeCategory::Real, 4>>(Typed))
    return llvm::bit_cast<float>(static_cast<uint32_t>(Single->RawBits().ToUInt64()));
  if (const auto Double =
          evaluate::GetScalarConstantValue<evaluate::Type<TypeCategory::Real, 8>>(Typed))
    return llvm::bit_cast<double>(Double->RawBits().ToUInt64());
  return std::nullopt;
}

/// Puts the arguments in the order of the dummies. False if they do not fit.
bool arrange(const Routine &Callee, std::vector<const Expr *> &Arguments) {
  std::vector<const Expr *> Ordered(Callee.Dummies.size());
  const auto Place = [&](const Expr *Given) {
    for (auto [Dummy, Slot] : llvm::zip(Callee.Dummies, Ordered))
      if (!Slot && (Given->Keyword.empty() || Given->Keyword == Dummy->Name))
        return (Slot = Given) != nullptr;
    return false;
  };
  for (const bool IsNamed : {true, false})
    for (const Expr *Each : Arguments)
      if (Each->Keyword.empty() != IsNamed && !Place(Each))
        return false;
  for (auto [Dummy, Slot] : llvm::zip(Callee.Dummies, Ordered))
    if (!Slot && !Dummy->IsOptional)
      return false;
  Arguments = std::move(Ordered);
  return true;
}

} // namespace

Expr *Copier::make(Expr::Kind Is, StringRef Text, Type Of, std::vector<const Expr *> Operands) {
  Expr &Made = Out.Expressions.emplace_back();
  Made.Is = Is;
  Made.Text = Text;
  Made.Of = Of;
  Made.Operands = std::move(Operands);
  return &Made;
}

Expr *Copier::integer(int64_t Value, StringRef Text, Type Of) {
  Expr *Made = make(Expr::Integer, Text, Of);
  Made->Value = Value;
  Made->IsConstant = true;
  return Made;
}

/// For a test that the source does not spell.
Expr *Copier::binary(Operator Computes, const Expr *Left, const Expr *Right) {
  Expr *Made = make(Expr::Binary, Left->Text, {Type::Logical, 4}, {Left, Right});
  Made->Computes = Computes;
  return Made;
}

/// Null unless it is a scalar constant.
Expr *Copier::folded(const semantics::SomeExpr &Typed, StringRef Text) {
  if (Typed.Rank() > 0)
    return nullptr;
  if (const std::vector<int64_t> Values = valuesOf(Typed); Values.size() == 1) {
    Expr *Made = integer(Values.front(), Text, typeOf(Typed));
    Made->Spells = constantWithValue(Made->Value);
    return Made;
  }
  const std::optional<double> Real = realOf(Typed);
  if (!Real)
    return nullptr;
  Expr *Made = integer(llvm::bit_cast<int64_t>(*Real), Text, typeOf(Typed));
  Made->Is = Expr::Real;
  return Made;
}

Expr *Copier::name(const parser::Name &Name) {
  const StringRef Text = textOf(Name.source);
  const Symbol *Named = Name.symbol ? &Name.symbol->GetUltimate() : nullptr;
  if (Named && semantics::IsProcedure(*Named) && !semantics::IsDummy(*Named) &&
      !semantics::IsProcedurePointer(*Named)) {
    Expr *Made = make(Expr::Procedure, Text);
    Made->Callee = Named->attrs().test(semantics::Attr::INTRINSIC) ? nullptr : routine(*Named);
    return Made;
  }
  const Entity *Found = nullptr;
  if (Named && Named->has<semantics::AssocEntityDetails>())
    for (const Entity *Each : Associates)
      Found = Each->Name == Text ? Each : Found;
  if (Named && !Found)
    Found = entity(*Named);

  // The name may come through a module with no source, or from a library's own mpif.h.
  const Constant Known = findConstant(Found ? Found->Name.upper() : Text.upper());
  if (infoOf(Known).IsSpecialPointer && !(Found && Found->Kept == Entity::Dummy) &&
      !(Found && Found->IsImplicit && !Out.LacksNames)) {
    Expr *Made = make(Expr::Special, Text);
    Made->Spells = Known;
    return Made;
  }
  if (Known != Constant::None &&
      (!Found || Found->IsConstant || Found->Kept == Entity::Untracked)) {
    Expr *Made = integer(valueOf(Known), Text, {Type::Integer, Out.IntegerBytes});
    Made->Of = Found && Found->IsConstant ? Found->Of : Made->Of;
    Made->Spells = Known;
    return Made;
  }
  if (!Found)
    return make(Expr::Unknown, Text);
  if (auto Alias = Aliases.extract(Named)) {
    // It is out of the list meanwhile, in case that it names itself.
    Expr *Value = Found->IsConstant && Found->isScalar() ? expression(*Alias.mapped()) : nullptr;
    Aliases.insert(std::move(Alias));
    if (Value && spellsFlag(*Value)) {
      Value->Text = Text;
      return Value;
    }
  }
  if (const auto *Object = Named->detailsIf<semantics::ObjectEntityDetails>();
      Found->IsConstant && Found->Kept != Entity::Untracked && Object && Object->init())
    if (Expr *Value = folded(*Object->init(), Text))
      return Value;
  Expr *Made = make(Expr::Name, Text, Found->Kept == Entity::Untracked ? Type() : Found->Of);
  if (Found->Kept == Entity::Associate)
    Made->Of = typeOf(Named->GetType());
  Made->Named = Found;
  Made->Rank = Found->Dimensions.size();
  Made->IsConstant = Found->IsConstant;
  return Made;
}

Expr *Copier::component(const parser::StructureComponent &Part) {
  Expr *Base = reference(Part.base);
  const StringRef Text = fromTo(Base->Text, textOf(Part.component.source));
  // A handle of mpi_f08 is its MPI_VAL.
  if (Base->Of.Handle != HandleKind::None) {
    Base->Text = Text;
    return Base;
  }
  const Symbol *Named = Part.component.symbol;
  if (!Named || !Named->owner().IsDerivedType() || Base->Of.Is != Type::Structure) {
    Expr *Made =
        make(Base->isVariable() ? Expr::Substring : Expr::Unknown, Text, {}, {Base, nullptr});
    Made->Rank = Base->Rank;
    return Made;
  }
  const Entity *Member = entity(*Named);
  Expr *Made = make(Expr::Component, Text, Member->Of, {Base});
  Made->Named = Member;
  Made->Rank = Base->Rank + Member->Dimensions.size();
  return Made;
}

Expr *Copier::element(const parser::ArrayElement &Part) {
  const Expr *Base = reference(Part.base);
  Expr *Made = make(Base->isVariable() ? Expr::Element : Expr::Unknown, withParentheses(Base->Text),
                    Base->Of, {Base});
  Made->Rank = Base->Is == Expr::Component ? Base->Operands.front()->Rank : 0;
  for (const parser::SectionSubscript &Each : Part.subscripts) {
    const auto *Range = std::get_if<parser::SubscriptTriplet>(&Each.u);
    const Expr *Subscript =
        Range ? make(Expr::Triplet, Made->Text, {},
                     {operand(std::get<0>(Range->t)), operand(std::get<1>(Range->t)),
                      operand(std::get<2>(Range->t))})
              : operand(std::get<parser::IntExpr>(Each.u));
    Made->Operands.push_back(Subscript);
    Made->Rank += Range || Subscript->Rank > 0;
  }
  return Made;
}

Expr *Copier::reference(const parser::DataRef &Part) {
  return std::visit(
      visitors{[&](const parser::Name &Name) { return name(Name); },
               [&](const Indirection<parser::StructureComponent> &Held) {
                 return component(Held.value());
               },
               [&](const Indirection<parser::ArrayElement> &Held) { return element(Held.value()); },
               [&](const auto &) {
                 return make(Expr::Unknown, textOf(parser::GetFirstName(Part).source));
               }},
      Part.u);
}

Expr *Copier::designator(const parser::Designator &Whole) {
  const auto *Part = std::get_if<parser::Substring>(&Whole.u);
  if (!Part)
    return reference(std::get<parser::DataRef>(Whole.u));
  const Expr *Base = reference(std::get<parser::DataRef>(Part->t));
  const auto &[Lower, Upper] = std::get<parser::SubstringRange>(Part->t).t;
  const StringRef Text = withParentheses(Base->Text);
  Expr *Made =
      make(Base->isVariable() ? Expr::Substring : Expr::Unknown, Text, {Type::Character},
           {Base, make(Expr::Triplet, Text, {}, {operand(Lower), operand(Upper), nullptr})});
  Made->Rank = Base->Rank;
  return Made;
}

/// Null for an alternate return.
Expr *Copier::argument(const parser::ActualArgSpec &Given) {
  const auto &[Keyword, Actual] = Given.t;
  Expr *Made = std::visit(visitors{[](const parser::AltReturnSpec &) -> Expr * { return nullptr; },
                                   [&](const auto &Held) { return operand(Held); }},
                          Actual.u);
  if (Made) {
    Made->Keyword = Keyword ? textOf(Keyword->v.source) : "";
    Made->IsByValue = std::holds_alternative<parser::ActualArg::PercentVal>(Actual.u);
  }
  return Made;
}

Expr *Copier::call(const parser::Call &Whole, StringRef Text) {
  const auto &[Designator, Arguments] = Whole.t;
  Expr *Made = make(Expr::Call, Text);
  for (const parser::ActualArgSpec &Each : Arguments)
    if (const Expr *Given = argument(Each))
      Made->Operands.push_back(Given);
  const Symbol *Named = nullptr;
  if (const auto *Name = std::get_if<parser::Name>(&Designator.u)) {
    Named = Name->symbol ? &Name->symbol->GetUltimate() : nullptr;
    Made->Called = textOf(Name->source);
    Made->Text = fromTo(Made->Called, Text);
  } else {
    const auto &Bound = std::get<parser::ProcComponentRef>(Designator.u).v.thing;
    Expr *Object = reference(Bound.base);
    const Symbol *Binding = Bound.component.symbol;
    Made->Called = textOf(Bound.component.source);
    Made->Text = fromTo(Object->Text, Text);
    Named = Binding ? targetOf(*Binding, parser::GetLastName(Bound.base).symbol) : nullptr;
    if (const auto Pass =
            Named ? Binding->get<semantics::ProcBindingDetails>().passName() : std::nullopt)
      Object->Keyword = textOf(*Pass);
    if (!Named || !Binding->attrs().test(semantics::Attr::NOPASS))
      Made->Operands.insert(Made->Operands.begin(), Object);
  }
  if (!Named)
    return Made;
  if (Named->attrs().test(semantics::Attr::INTRINSIC)) {
    Made->Is = Expr::Intrinsic;
    Made->Called = textOf(Named->name());
    Made->Called.consume_front("__builtin_");
  } else if (semantics::IsStmtFunction(*Named)) {
    Made->Is = Expr::Unknown;
  } else if ((Made->Callee = routine(*Named)) && Made->Callee->HasInterface &&
             !arrange(*Made->Callee, Made->Operands)) {
    Made->Callee = nullptr;
  }
  return Made;
}

/// Of the procedure behind a defined operator or assignment.
Expr *Copier::callOf(const evaluate::ProcedureRef &Resolved, StringRef Text,
                     std::vector<const Expr *> Operands) {
  Expr *Made = make(Expr::Call, Text, {}, std::move(Operands));
  const Symbol *Named = Resolved.proc().GetSymbol();
  if (Named && Named->has<semantics::ProcBindingDetails>())
    Named = targetOf(*Named, nullptr);
  if (const Routine *Callee = Named ? routine(*Named) : nullptr;
      Callee && Callee->HasInterface && arrange(*Callee, Made->Operands))
    Made->Callee = Callee;
  return Made;
}

Expr *Copier::constructor(const parser::ArrayConstructor &Whole, StringRef Text) {
  const auto &Items = std::get<std::list<parser::AcValue>>(Whole.v.t);
  if (const auto *Loop =
          parser::Unwrap<parser::AcImpliedDo>(Items.size() == 1 ? &Items.front() : nullptr)) {
    const auto &[Repeated, Control] = Loop->t;
    const auto &Bounds = std::get<1>(Control.t);
    const auto *One = Repeated.size() == 1
                          ? std::get_if<Indirection<parser::Expr>>(&Repeated.front().u)
                          : nullptr;
    if (const Expr *Item = One && !Bounds.step ? expression(One->value()) : nullptr;
        Item && Item->Rank == 0)
      return make(
          Expr::Series, Text, {},
          {Item, name(Bounds.name.thing.thing), operand(Bounds.lower), operand(Bounds.upper)});
  }
  Expr *Made = make(Expr::List, Text);
  for (const parser::AcValue &Each : Items) {
    const auto *Item = std::get_if<Indirection<parser::Expr>>(&Each.u);
    if (Item)
      Made->Operands.push_back(expression(Item->value()));
    if (!Item || Made->Operands.back()->Rank > 0)
      Made->Is = Expr::Unknown;
  }
  return Made;
}

Expr *Copier::operation(const parser::Expr &Whole, const semantics::SomeExpr *Typed) {
  const StringRef Text = textOf(Whole.source);
  Expr *Made = make(Typed ? Expr::Unknown : Expr::Rejected, Text);
  const auto Become = [&](Expr::Kind Is) { Made->Is = Typed ? Is : Expr::Unknown; };
  std::visit(
      [&](const auto &Node) {
        using Kind = std::decay_t<decltype(Node)>;
        if constexpr (std::is_base_of_v<Written::IntrinsicUnary, Kind>) {
          Made->Operands = {operand(Node.v)};
          if constexpr (std::is_same_v<Kind, Written::Negate>)
            Become(Expr::Negate);
          else
            Become(std::is_same_v<Kind, Written::NOT> ? Expr::Not : Expr::Parentheses);
        } else if constexpr (std::is_base_of_v<Written::IntrinsicBinary, Kind>) {
          Made->Operands = {operand(std::get<0>(Node.t)), operand(std::get<1>(Node.t))};
          Made->Computes = OperatorOf<Kind>;
          Become(Made->Computes == Operator::None ? Expr::Unknown : Expr::Binary);
          if (std::is_same_v<Kind, Written::Power>)
            Become(Expr::Power);
        } else if constexpr (std::is_same_v<Kind, Written::DefinedUnary>) {
          Made->Operands = {operand(std::get<1>(Node.t))};
        } else if constexpr (std::is_same_v<Kind, Written::DefinedBinary>) {
          Made->Operands = {operand(std::get<1>(Node.t)), operand(std::get<2>(Node.t))};
        } else if constexpr (std::is_same_v<Kind, Written::PercentLoc>) {
          Made->Operands = {expression(Node.v.value())};
          Made->Called = "loc";
          Made->Is = Expr::Intrinsic;
        } else if constexpr (std::is_same_v<Kind, parser::StructureConstructor>) {
          for (const parser::ComponentSpec &Each : std::get<1>(Node.t)) {
            Expr *Given = operand(std::get<parser::ComponentDataSource>(Each.t));
            Given->Keyword = std::get<0>(Each.t) ? textOf(std::get<0>(Each.t)->v.source) : "";
            Made->Operands.push_back(Given);
          }
          Become(Expr::Structure);
        } else if constexpr (std::is_same_v<Kind, parser::LiteralConstant>) {
          Become(std::holds_alternative<parser::CharLiteralConstant>(Node.u) ? Expr::String
                                                                             : Expr::Unknown);
        }
      },
      Whole.u);
  const bool IsOfHandles =
      !Made->Operands.empty() && Made->Operands.front()->Of.Handle != HandleKind::None;
  const evaluate::ProcedureRef *Defined = Typed ? evaluate::UnwrapProcedureRef(*Typed) : nullptr;
  if (Defined && !Defined->proc().GetSpecificIntrinsic() && !IsOfHandles)
    return callOf(*Defined, Text, Made->Operands);
  return Made;
}

Expr *Copier::expression(const parser::Expr &Whole) {
  const semantics::SomeExpr *Typed = semantics::GetExpr(nullptr, Whole);
  const StringRef Text = textOf(Whole.source).trim();
  Expr *Made = nullptr;
  if (const auto *Place = std::get_if<Indirection<parser::Designator>>(&Whole.u)) {
    Made = designator(Place->value());
    const Entity *First = firstEntityOf(Made);
    if (Expr *Value = Typed && First && First->IsConstant ? folded(*Typed, Text) : nullptr)
      return Value;
    return Made;
  }
  if (const auto *Call = std::get_if<Indirection<parser::FunctionReference>>(&Whole.u))
    Made = call(Call->value().v, Text);
  else if (const auto *List = std::get_if<parser::ArrayConstructor>(&Whole.u))
    Made = constructor(*List, Text);
  else
    Made = operation(Whole, Typed);
  // A kind that Flang has guessed may be in the result.
  const bool IsDoubtful = llvm::any_of(Made->Operands, [](const Expr *Each) {
    return Each && Each->Of.Is == Type::Unknown && Each->Is != Expr::Procedure;
  });
  for (const Expr *Each : Made->Operands)
    Made->Rank = Each && Made->Is != Expr::Call ? std::max(Made->Rank, Each->Rank) : Made->Rank;
  if (!Typed || (IsDoubtful && Made->Is != Expr::Call))
    return Made;
  // The checks look into arithmetic.
  if (Expr *Value = Made->Is == Expr::Binary || spellsFlag(*Made) ? nullptr : folded(*Typed, Text))
    return Value;
  Made->Of = typeOf(*Typed);
  Made->Rank = std::max(Typed->Rank(), 0);
  Made->IsConstant = evaluate::IsActuallyConstant(*Typed);
  return Made;
}

Expr *Copier::expression(const parser::Variable &Whole) {
  if (const auto *Place = std::get_if<Indirection<parser::Designator>>(&Whole.u))
    return designator(Place->value());
  return call(std::get<Indirection<parser::FunctionReference>>(Whole.u).value().v,
              textOf(Whole.GetSource()));
}

} // namespace mpilint::fortran
