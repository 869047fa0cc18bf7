//===- Actions.cpp - Single statements ------------------------------------===//
#include "checks/frontend/fortran/flang/Copier.h"

using llvm::StringRef;

namespace mpilint::fortran {
namespace {

/// Finds the outermost expressions and variables of a statement, and the labels that it may go to.
struct PartFinder {
  Copier &From;
  Stmt &Into;
  std::vector<Label> Targets;

  // NOLINTBEGIN(readability-identifier-naming)
  template <typename Node> bool Pre(const Node &) { return true; }
  template <typename Node> void Post(const Node &) {}
  bool Pre(const parser::Expr &Node) {
    Into.Uses.push_back(From.expression(Node));
    return false;
  }
  bool Pre(const parser::Variable &Node) {
    Into.Sets.push_back(From.expression(Node));
    return false;
  }
  void Post(const parser::ErrLabel &Node) { Targets.push_back(Node.v); }
  void Post(const parser::EndLabel &Node) { Targets.push_back(Node.v); }
  void Post(const parser::EorLabel &Node) { Targets.push_back(Node.v); }
  void Post(const parser::IoImpliedDoControl &Node) { addIndex(Node.name.thing.thing); }
  void Post(const parser::ConcurrentControl &Node) { addIndex(std::get<parser::Name>(Node.t)); }
  void Post(const parser::IoControlSpec &Node) {
    const auto *Group = std::get_if<parser::Name>(&Node.u);
    if (const auto *Details =
            Group && Group->symbol
                ? Group->symbol->GetUltimate().detailsIf<semantics::NamelistDetails>()
                : nullptr)
      for (const Symbol &Each : Details->objects())
        Into.Sets.push_back(From.name({Group->source, const_cast<Symbol *>(&Each)}));
  }
  // NOLINTEND(readability-identifier-naming)

