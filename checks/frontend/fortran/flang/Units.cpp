//===- Units.cpp - Programs, modules and their procedures -----------------===//
#include "checks/frontend/fortran/flang/Copier.h"

using llvm::StringRef;

namespace mpilint::fortran {
namespace {

template <typename Unit> StringRef endOf(const Unit &Written) {
  return textOf(std::get<std::tuple_size_v<decltype(Written.t)> - 1>(Written.t).source);
}

template <typename Unit>
constexpr bool IsModule = llvm::is_one_of<Unit, parser::Module, parser::Submodule>::value;
template <typename Unit>
constexpr bool IsProcedure =
    llvm::is_one_of<Unit, parser::FunctionSubprogram, parser::SubroutineSubprogram,
                    parser::SeparateModuleSubprogram>::value;

const parser::Name &nameOf(const parser::MpSubprogramStmt &Head) { return Head.v; }
template <typename Head> const parser::Name &nameOf(const Head &Written) {
  return std::get<parser::Name>(Written.t);
}

/// Finds what a specification part says that no symbol keeps in a form that we can read.
struct DeclarationFinder {
  std::map<const Symbol *, const parser::ArraySpec *> &Shapes;
  std::map<const Symbol *, const parser::DataStmtConstant *> &DataValues;
  std::map<const Symbol *, const parser::Expr *> &Aliases;

  void noteConstant(const parser::Name &Name, const parser::Expr *Value) {
    if (Value && textOf(Value->source).contains("mpi_"))
      Aliases[Name.symbol] = Value;
  }

  // NOLINTBEGIN(readability-identifier-naming)
  template <typename Node> bool Pre(const Node &) { return true; }
  template <typename Node> void Post(const Node &) {}
  bool Pre(const parser::Expr &) { return false; }
  bool Pre(const parser::OpenMPDeclarativeConstruct &) { return false; }
  bool Pre(const parser::OpenACCDeclarativeConstruct &) { return false; }

  bool Pre(const parser::TypeDeclarationStmt &Written) {
    const parser::ArraySpec *ForAll = nullptr;
    for (const parser::AttrSpec &Each : std::get<std::list<parser::AttrSpec>>(Written.t))
      if (const auto *Shape = std::get_if<parser::ArraySpec>(&Each.u))
        ForAll = Shape;
    for (const parser::EntityDecl &Each : std::get<std::list<parser::EntityDecl>>(Written.t)) {
      const auto &Name = std::get<parser::Name>(Each.t);
      if (const auto &Own = std::get<std::optional<parser::ArraySpec>>(Each.t); Own || ForAll)
        Shapes[Name.symbol] = Own ? &*Own : ForAll;
      noteConstant(Name, parser::Unwrap<parser::Expr>(
                             std::get<std::optional<parser::Initialization>>(Each.t)));
    }
    return false;
  }

  bool Pre(const parser::NamedConstantDef &Written) {
    noteConstant(std::get<0>(Written.t).v, parser::Unwrap<parser::Expr>(std::get<1>(Written.t)));
    return false;
  }

  bool Pre(const parser::DimensionStmt::Declaration &Written) {
    Shapes[std::get<parser::Name>(Written.t).symbol] = &std::get<parser::ArraySpec>(Written.t);
    return false;
  }

  /// Only as far as scalars and values pair off.
  bool Pre(const parser::DataStmtSet &Written) {
    for (auto [Object, Value] : llvm::zip(std::get<0>(Written.t), std::get<1>(Written.t))) {
      const auto *Name = parser::Unwrap<parser::Name>(Object);
      if (!Name || !Name->symbol || Name->symbol->Rank() > 0 || std::get<0>(Value.t))
        break;
      DataValues[Name->symbol] = &std::get<parser::DataStmtConstant>(Value.t);
    }
    return false;
  }
  // NOLINTEND(readability-identifier-naming)
};

} // namespace

void Copier::noteDeclarations(const parser::SpecificationPart &Part) {
  DeclarationFinder Finder{Shapes, DataValues, Aliases};
  parser::Walk(Part, Finder);
}

template <typename Unit> void Copier::define(const Unit &Written) {
  const auto DefineEach = [&](const auto &Part) {
    if (Part)
      for (const auto &Each : std::get<1>(Part->t))
        std::visit([&](const auto &Held) { define(Held.value()); }, Each.u);
  };
  if constexpr (IsModule<Unit>) {
    noteDeclarations(std::get<parser::SpecificationPart>(Written.t));
    DefineEach(std::get<std::optional<parser::ModuleSubprogramPart>>(Written.t));
  } else if constexpr (IsProcedure<Unit> || std::is_same_v<Unit, parser::MainProgram>) {
    noteDeclarations(std::get<parser::SpecificationPart>(Written.t));
    const StringRef End = endOf(Written);
    Routine *Made = nullptr;
    if constexpr (IsProcedure<Unit>) {
      const parser::Name &Name = nameOf(std::get<0>(Written.t).statement);
      // Inside a function, its name may be that of its result.
      const Symbol *Named = Name.symbol;
      if (Named && !Named->has<semantics::SubprogramDetails>())
        Named = Named->owner().symbol();
      if (!Named || !Named->scope() || !Named->has<semantics::SubprogramDetails>())
        return;
      Made = ownerOf(*Named->scope());
      Made->Name = textOf(Name.source);
    } else {
      for (const semantics::Scope &Each : Context.globalScope().children())
        if (Each.kind() == semantics::Scope::Kind::MainProgram)
          Made = ownerOf(Each);
      if (!Made)
        return;
      const auto &Head = std::get<0>(Written.t);
      Made->Name = Head ? textOf(Head->statement.v.source) : End;
    }
    Made->IsInMainFile = End.begin() >= MainText.begin() && End.end() <= MainText.end();
    const parser::Block &Body = std::get<parser::ExecutionPart>(Written.t).v;
    if (Made->HasBody || (Body.empty() && !Made->IsInMainFile))
      return;
    Made->HasBody = true;
    Made->End = End;
    Definitions.push_back(
        {Made, &Body, std::get<std::tuple_size_v<decltype(Written.t)> - 1>(Written.t).label});
    DefineEach(std::get<std::optional<parser::InternalSubprogramPart>>(Written.t));
  }
}

void Copier::copy(const parser::Program &Whole) {
  for (const parser::ProgramUnit &Each : Whole.v)
    std::visit([&](const auto &Held) { define(Held.value()); }, Each.u);
  for (const auto &[Scope, Defined] : std::map(Owners))
    if (Scope->symbol() && Defined->HasBody)
      addInterface(*Scope->symbol(), *Defined);
  for (const Definition &Each : Definitions) {
    Each.Into->Body = block(*Each.Body);
    if (Each.LastLabel)
      Each.Into->Body.emplace_back().Labelled = *Each.LastLabel;
  }
}

} // namespace mpilint::fortran
