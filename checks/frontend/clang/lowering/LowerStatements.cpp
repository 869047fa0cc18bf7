#include "checks/frontend/clang/lowering/Lowering.h"
#include "checks/ir/Layout.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace mpilint {

void Lowering::callCleanup(const Cleanup &Each, const Stmt *Node) {
  Reg Free = NextRegister;
  CallSite Site{.Loc = Node ? Node->getEndLoc() : Each.Of.Decl->getLocation(),
                .Args = {Each.Of.Where},
                .ArgNodes = {nullptr},
                .Returns = Context.VoidTy};
  // The checks need the syntax of an MPI call, so without it the call counts as unseen.
  if (Unit.isLibrary(Each.Calls) || Unit.procedureBehind(Each.Calls))
    Site.Target = constant({});
  else
    Site.Callee = Each.Calls;
  emitCall(std::move(Site), {});
  NextRegister = Free;
}

void Lowering::runCleanups(size_t Keep, const Stmt *Node) {
  for (size_t Position = Cleanups.size(); Position-- > Keep;) {
    Cleanup Each = Cleanups[Position];
    if (Each.Calls)
      callCleanup(Each, Node);
    if (Each.Destroys)
      destroy(Each.Of.Where, Each.Type, Node);
    if (Each.Expires)
      emit({.Does = Each.Of.InMemory ? Op::Expire : Op::Drop, .A = Each.Of.Where, .Node = Node});
  }
}

void Lowering::popCleanups(size_t Keep, const Stmt *Node) {
  runCleanups(Keep, Node);
  Cleanups.resize(Keep);
}

void Lowering::leaveTo(JumpTarget Target, const Stmt *Node) {
  runCleanups(Target.Cleanups, Node);
  emit({.Does = Op::Jump, .Imm = Target.To, .Node = Node});
}

void Lowering::scoped(const Stmt *Node) {
  size_t Kept = Cleanups.size();
  Reg Free = NextRegister;
  statement(Node);
  popCleanups(Kept, Node);
  NextRegister = Free;
}

/// A statement with an error may be dropped from its block, leaving tokens between its neighbours.
static bool hasTokensBetween(const ASTContext &Context, SourceLocation After,
                             SourceLocation Before) {
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation At = Sources.getExpansionRange(After).getEnd();
  Before = Sources.getExpansionLoc(Before);
  if (At.isInvalid() || Before.isInvalid() || !Sources.isWrittenInSameFile(At, Before))
    return false;
  while (std::optional<Token> Next = Lexer::findNextToken(At, Sources, Context.getLangOpts())) {
    At = Next->getLocation();
    if (!(At < Before) || Next->isOneOf(tok::eof, tok::hash))
      break;
    if (Next->isNot(tok::semi))
      return true;
  }
  return false;
}

void Lowering::compound(const CompoundStmt &Block) {
  bool MayHaveGaps = Context.getDiagnostics().hasUncompilableErrorOccurred();
  size_t Kept = Cleanups.size();
  Reg Free = NextRegister;
  OpenBlocks.emplace_back(&Block, Kept);
  SourceLocation Last = Block.getLBracLoc();
  for (const Stmt *Child : Block.body()) {
    if (MayHaveGaps &&
        hasTokensBetween(Context, std::exchange(Last, Child->getEndLoc()), Child->getBeginLoc()))
      missCode(GapKind::CompileError, Child);
    statement(Child);
  }
  if (MayHaveGaps && hasTokensBetween(Context, Last, Block.getRBracLoc()))
    missCode(GapKind::CompileError, &Block);
  OpenBlocks.pop_back();
  popCleanups(Kept, &Block);
  NextRegister = Free;
}

/// A reference keeps the temporary that it is bound to for as long as it lives itself.
static const Expr *withoutCleanups(const Expr *Init) {
  const auto *Full = dyn_cast<ExprWithCleanups>(Init);
  return Full ? Full->getSubExpr() : Init;
}

/// An initialiser with an error may be dropped from its variable.
static bool hasLostInitializer(const ASTContext &Context, const VarDecl &Variable) {
  if (Variable.hasInit() || !Context.getDiagnostics().hasUncompilableErrorOccurred())
    return false;
  std::optional<Token> Next =
      Lexer::findNextToken(Variable.getEndLoc(), Context.getSourceManager(), Context.getLangOpts());
  return Next && Next->isOneOf(tok::equal, tok::l_brace, tok::l_paren);
}

/// A static is initialised on some call, but we cannot tell on which.
void Lowering::initializeStatic(const VarDecl &Variable) {
  Traits Involves = 0;
  forEachStatement(Variable.getInit(), [&](const Stmt &Node) {
    if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Node))
      Involves |= Unit.traitsOf(Construct->getConstructor());
    else if (const auto *Call = dyn_cast<CallExpr>(&Node))
      Involves |= Unit.traitsOf(Call->getDirectCallee());
  });
  if (Involves & (Finalizes | Collectives | Messages))
    missCode(GapKind::StaticLocal, Variable.getInit());
  if (!(Involves & UsesMpi) || Variable.getType()->isReferenceType())
    return;
  Label First = newLabel(), Done = newLabel();
  size_t Kept = Cleanups.size();
  emit({.Does = Op::Aside, .Imm = First});
  jump(Done);
  bind(First);
  initialize(variable(&Variable, Variable.getInit()).Where, Variable.getType(), Variable.getInit());
  popCleanups(Kept, Variable.getInit());
  bind(Done);
}