  /// It gets its unknown value before the elements that it selects.
  void addIndex(const parser::Name &Index) {
    Into.Sets.insert(Into.Sets.begin(), From.name(Index));
  }
};

template <typename Node, typename... Kinds>
constexpr bool IsOneOf = llvm::is_one_of<Node, Kinds...>::value;

} // namespace

Stmt Copier::jumpIf(const Expr *Condition, Label Target, StringRef Text) {
  Stmt Jump{Stmt::Goto, Text};
  Jump.Target = Target;
  Stmt Made{Stmt::If, Text};
  Made.Uses = {Condition ? Condition : make(Expr::Unknown, Text, {Type::Logical, 4})};
  Made.Body.push_back(std::move(Jump));
  return Made;
}

Stmt Copier::masked(const parser::ExecutableConstruct &Written) {
  Stmt Made{Stmt::Overwrite};
  PartFinder Finder{*this, Made};
  if (const auto *Where = std::get_if<Indirection<parser::WhereConstruct>>(&Written.u))
    parser::Walk(*Where, Finder);
  else
    parser::Walk(std::get<Indirection<parser::ForallConstruct>>(Written.u), Finder);
  Made.Text = Made.Sets.empty() ? "" : Made.Sets.front()->Text;
  return Made;
}

/// Input, output, and any other statement that sets its variables from its expressions.
template <typename Node> void Copier::transfer(const Node &Written, StringRef Text, Block &Into) {
  Stmt Made{Stmt::Overwrite, Text};
  PartFinder Finder{*this, Made};
  parser::Walk(Written, Finder);
  if constexpr (IsOneOf<Node, parser::ReadStmt, parser::WriteStmt>) {
    const parser::IoUnit *Unit = Written.iounit ? &*Written.iounit : nullptr;
    for (const parser::IoControlSpec &Each : Written.controls)
      Unit = Unit ? Unit : std::get_if<parser::IoUnit>(&Each.u);
    const auto *Number = Unit ? std::get_if<Indirection<parser::Expr>>(&Unit->u) : nullptr;
    const auto *String = Unit ? std::get_if<parser::Variable>(&Unit->u) : nullptr;
    if constexpr (std::is_same_v<Node, parser::ReadStmt>) {
      Made.Is = Stmt::Read;
      Made.Uses.clear();
      if (String) {
        Made.Uses = {expression(*String)};
        llvm::erase_if(Made.Sets, [&](const Expr *Each) {
          return Each->Text.data() == Made.Uses.front()->Text.data();
        });
      }
    } else {
      Made.Is = Stmt::Write;
      // Writing a namelist only reads it.
      llvm::erase_if(Made.Sets, [](const Expr *Each) {
        return Each->Named && Each->Text != Each->Named->Name;
      });
      const Expr *Stream = Number ? operand(*Number) : nullptr;
      Made.Complains = Stream && Stream->Is == Expr::Integer && Stream->Value == 0;
    }
  } else if constexpr (std::is_same_v<Node, parser::PrintStmt>) {
    Made.Is = Stmt::Write;
  }
  Into.push_back(std::move(Made));
  for (const Label Each : Finder.Targets)
    Into.push_back(jumpIf(nullptr, Each, Text));
}

template <typename Object> Expr *Copier::object(const Object &Written) {
  const auto *Name = std::get_if<parser::Name>(&Written.u);
  return Name ? name(*Name) : component(std::get<parser::StructureComponent>(Written.u));
}

/// Allocations are taken to succeed.
void Copier::succeed(const parser::StatOrErrmsg &Written, StringRef Text, Block &Into) {
  if (const auto *Status = std::get_if<parser::StatVariable>(&Written.u)) {
    Stmt &Made = Into.emplace_back(Stmt{Stmt::Assign, Text});
    Made.Sets = {expression(Status->v.thing.thing)};
    Made.Uses = {integer(0, Text)};
  }
}

void Copier::allocate(const parser::AllocateStmt &Written, StringRef Text, Block &Into) {
  Stmt Made{Stmt::Allocate, Text};
  for (const parser::Allocation &Each : std::get<1>(Written.t)) {
    Expr *Object = object(std::get<0>(Each.t));
    if (!std::get<1>(Each.t).empty()) {
      Object = make(Expr::Element, Object->Text, Object->Of, {Object});
      for (const parser::AllocateShapeSpec &Bounds : std::get<1>(Each.t))
        Object->Operands.push_back(
            make(Expr::Triplet, Text, {},
                 {operand(std::get<0>(Bounds.t)), operand(std::get<1>(Bounds.t)), nullptr}));
    }
    Made.Sets.push_back(Object);
  }
  Block After;
  for (const parser::AllocOpt &Each : std::get<2>(Written.t))
    if (const auto *Source = std::get_if<parser::AllocOpt::Source>(&Each.u))
      Made.Uses = {operand(Source->v)};
    else if (const auto *Mold = std::get_if<parser::AllocOpt::Mold>(&Each.u))
      Made.Uses = {operand(Mold->v)};
    else if (const auto *Status = std::get_if<parser::StatOrErrmsg>(&Each.u))
      succeed(*Status, Text, After);
  Into.push_back(std::move(Made));
  llvm::append_range(Into, After);
}

void Copier::action(const parser::ActionStmt &Written, StringRef Text, Block &Into) {
  const auto Add = [&](Stmt::Kind Is) -> Stmt & { return Into.emplace_back(Stmt{Is, Text}); };
  const auto Copy = visitors{
      [&](const parser::AssignmentStmt &Node) {
        const Expr *Target = expression(std::get<0>(Node.t)),
                   *Value = expression(std::get<1>(Node.t));
        const auto *Typed = Node.typedAssignment.get();
        if (const auto *Defined =
                Typed && Typed->v ? std::get_if<evaluate::ProcedureRef>(&Typed->v->u) : nullptr) {
          Add(Stmt::Call).Uses = {callOf(*Defined, Text, {Target, Value})};
          return;
        }
        Stmt &Made = Add(Stmt::Assign);
        Made.Sets = {Target};
        Made.Uses = {Value};
      },
      [&](const parser::PointerAssignmentStmt &Node) {
        Stmt &Made = Add(Stmt::Point);
        Made.Sets = {reference(std::get<0>(Node.t))};
        Made.Uses = {expression(std::get<2>(Node.t))};
        if (!std::visit([](const auto &List) { return List.empty(); }, std::get<1>(Node.t).u))
          Made.Uses.push_back(nullptr);
      },
      [&](const parser::NullifyStmt &Node) {
        for (const parser::PointerObject &Each : Node.v) {
          Expr *Null = make(Expr::Intrinsic, Text);
          Null->Called = "null";
          Stmt &Made = Add(Stmt::Point);
          Made.Sets = {object(Each)};
          Made.Uses = {Null};
        }
      },
      [&](const parser::CallStmt &Node) {
        Expr *Call = call(Node.call, Text);
        Call->IsStatement = true;
        Add(Stmt::Call).Uses = {Call};
        for (const parser::ActualArgSpec &Each : std::get<1>(Node.call.t))
          if (const auto *Alternate = std::get_if<parser::AltReturnSpec>(&std::get<1>(Each.t).u))
            Into.push_back(jumpIf(nullptr, Alternate->v, Text));
      },
      [&](const parser::IfStmt &Node) {
        Stmt &Made = Add(Stmt::If);
        Made.Uses = {operand(std::get<0>(Node.t))};
        action(std::get<1>(Node.t).statement, textOf(std::get<1>(Node.t).source), Made.Body);
      },
      [&](const parser::ComputedGotoStmt &Node) {
        const Expr *Tested = operand(std::get<1>(Node.t));
        for (auto [Position, Target] : llvm::enumerate(std::get<0>(Node.t)))
          Into.push_back(
              jumpIf(binary(Operator::Equal, Tested, integer(Position + 1, Text)), Target, Text));
      },
      [&](const parser::ArithmeticIfStmt &Node) {
        const Expr *Tested = expression(std::get<0>(Node.t));
        Into.push_back(
            jumpIf(binary(Operator::Less, Tested, integer(0, Text)), std::get<1>(Node.t), Text));
        Into.push_back(
            jumpIf(binary(Operator::Equal, Tested, integer(0, Text)), std::get<2>(Node.t), Text));
        Add(Stmt::Goto).Target = std::get<3>(Node.t);
      },
      [&](const parser::StopStmt &Node) {
        const Expr *Code = operand(std::get<1>(Node.t));
        // A text says what has gone wrong.
        const bool Fails = std::get<0>(Node.t) == parser::StopStmt::Kind::ErrorStop ||
                           (Code && Code->Of.Is != Type::Integer);
        Stmt &Made = Add(Stmt::Stop);
        Made.Uses = {Code && !Fails ? Code : integer(Fails, Text)};
        Made.Complains = Fails;
      },
      [&](const parser::DeallocateStmt &Node) {
        Stmt &Made = Add(Stmt::Deallocate);
        for (const parser::AllocateObject &Each : std::get<0>(Node.t))
          Made.Sets.push_back(object(Each));
        for (const parser::StatOrErrmsg &Each : std::get<1>(Node.t))
          succeed(Each, Text, Into);
      },
      [&](const parser::AllocateStmt &Node) { allocate(Node, Text, Into); },
      [&](const parser::GotoStmt &Node) { Add(Stmt::Goto).Target = Node.v; },
      [&](const parser::ExitStmt &Node) {
        Add(Stmt::Exit).Name = Node.v ? textOf(Node.v->source) : "";
      },
      [&](const parser::CycleStmt &Node) {
        Add(Stmt::Cycle).Name = Node.v ? textOf(Node.v->source) : "";
      },
      [&](const parser::ReturnStmt &) { Add(Stmt::Return); },
      [&](const parser::AssignedGotoStmt &) { Add(Stmt::Goto); },
      [&](const auto &Node) { transfer(Node, Text, Into); }};
  std::visit(visitors{[](const parser::ContinueStmt &) {},
                      [&](const parser::FailImageStmt &) { Add(Stmt::Rejected); },
                      [&](const auto &Held) { Copy(Held.value()); }},
             Written.u);
}

} // namespace mpilint::fortran
