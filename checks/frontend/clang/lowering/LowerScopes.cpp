//===- LowerScopes.cpp - Variables, blocks, and leaving them --------------===//
#include "checks/frontend/clang/lowering/Lowering.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace mpilint {

void Lowering::callCleanup(const Cleanup &Each, const Stmt *Node) {
  Reg Free = NextRegister;
  CallSite Site{.Loc = locationOf(Node ? Node->getEndLoc() : Each.Of.Decl->getLocation()),
                .Args = {Each.Of.Where},
                .ArgNodes = {nullptr},
                .Returns = Unit.type(Context.VoidTy)};
  // The checks need the syntax of an MPI call, so without it the call counts as unseen.
  if (!Unit.isLibrary(Each.Calls) && !procedureOf(Each.Calls))
    Site.Callee = Unit.function(Each.Calls);
  emitCall(std::move(Site), {});
  NextRegister = Free;
}

void Lowering::runCleanups(size_t Keep, const Stmt *Node) {
  for (size_t Position = Cleanups.size(); Position-- > Keep;) {
    Cleanup Each = Cleanups[Position];
    if (Each.IsDependent)
      emitCall(
          {.Loc = locationOf(Each.Of.Decl->getLocation()), .Returns = Unit.type(Context.VoidTy)},
          {});
    if (Each.Calls)
      callCleanup(Each, Node);
    if (Each.Destroys)
      destroy(Each.Of.Where, Each.Type, Node);
    if (Each.Expires)
      emit({.Does = Each.Of.InMemory ? Op::Expire : Op::Drop,
            .A = Each.Of.Where,
            .Node = node(Node)});
  }
}

void Lowering::popCleanups(size_t Keep, const Stmt *Node) {
  runCleanups(Keep, Node);
  Cleanups.resize(Keep);
}

void Lowering::leaveTo(JumpTarget Target, const Stmt *Node) {
  runCleanups(Target.Cleanups, Node);
  emit({.Does = Op::Jump, .Imm = Target.To, .Node = node(Node)});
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
  const Expr *Init = Variable.getInit();
  bool Calls = false;
  forEachStatement(Init, [&](const Stmt &Node) { Calls |= isa<CallExpr, CXXConstructExpr>(Node); });
  if (!Calls)
    return;
  Label First = newLabel(), Done = newLabel();
  size_t Kept = Cleanups.size();
  Reg Free = NextRegister;
  beginRegion({.Is = Region::Once}, Init);
  emit({.Does = Op::Nothing, .Node = node(Init)});
  // A static reference has no object here, so its initialiser is never entered. It only shows link
  // what it calls.
  emit({.Does = Op::Aside, .Imm = Variable.getType()->isReferenceType() ? Done : First});
  jump(Done);
  bind(First);
  initialize(variable(&Variable, Init).Where, Variable.getType(), Init);
  popCleanups(Kept, Init);
  bind(Done);
  endRegion();
  NextRegister = Free;
}

void Lowering::declare(const VarDecl &Variable) {
  if (IsTemplate && (Variable.getType()->isInstantiationDependentType() ||
                     (Variable.isCXXForRangeDecl() && !Variable.hasInit()))) {
    if (Variable.hasInit())
      callDependent(*Variable.getInit());
    Cleanups.push_back({.Of = {.Decl = &Variable}, .Expires = false, .IsDependent = true});
    return;
  }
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
          .Place = Unit.variable(&Variable)});
    if (Init)
      initialize(Home.Where, Type, Init);
  } else {
    store(Home, Init ? value(Init) : constant({}), Type, nullptr);
  }
  popCleanups(Kept, Init);
  NextRegister = Free;
  if (InMemory || Unit.shapeOf(Type).Handle != HandleKind::None)
    Cleanups.push_back({.Of = Home,
                        .Type = Type,
                        .Destroys = destructorOf(Type) != nullptr,
                        .Calls = AtExit ? AtExit->getFunctionDecl() : nullptr});
}

} // namespace mpilint