void Lowering::declare(const VarDecl &Variable) {
  if (Variable.isInvalidDecl() || hasLostInitializer(Context, Variable))
    missCode(GapKind::CompileError, nullptr);
  else if (Variable.isStaticLocal())
    initializeStatic(Variable);
  if (Variable.isInvalidDecl() || !Variable.hasLocalStorage())
    return;
  QualType Type = Variable.getType();
  const Expr *Init = Variable.getInit();
  measure(Type);
  const auto *AtExit = Variable.getAttr<CleanupAttr>();
  bool InMemory = isAggregate(Type) || AddressTaken.contains(&Variable) || AtExit;
  Place Home{newRegister(), InMemory || Type->isReferenceType(), &Variable};
  Variables[&Variable] = Home;
  if (Type->isReferenceType()) {
    if (Init)
      emit({.Does = Op::Move, .Dst = Home.Where, .A = address(withoutCleanups(Init))});
    return;
  }
  Reg Free = NextRegister;
  size_t Kept = Cleanups.size();
  if (InMemory) {
    emit({.Does = Op::Declare,
          .Dst = Home.Where,
          .A = sizeInBytes(Type, nullptr),
          .Decl = &Variable});
    if (Init)
      initialize(Home.Where, Type, Init);
  } else {
    emit({.Does = Op::Move, .Dst = Home.Where, .A = Init ? value(Init) : constant({})});
  }
  popCleanups(Kept, Init);
  NextRegister = Free;
  if (InMemory || Unit.shapeOf(Type).Handle != HandleKind::None)
    Cleanups.push_back({.Of = Home,
                        .Type = Type,
                        .Destroys = destructorOf(Type) != nullptr,
                        .Calls = AtExit ? AtExit->getFunctionDecl() : nullptr});
}

void Lowering::branch(const Expr *Condition, Label Else, bool Wanted) {
  Deeper Guard(*this);
  const Expr *Bare = Condition->IgnoreParens();
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Bare);
      Cast && Cast->getCastKind() == CK_IntegralToBoolean)
    Bare = Cast->getSubExpr()->IgnoreParens();
  const auto *Not = dyn_cast<UnaryOperator>(Bare);
  const auto *Logical = dyn_cast<BinaryOperator>(Bare);
  if (Out->TooDeep)
    return;
  if (Not && Not->getOpcode() == UO_LNot) {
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
      Truth = compute({.Does = Op::Binary,
                       .Type = IntShape,
                       .From = IntShape,
                       .A = Truth,
                       .B = number(0),
                       .Imm = BO_EQ});
    emit({.Does = Op::Branch, .A = Truth, .Imm = Else, .Node = Condition});
  }
}

void Lowering::ifStatement(const IfStmt &If) {
  statement(If.getInit());
  statement(If.getConditionVariableDeclStmt());
  if (If.isConsteval())
    return scoped(If.isNegatedConsteval() ? If.getThen() : If.getElse());
  if (If.isConstexpr())
    return scoped(If.getNondiscardedCase(Context).value_or(nullptr));
  Label Else = newLabel(), Done = newLabel();
  beginRegion(&If);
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
  beginRegion(&Switch);
  for (const SwitchCase *Each = Switch.getSwitchCaseList(); Each;
       Each = Each->getNextSwitchCase()) {
    Label Target = Labels[Each] = newLabel();
    const auto *Case = dyn_cast<CaseStmt>(Each);
    if (!Case) {
      Otherwise = Target;
      continue;
    }
    Reg Free = NextRegister;
    Reg Differs = Case->getRHS() ? unknown(Case->getLHS(), Tested)
                                 : compute({.Does = Op::Binary,
                                            .Type = IntShape,
                                            .From = IntShape,
                                            .A = Tested,
                                            .B = value(Case->getLHS()),
                                            .Imm = BO_NE});
    emit({.Does = Op::Branch, .A = Differs, .Imm = Target, .Node = Switch.getCond()});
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
  for (unsigned Each = 0; Each < Try.getNumHandlers(); ++Each)
    emit({.Does = Op::Aside, .Imm = Handlers.emplace_back(newLabel())});
  statement(Try.getTryBlock());
  Label Done = newLabel();
  for (auto [Position, Start] : llvm::enumerate(Handlers)) {
    jump(Done);
    bind(Start);
    statement(Try.getHandler(Position)->getHandlerBlock());
  }
  bind(Done);
}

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
  unsigned Assignments = 0;
  for (unsigned At = Made.Head; At < Out->end(); ++At)
    Assignments += Out->Body[At].Dst != Home.Where ? 0 : At < NextBegin ? 2 : 1;
  forEachStatement(Parts.Next, [&](const Stmt &Node) {
    const auto *Unary = dyn_cast<UnaryOperator>(&Node);
    const auto *Compound = dyn_cast<CompoundAssignOperator>(&Node);
    if (Unary && Unary->isIncrementDecrementOp() && declarationOf(Unary->getSubExpr()) == Counter)
      Made.Step = Unary->isIncrementOp() ? 1 : -1;
    if (Compound && declarationOf(Compound->getLHS()) == Counter &&
        llvm::is_contained({BO_AddAssign, BO_SubAssign}, Compound->getOpcode()) &&
        !Compound->containsErrors())
      if (std::optional<llvm::APSInt> By = Compound->getRHS()->getIntegerConstantExpr(Context);
          By && By->getSignificantBits() < 32)
        Made.Step = By->getExtValue() * (Compound->getOpcode() == BO_AddAssign ? 1 : -1);
  });
  if (Assignments != 1 || Made.Step == 0)
    return;
  Made.Counter = Home.Where;
  for (unsigned At = Made.Head; At < Made.Body; ++At)
    if (Out->Body[At].Does == Op::Binary && Out->Body[At].Node == Test)
      Made.Comparison = At;
}

