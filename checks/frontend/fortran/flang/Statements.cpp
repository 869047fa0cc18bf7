//===- Statements.cpp - Constructs, and OpenMP's directives ---------------===//
#include "checks/frontend/fortran/flang/Copier.h"

using llvm::StringRef;

namespace mpilint::fortran {
namespace {

/// Starts a construct from its first statement, which may have a name.
template <typename Head> Stmt startWith(Stmt::Kind Is, const parser::Statement<Head> &Written) {
  Stmt Made{Is, textOf(Written.source)};
  Made.Labelled = Written.label.value_or(0);
  if (const std::optional<parser::Name> &Name = std::get<0>(Written.statement.t))
    Made.Name = textOf(Name->source);
  return Made;
}

/// The label of a construct's last statement is a place in \p Block.
template <typename Tail>
void endWith(const parser::Statement<Tail> &Written, Stmt &Construct, std::vector<Stmt> &Block) {
  Construct.End = textOf(Written.source);
  if (Written.label)
    Block.emplace_back().Labelled = *Written.label;
}

/// Makes each of \p Arms the else of the one before it, and all of them the body of \p Whole.
void chain(std::vector<Stmt> Arms, std::vector<Stmt> Otherwise, Stmt &Whole) {
  for (Stmt &Each : llvm::reverse(Arms)) {
    Each.Else = std::move(Otherwise);
    Otherwise = {};
    Otherwise.push_back(std::move(Each));
  }
  Whole.Body = std::move(Otherwise);
}

Region::Kind kindOf(StringRef Directive) {
  if (Directive.ends_with("master") || Directive.ends_with("masked"))
    return Region::Master;
  if (Directive == "critical" || Directive == "ordered")
    return Region::Critical;
  if (Directive.ends_with("sections"))
    return Region::Sections;
  if (Directive == "single")
    return Region::Single;
  return Directive == "task" ? Region::Task : Region::Directive;
}

template <typename End> bool hasNoWait(const std::optional<End> &Written) {
  return Written && textOf(Written->source).contains_insensitive("nowait");
}

} // namespace

Stmt Copier::ifConstruct(const parser::IfConstruct &Written) {
  const auto &[Head, Then, Others, Else, Tail] = Written.t;
  Stmt Whole = startWith(Stmt::Block, Head);
  std::vector<Stmt> Arms;
  const auto AddArm = [&](const auto &Test, const parser::Block &Body) {
    Stmt &Arm = Arms.emplace_back(Stmt{Stmt::If, textOf(Test.source)});
    Arm.Uses = {operand(std::get<parser::ScalarLogicalExpr>(Test.statement.t))};
    Arm.Body = block(Body);
    Arm.End = textOf(std::get<4>(Written.t).source);
  };
  AddArm(Head, Then);
  for (const parser::IfConstruct::ElseIfBlock &Each : Others)
    AddArm(std::get<0>(Each.t), std::get<1>(Each.t));
  chain(std::move(Arms), Else ? block(std::get<1>(Else->t)) : Block(), Whole);
  endWith(Tail, Whole, Whole.Body);
  return Whole;
}

Stmt Copier::doConstruct(const parser::DoConstruct &Written) {
  const auto &[Head, Body, Tail] = Written.t;
  Stmt Made = startWith(Stmt::While, Head);
  Made.Body = block(Body);
  endWith(Tail, Made, Made.Body);
  const std::optional<parser::LoopControl> &Control = Written.GetLoopControl();
  if (!Control)
    return Made;
  if (const auto *Bounds = std::get_if<parser::LoopControl::Bounds>(&Control->u)) {
    Made.Is = Stmt::Count;
    Made.Sets = {name(Bounds->name.thing)};
    Made.Uses = {operand(Bounds->lower), operand(Bounds->upper), operand(Bounds->step)};
  } else if (const auto *Test = std::get_if<parser::ScalarLogicalExpr>(&Control->u)) {
    Made.Uses = {operand(*Test)};
  } else {
    const auto &[Kind, Indices, Mask] =
        std::get<0>(std::get<parser::LoopControl::Concurrent>(Control->u).t).t;
    const auto Nest = [&](Stmt::Kind Is) {
      Stmt Inner{Is, Made.Text};
      Inner.Body = std::exchange(Made.Body, {});
      return &Made.Body.emplace_back(std::move(Inner));
    };
    if (Mask)
      Nest(Stmt::If)->Uses = {operand(*Mask)};
    for (const parser::ConcurrentControl &Each : Indices) {
      Stmt &Loop = *Nest(Stmt::Count);
      Loop.Sets = {name(std::get<0>(Each.t))};
      Loop.Uses = {operand(std::get<1>(Each.t)), operand(std::get<2>(Each.t)),
                   operand(std::get<3>(Each.t))};
    }
    Made.Body.front().Name = std::exchange(Made.Name, "");
    Made.Is = Stmt::Block;
  }
  return Made;
}

Stmt Copier::caseConstruct(const parser::CaseConstruct &Written) {
  const auto &[Head, Cases, Tail] = Written.t;
  Stmt Whole = startWith(Stmt::Block, Head);
  const Expr *Tested = operand(std::get<1>(Head.statement.t));
  const auto Join = [&](Operator By, const Expr *First, const Expr *Second) {
    if (First && Second)
      return static_cast<const Expr *>(binary(By, First, Second));
    return First ? First : Second;
  };
  const auto Compare = [&](Operator By, const Expr *With) {
    return With ? binary(By, Tested, With) : nullptr;
  };
  std::vector<Stmt> Arms;
  Block Otherwise;
  for (const parser::CaseConstruct::Case &Each : Cases) {
    const auto &[Selector, Body] = Each.t;
    const auto *Ranges = std::get_if<0>(&std::get<0>(Selector.statement.t).u);
    if (!Ranges) {
      Otherwise = block(Body);
      continue;
    }
    const Expr *Test = nullptr;
    for (const parser::CaseValueRange &Range : *Ranges) {
      const auto *Span = std::get_if<parser::CaseValueRange::Range>(&Range.u);
      Test = Join(Operator::Or, Test,
                  Span ? Join(Operator::And,
                              Compare(Operator::GreaterOrEqual, operand(std::get<0>(Span->t))),
                              Compare(Operator::LessOrEqual, operand(std::get<1>(Span->t))))
                       : Compare(Operator::Equal, operand(std::get<0>(Range.u))));
    }
    Stmt &Arm = Arms.emplace_back(Stmt{Stmt::If, textOf(Selector.source)});
    Arm.Uses = {Test ? Test : Tested};
    Arm.Body = block(Body);
  }
  chain(std::move(Arms), std::move(Otherwise), Whole);
  endWith(Tail, Whole, Whole.Body);
  return Whole;
}

/// The caller brings the name into scope.
void Copier::associate(const parser::Name &Name, const parser::Selector &Selector, Stmt &Into) {
  const Expr *Selected = std::visit([&](const auto &Each) { return expression(Each); }, Selector.u);
  Entity &Made = Out.Entities.emplace_back();
  Made.Kept = Entity::Associate;
  Made.Name = textOf(Name.source);
  Made.Link = Made.Name.str();
  Made.Of = Selected->Of;
  Made.Dimensions.resize(Selected->Rank);
  Made.Laid = Selected->Rank > 0 ? Entity::AssumedShape : Entity::Explicit;
  Expr *Target = make(Expr::Name, Made.Name, Made.Of);
  Target->Named = &Made;
  Into.Sets.push_back(Target);
  Into.Uses.push_back(Selected);
}

Copier::Block Copier::associated(const Stmt &Construct, const parser::Block &Written) {
  for (const Expr *Each : Construct.Sets)
    Associates.push_back(Each->Named);
  Block Body = block(Written);
  Associates.resize(Associates.size() - Construct.Sets.size());
  return Body;
}

/// SELECT TYPE or SELECT RANK. Which arm is taken is unknown.
template <typename Construct> Stmt Copier::guardedConstruct(const Construct &Written) {
  const auto &[Head, Cases, Tail] = Written.t;
  Stmt Whole = startWith(Stmt::Block, Head);
  const auto &[Construction, Name, Selector] = Head.statement.t;
  if (const parser::Name *Named = Name ? &*Name : parser::Unwrap<parser::Name>(Selector))
    associate(*Named, Selector, Whole);
  std::vector<Stmt> Arms;
  for (const auto &Each : Cases) {
    Stmt &Arm = Arms.emplace_back(Stmt{Stmt::If, textOf(std::get<0>(Each.t).source)});
    Arm.Uses = {make(Expr::Unknown, Arm.Text, {Type::Logical, 4})};
    Arm.Body = associated(Whole, std::get<1>(Each.t));
  }
  // A program has an arm for each type that it makes.
  Block Last = Arms.empty() ? Block() : std::move(Arms.back().Body);
  Arms.resize(Arms.size() - !Arms.empty());
  chain(std::move(Arms), std::move(Last), Whole);
  endWith(Tail, Whole, Whole.Body);
  return Whole;
}

Stmt Copier::directive(const parser::OmpDirectiveSpecification &Begin, Block Body, bool Waits) {
  constexpr unsigned Version = 52;
  const StringRef Name = llvm::omp::getOpenMPDirectiveName(Begin.DirId(), Version);
  Stmt Made{Stmt::Directive, textOf(Begin.source)};
  Made.Body = std::move(Body);
  Region &Threads = Made.Threads;
  Threads.Is = kindOf(Name);
  Threads.IsParallel = Name.contains("parallel");
  Threads.Signals = Name == "flush" || Name == "atomic";
  Threads.Waits = Waits && llvm::is_contained({"do", "single", "sections", "workshare", "barrier",
                                               "taskwait", "taskgroup"},
                                              Name);
  const auto AddNames = [&](const parser::OmpObjectList &List, std::vector<const Expr *> &Into) {
    for (const parser::OmpObject &Each : List.v)
      if (const auto *Place = std::get_if<parser::Designator>(&Each.u))
        Into.push_back(designator(*Place));
  };
  for (const parser::OmpClause &Each : Begin.Clauses().v) {
    const StringRef Text = textOf(Each.source);
    if (const auto *Private = std::get_if<parser::OmpClause::Private>(&Each.u))
      AddNames(Private->v, Made.Sets);
    else if (const auto *Copied = std::get_if<parser::OmpClause::Firstprivate>(&Each.u))
      AddNames(Copied->v, Made.Uses);
    const bool IsConditional = std::holds_alternative<parser::OmpClause::If>(Each.u);
    Threads.MayHaveOneThread |= IsConditional || Text.equals_insensitive("num_threads(1)");
    Threads.HasDependences |= IsConditional || Text.starts_with_insensitive("depend");
    Threads.Waits &= !Text.equals_insensitive("nowait");
  }
  return Made;
}

Stmt Copier::directive(const parser::OpenMPConstruct &Written) {
  return std::visit(
      [&](const auto &Node) -> Stmt {
        using Kind = std::decay_t<decltype(Node)>;
        if constexpr (std::is_base_of_v<parser::OmpBlockConstruct, Kind> ||
                      std::is_same_v<Kind, parser::OpenMPLoopConstruct>) {
          return directive(Node.BeginDir(), block(std::get<parser::Block>(Node.t)),
                           !hasNoWait(Node.EndDir()));
        } else if constexpr (std::is_same_v<Kind, parser::OpenMPSectionsConstruct>) {
          Block Sections;
          for (const parser::OpenMPConstruct &Each : std::get<1>(Node.t))
            Sections.push_back(directive(Each));
          return directive(Node.BeginDir(), std::move(Sections), !hasNoWait(Node.EndDir()));
        } else if constexpr (std::is_same_v<Kind, parser::OpenMPSectionConstruct>) {
          Stmt Made{Stmt::Directive, textOf(Node.source)};
          Made.Threads.Is = Region::Section;
          Made.Body = block(std::get<parser::Block>(Node.t));
          return Made;
        } else if constexpr (std::is_same_v<Kind, parser::OpenMPStandaloneConstruct>) {
          const auto *Simple = std::get_if<parser::OpenMPSimpleStandaloneConstruct>(&Node.u);
          return Simple ? directive(Simple->v, {}, true) : Stmt();
        } else {
          return {};
        }
      },
      Written.u);
}

void Copier::construct(const parser::ExecutableConstruct &Written, Block &Into) {
  const auto Add = [&](Stmt Made) { Into.push_back(std::move(Made)); };
  std::visit(
      visitors{
          [&](const parser::Statement<parser::ActionStmt> &Node) {
            if (Node.label)
              Into.emplace_back().Labelled = *Node.label;
            action(Node.statement, textOf(Node.source).ltrim("0123456789 "), Into);
          },
          [&](const Indirection<parser::IfConstruct> &Node) { Add(ifConstruct(Node.value())); },
          [&](const Indirection<parser::DoConstruct> &Node) { Add(doConstruct(Node.value())); },
          [&](const Indirection<parser::CaseConstruct> &Node) { Add(caseConstruct(Node.value())); },
          [&](const Indirection<parser::SelectTypeConstruct> &Node) {
            Add(guardedConstruct(Node.value()));
          },
          [&](const Indirection<parser::SelectRankConstruct> &Node) {
            Add(guardedConstruct(Node.value()));
          },
          [&](const Indirection<parser::OpenMPConstruct> &Node) { Add(directive(Node.value())); },
          [&](const Indirection<parser::WhereConstruct> &) { Add(masked(Written)); },
          [&](const Indirection<parser::ForallConstruct> &) { Add(masked(Written)); },
          [&](const Indirection<parser::AssociateConstruct> &Node) {
            const auto &[Head, Body, Tail] = Node.value().t;
            Stmt Made = startWith(Stmt::Block, Head);
            for (const parser::Association &Each : std::get<1>(Head.statement.t))
              associate(std::get<0>(Each.t), std::get<1>(Each.t), Made);
            Made.Body = associated(Made, Body);
            endWith(Tail, Made, Made.Body);
            Add(std::move(Made));
          },
          [&](const Indirection<parser::BlockConstruct> &Node) {
            const auto &[Head, Declarations, Body, Tail] = Node.value().t;
            Stmt Made{Stmt::Block, textOf(Head.source)};
            Made.Name = Head.statement.v ? textOf(Head.statement.v->source) : "";
            Made.Labelled = Head.label.value_or(0);
            Made.Body = block(Body);
            endWith(Tail, Made, Made.Body);
            Add(std::move(Made));
          },
          [](const Indirection<parser::CompilerDirective> &) {},
          [&](const auto &) { Add({Stmt::Rejected}); }},
      Written.u);
}

Copier::Block Copier::block(const parser::Block &Written) {
  Block Made;
  for (const parser::ExecutionPartConstruct &Each : Written)
    if (const auto *Executable = std::get_if<parser::ExecutableConstruct>(&Each.u))
      construct(*Executable, Made);
    else if (std::holds_alternative<parser::ErrorRecovery>(Each.u))
      Made.push_back({Stmt::Rejected});
  return Made;
}

} // namespace mpilint::fortran
