//===- LowerLoops.cpp - Loops and their counters --------------------------===//
#include "checks/frontend/clang/lowering/Lowering.h"

using namespace clang;

namespace mpilint {

/// Whether a counter is in memory only for calls that cannot change it while the loop runs.
bool Lowering::canMirror(const ForStmt &For, const ValueDecl *Counter) const {
  auto Home = Variables.find(Counter);
  if (Home == Variables.end() || !Home->second.InMemory || !Counter->getType()->isIntegerType() ||
      Aliased.contains(Counter) || Counter->hasAttrs())
    return false;
  bool MayChange = false;
  forEachStatement(&For, [&](const Stmt &Node) {
    MayChange |=
        isa<GotoStmt, IndirectGotoStmt, LabelStmt>(Node) ||
        (ReceivedInto.contains(&Node) && declarationOf(llvm::cast<Expr>(&Node)) == Counter);
  });
  return !MayChange;
}

/// Only a counter in a register tells how many trips are left.
void Lowering::forStatement(const ForStmt &For) {
  statement(For.getInit());
  const LoopParts Parts{&For,          For.getConditionVariableDeclStmt(),
                        For.getCond(), For.getInc(),
                        nullptr,       For.getBody()};
  const auto *Test = dyn_cast_or_null<BinaryOperator>(
      For.getCond() ? For.getCond()->IgnoreParenImpCasts() : nullptr);
  const ValueDecl *Counter = Test ? declarationOf(Test->getLHS()) : nullptr;
  if (!canMirror(For, Counter))
    return loop(Parts);
  const Place Home = Mirrored[Counter] = Variables[Counter];
  const Reg Held = load(Home, Test->getLHS()->IgnoreParenImpCasts());
  Variables[Counter] = {Held, false, Counter};
  loop(Parts);
  Mirrored.erase(Counter);
  Variables[Counter] = Home;
  store(Home, Held, Counter->getType(), nullptr);
}

/// `do { ... } while (0)` only groups statements, so nothing in it repeats.
void Lowering::doStatement(const DoStmt &Do) {
  bool Repeats = true;
  if (Do.getCond()->isValueDependent() || Do.getCond()->HasSideEffects(Context) ||
      !Do.getCond()->EvaluateAsBooleanCondition(Repeats, Context) || Repeats)
    return loop({.Node = &Do, .Test = Do.getCond(), .Body = Do.getBody(), .TestsLast = true});
  JumpTarget Done{newLabel(), Cleanups.size()};
  Breaks.push_back(Done);
  Continues.push_back(Done);
  scoped(Do.getBody());
  Breaks.pop_back();
  Continues.pop_back();
  bind(Done.To);
}

/// Recognises `i < n; i += 2`, where nothing else assigns i.
void Lowering::findCounter(Loop &Made, const LoopParts &Parts, unsigned NextBegin) {
  const auto *Test =
      Parts.Test ? dyn_cast<BinaryOperator>(Parts.Test->IgnoreImplicit()->IgnoreParens()) : nullptr;
  if (!Parts.Next || !Test || !Test->isComparisonOp() || Parts.TestsLast)
    return;
  const ValueDecl *Counter = declarationOf(Test->getLHS());
  Place Home = Variables.lookup(Counter);
  if (Home.InMemory || !Counter->getType()->isIntegerType())
    return;
  auto Sets = [&](const Instruction &Step) { return Step.Dst == Home.Where; };
  ArrayRef<Instruction> Steps = Out.Body;
  bool IsOnlyStepped = llvm::none_of(Steps.slice(Made.Head, NextBegin - Made.Head), Sets) &&
                       llvm::count_if(Steps.drop_front(NextBegin), Sets) == 1;
  forEachStatement(Parts.Next, [&](const Stmt &Node) {
    const auto *Unary = dyn_cast<UnaryOperator>(&Node);
    const auto *Compound = dyn_cast<CompoundAssignOperator>(&Node);
    if (Unary && Unary->isIncrementDecrementOp() && declarationOf(Unary->getSubExpr()) == Counter)
      Made.Step = Unary->isIncrementOp() ? 1 : -1;
    if (Compound && declarationOf(Compound->getLHS()) == Counter &&
        llvm::is_contained({BO_AddAssign, BO_SubAssign}, Compound->getOpcode()) &&
        !Compound->isInstantiationDependent())
      if (std::optional<llvm::APSInt> By = Compound->getRHS()->getIntegerConstantExpr(Context);
          By && By->getSignificantBits() < 32)
        Made.Step = By->getExtValue() * (Compound->getOpcode() == BO_AddAssign ? 1 : -1);
  });
  if (!IsOnlyStepped || Made.Step == 0)
    return;
  Made.Counter = Home.Where;
  for (unsigned At = Made.Head; At < Made.Body; ++At)
    if (Out.Body[At].Does == Op::Binary && statementOf(Out.Body[At].Node) == Test)
      Made.Comparison = At;
}

void Lowering::loop(const LoopParts &Parts) {
  OpenLoop Made = openLoop(node(Parts.Node));
  Label Exit = newLabel(), Next = newLabel();
  size_t Kept = Cleanups.size();
  statement(Parts.Declaration);
  Cleanups.resize(Kept);
  if (Parts.Test && !Parts.TestsLast)
    branch(Parts.Test, Exit);
  Made.Body = Out.end();
  Breaks.push_back({Exit, Kept});
  Continues.push_back({Next, Kept});
  statement(Parts.Element);
  scoped(Parts.Body);
  popCleanups(Kept, Parts.Body);
  Breaks.pop_back();
  Continues.pop_back();
  bind(Next);
  unsigned NextBegin = Out.end();
  statement(Parts.Next);
  if (Parts.TestsLast)
    branch(Parts.Test, Exit);
  findCounter(Made, Parts, NextBegin);
  endLoop(Made, Exit);
}

} // namespace mpilint