void Lowering::loop(const LoopParts &Parts) {
  auto Index = std::ssize(Out->Loops);
  Out->Loops.emplace_back();
  beginRegion(Parts.Node);
  Loop Made{.Region = CurrentRegion};
  Reg Outside = NextRegister;
  Label Exit = newLabel(), Next = newLabel();
  size_t Kept = Cleanups.size();
  emit({.Does = Op::LoopEnter, .Imm = Index, .Node = Parts.Node});
  Made.Head = Out->end();
  statement(Parts.Declaration);
  Cleanups.resize(Kept);
  if (Parts.Test && !Parts.TestsLast)
    branch(Parts.Test, Exit);
  Made.Body = Out->end();
  Breaks.push_back({Exit, Kept});
  Continues.push_back({Next, Kept});
  statement(Parts.Element);
  scoped(Parts.Body);
  popCleanups(Kept, Parts.Body);
  Breaks.pop_back();
  Continues.pop_back();
  bind(Next);
  unsigned NextBegin = Out->end();
  statement(Parts.Next);
  if (Parts.TestsLast)
    branch(Parts.Test, Exit);
  emit({.Does = Op::LoopBack, .Imm = Index, .Node = Parts.Node});
  findCounter(Made, Parts, NextBegin);
  bind(Exit);
  Made.Exit = Out->end();
  endRegion();
  for (unsigned At = Made.Head; At < Made.Exit; ++At)
    if (Reg Dst = Out->Body[At].Dst;
        Dst < Outside && Dst != ResultReg && !is_contained(Made.Assigned, Dst))
      Made.Assigned.push_back(Dst);
  Out->Loops[Index] = Made;
}

void Lowering::returnStatement(const Stmt *Node, const Expr *Result) {
  size_t Kept = Cleanups.size();
  if (Result && Out->Into != NoReg) {
    initialize(Out->Into, Function->getReturnType(), Result);
    emit({.Does = Op::Move, .Dst = ResultReg, .A = Out->Into});
  } else if (Result) {
    emit({.Does = Op::Move, .Dst = ResultReg, .A = value(Result)});
  }
  runCleanups(0, Node);
  Cleanups.resize(Kept);
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(Function))
    destroyMembers(*Destructor->getParent());
  emit({.Does = Op::Return, .Node = Node});
}

/// A region runs here once, in order. Where threads communicate, that order says nothing.
void Lowering::directive(const OMPExecutableDirective &Directive) {
  beginRegion(&Directive);
  unsigned Index = CurrentRegion, Marker = Out->end();
  number(0);
  statement(Directive.hasAssociatedStmt() ? Directive.getRawStmt() : nullptr);
  bool Communicates = Out->Regions[Index].Involves & (Messages | Collectives);
  endRegion();
  if (Communicates && isOpenMPParallelDirective(Directive.getDirectiveKind()))
    Out->Body[Marker] = {.Does = Op::MissCode,
                         .Imm = static_cast<int64_t>(GapKind::Threads),
                         .Region = Index,
                         .Node = &Directive};
}

void Lowering::statement(const Stmt *Node) {
  Deeper Guard(*this);
  if (!Node || Out->TooDeep)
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
  } else if (const auto *While = dyn_cast<WhileStmt>(Node)) {
    loop({While, While->getConditionVariableDeclStmt(), While->getCond(), nullptr, nullptr,
          While->getBody()});
  } else if (const auto *Do = dyn_cast<DoStmt>(Node)) {
    doStatement(*Do);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(Node)) {
    returnStatement(Return, Return->getRetValue());
  } else if (isa<BreakStmt>(Node) && !Breaks.empty()) {
    leaveTo(Breaks.back(), Node);
  } else if (isa<ContinueStmt>(Node) && !Continues.empty()) {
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
