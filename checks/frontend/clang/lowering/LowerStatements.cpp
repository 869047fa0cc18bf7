//===- LowerStatements.cpp - Conditionals, jumps and directives -----------===//
#include "checks/frontend/clang/Threads.h"
#include "checks/frontend/clang/lowering/Lowering.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;

namespace mpilint {

void Lowering::branch(const Expr *Condition, Label Else, bool Wanted) {
  Deeper Guard(*this);
  const Expr *Bare = Condition->IgnoreParens();
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Bare);
      Cast && Cast->getCastKind() == CK_IntegralToBoolean)
    Bare = Cast->getSubExpr()->IgnoreParens();
  const auto *Not = dyn_cast<UnaryOperator>(Bare);
  const auto *Logical = dyn_cast<BinaryOperator>(Bare);
  if (Out.TooDeep)
    return;
  if (isDependent(Condition)) {
    emit(
        {.Does = Op::Branch, .A = callDependent(*Condition), .Imm = Else, .Node = node(Condition)});
  } else if (Not && Not->getOpcode() == UO_LNot) {
    branch(Not->getSubExpr(), Else, !Wanted);
  } else if (Logical && Logical->isLogicalOp() && (Logical->getOpcode() == BO_LAnd) == Wanted) {
    branch(Logical->getLHS(), Else, Wanted);
    branch(Logical->getRHS(), Else, Wanted);
  } else if (Logical && Logical->isLogicalOp()) {
    Label Settled = newLabel();
    branch(Logical->getLHS(), Settled, !Wanted);
    branch(Logical->getRHS(), Else, Wanted);
    bind(Settled);
  } else {
    Reg Truth = value(Condition);
    if (!Wanted)
      Truth = compute(Operator::Equal, IntShape, Truth, number(0));
    emit({.Does = Op::Branch, .A = Truth, .Imm = Else, .Node = node(Condition)});
  }
}

void Lowering::ifStatement(const IfStmt &If) {
  statement(If.getInit());
  statement(If.getConditionVariableDeclStmt());
  if (If.isConsteval())
    return scoped(If.isNegatedConsteval() ? If.getThen() : If.getElse());
  if (If.isConstexpr() && !isDependent(If.getCond()))
    return scoped(If.getNondiscardedCase(Context).value_or(nullptr));
  Label Else = newLabel(), Done = newLabel();
  beginRegion({.Is = If.getElse() ? Region::IfElse : Region::If}, &If);
  branch(If.getCond(), Else);
  scoped(If.getThen());
  if (If.getElse())
    jump(Done);
  bind(Else);
  scoped(If.getElse());
  bind(Done);
  endRegion();
}

void Lowering::switchStatement(const SwitchStmt &Switch) {
  statement(Switch.getInit());
  statement(Switch.getConditionVariableDeclStmt());
  Reg Tested = value(Switch.getCond());
  Label Done = newLabel(), Otherwise = Done;
  beginRegion({.Is = Region::Switch}, &Switch);
  for (const SwitchCase *Each = Switch.getSwitchCaseList(); Each;
       Each = Each->getNextSwitchCase()) {
    Label Target = Labels[Each] = newLabel();
    const auto *Case = dyn_cast<CaseStmt>(Each);
    if (!Case) {
      Otherwise = Target;
      continue;
    }
    Reg Free = NextRegister;
    Reg Differs = Case->getRHS()
                      ? unknown(Case->getLHS(), Tested)
                      : compute(Operator::NotEqual, IntShape, Tested, value(Case->getLHS()));
    emit({.Does = Op::Branch, .A = Differs, .Imm = Target, .Node = node(Switch.getCond())});
    NextRegister = Free;
  }
  jump(Otherwise);
  Breaks.push_back({Done, Cleanups.size()});
  scoped(Switch.getBody());
  Breaks.pop_back();
  bind(Done);
  endRegion();
}

void Lowering::tryStatement(const CXXTryStmt &Try) {
  SmallVector<Label> Handlers;
  beginRegion({.Is = Region::Try}, nullptr);
  for (unsigned Each = 0; Each < Try.getNumHandlers(); ++Each)
    emit({.Does = Op::Aside,
          .Imm = Handlers.emplace_back(newLabel()),
          .Place = Unit.variable(Try.getHandler(Each)->getExceptionDecl())});
  statement(Try.getTryBlock());
  endRegion();
  Label Done = newLabel();
  for (auto [Position, Start] : llvm::enumerate(Handlers)) {
    jump(Done);
    bind(Start);
    statement(Try.getHandler(Position)->getHandlerBlock());
  }
  bind(Done);
}

void Lowering::returnStatement(const Stmt *Node, const Expr *Result) {
  size_t Kept = Cleanups.size();
  if (Result && IsTemplate && Function->getReturnType()->isDependentType()) {
    emit({.Does = Op::Move, .Dst = ResultReg, .A = callDependent(*Result)});
  } else if (Result && Out.Into != NoReg) {
    initialize(Out.Into, Function->getReturnType(), Result);
    emit({.Does = Op::Move, .Dst = ResultReg, .A = Out.Into});
  } else if (Result) {
    emit({.Does = Op::Move, .Dst = ResultReg, .A = value(Result)});
  }
  runCleanups(0, Node);
  Cleanups.resize(Kept);
  if (const auto *Destructor = dyn_cast_or_null<CXXDestructorDecl>(Function);
      Destructor && !IsTemplate)
    destroyMembers(*Destructor->getParent());
  emit({.Does = Op::Return, .Node = node(Node)});
}

