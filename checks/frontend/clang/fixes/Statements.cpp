//===- Statements.cpp - Remedies that add or join statements --------------===//
#include "checks/frontend/clang/Advisor.h"
#include "checks/frontend/clang/Ast.h"
#include "checks/rules/support/Wording.h"

using namespace clang;

namespace mpilint {

/// Nothing unless \p Statement stands directly in a block; null if it is the last one there.
static std::optional<const Stmt *> nextInBlock(FunctionRef In, const Stmt *Statement) {
  std::optional<const Stmt *> Next;
  forEachStatement(*declarationOf(In), [&](const Stmt &Node) {
    if (const auto *Block = dyn_cast<CompoundStmt>(&Node))
      if (const auto *At = llvm::find(Block->body(), Statement); At != Block->body_end())
        Next = At + 1 == Block->body_end() ? nullptr : At[1];
  });
  return Next;
}

Fix ClangAdvisor::commitDatatype(FunctionRef In, NodeRef Maker, NodeRef Address) {
  if (isImported(In, Maker, Address))
    return {};
  if (!Source::isPure(expressionOf(Address)) || !nextInBlock(In, statementOf(Maker)))
    return {};
  return Text.insertAfter(statementOf(Maker),
                          say("MPI_Type_commit({0});", Text.text(statementOf(Address))));
}

Fix ClangAdvisor::resizeBefore(FunctionRef In, NodeRef Call, NodeRef Buffer, NodeRef Count) {
  if (isImported(In, Call, Buffer, Count))
    return {};
  using namespace ast_matchers;
  static const auto Named = ignoringImpCasts(
      expr(anyOf(declRefExpr(), memberExpr()), unless(hasType(pointerType()))).bind("container"));
  static const auto FirstElement = expr(ignoringParenCasts(
      anyOf(cxxMemberCallExpr(callee(cxxMethodDecl(hasName("data"))), on(Named)),
            unaryOperator(hasOperatorName("&"),
                          hasUnaryOperand(cxxOperatorCallExpr(
                              hasOverloadedOperatorName("[]"), hasArgument(0, Named),
                              hasArgument(1, integerLiteral(equals(0)))))))));
  const Expr *Container = Text.find(FirstElement, expressionOf(Buffer), "container");
  const SourceLocation Start = statementOf(Call)->getBeginLoc();
  if (!Container || !Source::isPure(Container) || !Source::isPure(expressionOf(Count)) ||
      Start.isMacroID() || !nextInBlock(In, statementOf(Call)))
    return {};
  return Source::insert(
      Start, say("{0}.resize({1});\n{2}", Text.text(Container), Text.text(statementOf(Count)),
                 Lexer::getIndentationForLine(Start, Parsed.Context.getSourceManager())));
}

/// Whether two buffers name one variable, other than as an index.
static bool shareVariable(const Expr *Sent, const Expr *Received) {
  llvm::SmallPtrSet<const ValueDecl *, 4> Theirs;
  forEachStatement(Received, [&](const Stmt &Node) { Theirs.insert(namedBy(Node)); });
  bool Shares = false;
  forEachStatement(Sent, [&](const Stmt &Node) {
    const ValueDecl *Named = namedBy(Node);
    Shares |= Named && !isa<FunctionDecl>(Named) && Theirs.contains(Named) &&
              (!Named->getType()->isIntegerType() || addressedBy(Sent) == &Node);
  });
  return Shares;
}

Fix ClangAdvisor::joinAsSendrecv(FunctionRef In, NodeRef SendNode) {
  if (isImported(In, SendNode))
    return {};
  const auto *Send = dyn_cast_or_null<CallExpr>(statementOf(SendNode));
  const auto *Receive =
      Send ? dyn_cast_or_null<CallExpr>(nextInBlock(In, Send).value_or(nullptr)) : nullptr;
  const Procedure *Proc = Receive ? procedureOf(Receive->getDirectCallee()) : nullptr;
  if (!Proc || !Proc->is(Action::Recv) || Proc->Nonblocking || Proc->Persistent)
    return {};
  // Joined, their arguments would be evaluated in any order, and some of them once less.
  for (const CallExpr *Each : {Send, Receive})
    if (!procedureOf(Each->getDirectCallee()) ||
        Text.text(Each->getCallee()) != procedureOf(Each->getDirectCallee())->Name ||
        Each->getBeginLoc().isMacroID() ||
        !llvm::all_of(Each->arguments(), [](const Expr *Arg) { return Source::isPure(Arg); }))
      return {};
  auto IsSame = [&](int Position) {
    return Text.text(Send->getArg(Position)) == Text.text(Receive->getArg(Position));
  };
  int Comm = Proc->find(HandleKind::Comm), Buffer = Proc->find(Role::Buffer);
  bool IsInPlace = IsSame(Buffer);
  // Joined, the two calls may not share a buffer unless they describe it alike.
  bool BuffersFit = IsInPlace ? IsSame(Proc->find(Role::Count)) && IsSame(Proc->find(Role::Type))
                              : !shareVariable(Send->getArg(Buffer), Receive->getArg(Buffer));
  // A comment between the two would be lost.
  bool HasComment =
      StringRef(Text.text(SourceRange(Send->getEndLoc(), Receive->getBeginLoc()))).contains('/');
  if (!IsSame(Comm) || !BuffersFit || HasComment)
    return {};
  std::vector<std::string> Args;
  for (int Position = 0; Position < Comm; ++Position)
    Args.push_back(Text.text(Send->getArg(Position)));
  for (const Expr *Each :
       llvm::drop_begin(Receive->arguments(), IsInPlace ? Proc->find(Role::Source) : 0))
    Args.push_back(Text.text(Each));
  return Text.replace(
      {Send->getBeginLoc(), Receive->getEndLoc()},
      say("MPI_Sendrecv{0}({1})", IsInPlace ? "_replace" : "", llvm::join(Args, ", ")));
}

std::optional<Insertion> ClangAdvisor::insertGuard(FunctionRef In, NodeRef Before, Refusal Refused,
                                                   llvm::function_ref<bool(NodeRef)> Suits) {
  if (isImported(In, Before))
    return {};
  const auto *Body = dyn_cast_or_null<CompoundStmt>(statementOf(In->Body));
  if (!Body)
    return std::nullopt;
  std::optional<Insertion> AfterRank;
  for (const Stmt *Each : Body->body()) {
    if (Before && !Parsed.Context.getSourceManager().isBeforeInTranslationUnit(
                      Each->getEndLoc(), sourceLocationOf(Before->begin())))
      break;
    std::optional<CallSyntax> Question = CallSyntax::of(Each);
    const Procedure *Proc = Question ? procedureOf(Question->Callee) : nullptr;
    if (!Proc || !Proc->is(Action::Rank, Action::Size) || Question->Args.size() != 2 ||
        !addressedBy(Question->Args[1]) || !Suits(Parsed.node(Question->Node)) ||
        !llvm::all_of(Question->Args, Source::isPure))
      continue;
    std::string Comm = Text.text(Question->Args[0]);
    auto GuardOn = [&](StringRef Size) {
      return say("if ({0} {1} {2}) MPI_Abort({3}, 1);", Size, Refused.IsAbove ? ">" : "<",
                 Refused.Limit, Comm);
    };
    Location At = locationOf(Each->getBeginLoc());
    if (Proc->is(Action::Size))
      return Insertion{At,
                       Text.insertAfter(Each, GuardOn(Text.text(addressedBy(Question->Args[1]))))};
    if (AfterRank)
      continue;
    std::string Size = Text.freshName("process_count", Each->getBeginLoc());
    AfterRank = {
        At, Text.insertAfter(Each, {say("int {0};", Size),
                                    say("MPI_Comm_size({0}, &{1});", Comm, Size), GuardOn(Size)})};
  }
  return AfterRank;
}

} // namespace mpilint