void Lowering::directive(const OMPExecutableDirective &Directive) {
  beginRegion(regionOf(Unit, Directive), &Directive);
  emit({.Does = Op::Nothing, .Node = node(&Directive)});
  statement(Directive.hasAssociatedStmt() ? Directive.getRawStmt() : nullptr);
  endRegion();
}

void Lowering::statement(const Stmt *Node) {
  Deeper Guard(*this);
  if (!Node || Out.TooDeep)
    return;
  auto LabelOf = [&](const Stmt *Target) {
    auto [Entry, IsNew] = Labels.try_emplace(Target);
    return IsNew ? Entry->second = newLabel() : Entry->second;
  };
  // The variables of a statement's own header end with it.
  size_t Kept = Cleanups.size();
  Reg Free = NextRegister;
  if (const auto *Declarations = dyn_cast<DeclStmt>(Node)) {
    for (const Decl *Declared : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Declared))
        declare(*Variable);
    return;
  }
  if (isa<LabelStmt, SwitchCase>(Node)) {
    bind(LabelOf(Node));
    const auto *Case = dyn_cast<SwitchCase>(Node);
    statement(Case ? Case->getSubStmt() : llvm::cast<LabelStmt>(Node)->getSubStmt());
    return;
  }
  if (const auto *Expression = dyn_cast<Expr>(Node)) {
    discard(Expression);
  } else if (const auto *Block = dyn_cast<CompoundStmt>(Node)) {
    compound(*Block);
  } else if (const auto *If = dyn_cast<IfStmt>(Node)) {
    ifStatement(*If);
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(Node)) {
    switchStatement(*Switch);
  } else if (const auto *For = dyn_cast<ForStmt>(Node)) {
    forStatement(*For);
  } else if (const auto *Each = dyn_cast<CXXForRangeStmt>(Node)) {
    for (const Stmt *Setup : std::initializer_list<const Stmt *>{
             Each->getInit(), Each->getRangeStmt(), Each->getBeginStmt(), Each->getEndStmt()})
      statement(Setup);
    if (Each->getCond())
      loop({Each, nullptr, Each->getCond(), Each->getInc(), Each->getLoopVarStmt(),
            Each->getBody()});
    else if (IsTemplate)
      loop({Each, nullptr, Each->getRangeInit(), nullptr, Each->getLoopVarStmt(), Each->getBody()});
  } else if (const auto *While = dyn_cast<WhileStmt>(Node)) {
    loop({While, While->getConditionVariableDeclStmt(), While->getCond(), nullptr, nullptr,
          While->getBody()});
  } else if (const auto *Do = dyn_cast<DoStmt>(Node)) {
    doStatement(*Do);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(Node)) {
    noteReturnOrContinue();
    returnStatement(Return, Return->getRetValue());
  } else if (isa<BreakStmt>(Node) && !Breaks.empty()) {
    leaveTo(Breaks.back(), Node);
  } else if (isa<ContinueStmt>(Node) && !Continues.empty()) {
    noteReturnOrContinue();
    leaveTo(Continues.back(), Node);
  } else if (const auto *Goto = dyn_cast<GotoStmt>(Node); Goto && Goto->getLabel()->getStmt()) {
    const Stmt *Target = Goto->getLabel()->getStmt();
    auto Scope = llvm::find_if(
        OpenBlocks, [&](auto &Open) { return Open.first == LabelScopes.lookup(Target); });
    bool LeavesBlocks = Scope != OpenBlocks.end() && std::next(Scope) != OpenBlocks.end();
    leaveTo({LabelOf(Target), LeavesBlocks ? std::next(Scope)->second : Cleanups.size()}, Node);
  } else if (const auto *Try = dyn_cast<CXXTryStmt>(Node)) {
    tryStatement(*Try);
  } else if (const auto *Coroutine = dyn_cast<CoroutineBodyStmt>(Node)) {
    statement(Coroutine->getBody());
  } else if (const auto *Finish = dyn_cast<CoreturnStmt>(Node)) {
    statement(Finish->getPromiseCall());
    returnStatement(Finish, nullptr);
  } else if (const auto *Attributed = dyn_cast<AttributedStmt>(Node)) {
    statement(Attributed->getSubStmt());
  } else if (const auto *Directive = dyn_cast<OMPExecutableDirective>(Node)) {
    directive(*Directive);
  } else if (isa<IndirectGotoStmt, GotoStmt>(Node)) {
    missCode(GapKind::Goto, Node);
    emit({.Does = Op::Halt});
  }
  popCleanups(Kept, Node);
  NextRegister = Free;
}

} // namespace mpilint
