//===- Usage.cpp - Describing how a function uses its variables -----------===//
// Every function that is handed a pointer or a handle is described, so this walks
// its body once, where each matcher would walk it anew.
//===----------------------------------------------------------------------===//
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/Unit.h"
#include "checks/frontend/clang/fixes/Source.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace mpilint {
namespace {

/// The `a[0]` of a call's first argument, if that is `&a[0]` or the like.
const ArraySubscriptExpr *fixedElementOf(const CallExpr &Call) {
  const auto *Unary =
      Call.getNumArgs() > 0 ? dyn_cast<UnaryOperator>(Call.getArg(0)->IgnoreParenCasts()) : nullptr;
  const auto *Element =
      Unary ? dyn_cast<ArraySubscriptExpr>(Unary->getSubExpr()->IgnoreParens()) : nullptr;
  return Element && isa<IntegerLiteral>(Element->getIdx()->IgnoreImpCasts()) ? Element : nullptr;
}

bool isOnlyMention(const ArraySubscriptExpr &Element, const ForStmt &Loop) {
  const Expr *Array = Element.getBase()->IgnoreParenImpCasts();
  bool HasOther = false;
  forEachStatement(&Loop, [&](const Stmt &Node) {
    HasOther |= isa<DeclRefExpr>(Node) && &Node != Array && namedBy(Node) == declarationOf(Array);
  });
  return !HasOther;
}

class UsageFinder {
public:
  UsageFinder(ClangUnit &Unit, const FunctionDecl &Definition, ir::Usage &Into)
      : Unit(Unit), Definition(Definition), Into(Into) {}

  void run() {
    forEachStatement(Definition, [&](const Stmt &Node) { visit(Node); });
    for (auto [Param, Count] : OtherUses)
      if (Count != 0)
        Into.UsedOtherwise.push_back(Unit.variable(Param));
    Into.Reassigned.assign(Reassigned.begin(), Reassigned.end());
    Into.RunningTotals.assign(RunningTotals.begin(), RunningTotals.end());
    if (const auto *Body = dyn_cast<CompoundStmt>(Definition.getBody());
        Body && !Body->body_empty())
      describeEnd(*Body);
  }

private:
  void visit(const Stmt &Node) {
    if (const ParmVarDecl *Param = ownParameter(namedBy(Node)))
      ++OtherUses[Param];
    else if (const auto *Call = dyn_cast<CallExpr>(&Node); Call && !isa<CXXOperatorCallExpr>(Call))
      noteHandovers(*Call);
    else if (const auto *Binary = dyn_cast<BinaryOperator>(&Node);
             Binary && Binary->isAssignmentOp())
      noteAssignment(*Binary);
    else if (const auto *Unary = dyn_cast<UnaryOperator>(&Node);
             Unary && Unary->isIncrementDecrementOp())
      noteChange(declarationOf(Unary->getSubExpr()));
    else if (isa<ForStmt, WhileStmt, CXXForRangeStmt>(Node))
      noteLoop(Node);
  }

  const ParmVarDecl *ownParameter(const ValueDecl *Named) const {
    const auto *Param = dyn_cast_or_null<ParmVarDecl>(Named);
    return Param && llvm::is_contained(Definition.parameters(), Param) ? Param : nullptr;
  }

  void noteHandovers(const CallExpr &Call) {
    for (unsigned Position = 0; Position < Call.getNumArgs(); ++Position)
      if (const ParmVarDecl *Param = ownParameter(declarationOf(Call.getArg(Position)))) {
        --OtherUses[Param];
        Into.Handovers.push_back(
            {Unit.variable(Param), Unit.function(Call.getDirectCallee()), Position});
      }
  }

  void noteChange(const ValueDecl *Changed) {
    if (const auto *Variable = dyn_cast_or_null<VarDecl>(Changed);
        Variable && Variable->isLocalVarDeclOrParm())
      Reassigned.insert(Unit.variable(Variable));
  }

  void noteAssignment(const BinaryOperator &Assignment) {
    const ValueDecl *Target = declarationOf(Assignment.getLHS());
    if (!Target)
      return;
    noteChange(Target);
    const auto *Variable = dyn_cast<VarDecl>(Target);
    if (Assignment.getOpcode() == BO_AddAssign && Variable &&
        Variable->getParentFunctionOrMethod() == &Definition &&
        !Assignment.isInstantiationDependent() && !isEvaluatable(Unit.Context, Assignment.getRHS()))
      RunningTotals.insert(Unit.variable(Variable));
    if (!integerPlace(Assignment.getLHS()))
      return;
    if (VariableRef From = Unit.variable(declarationOf(Assignment.getRHS()));
        From && Assignment.getOpcode() == BO_Assign)
      Into.Copies.push_back({From, Unit.variable(Target)});
    if (isa<FieldDecl>(Target))
      Into.Amounts.push_back({Unit.variable(Target), mayBeLarge(Assignment)});
  }

  bool mayBeLarge(const BinaryOperator &Assignment) const {
    const Expr *Amount = Assignment.getRHS()->IgnoreParenImpCasts();
    if (Repeated.contains(&Assignment) && !isa<CallExpr>(Amount))
      return true;
    const auto *Length = dyn_cast<CXXMemberCallExpr>(Amount);
    return Unit.shapeOf(Amount->getType()).Bytes > IntShape.Bytes &&
           !Amount->isInstantiationDependent() && !isEvaluatable(Unit.Context, Amount) &&
           !(Length && standardClassName(Length->getRecordDecl()) == "basic_string");
  }

  void noteLoop(const Stmt &Loop) {
    if (!Repeated.contains(&Loop))
      forEachStatement(&Loop, [&](const Stmt &Node) {
        if (isa<BinaryOperator, ForStmt, WhileStmt, CXXForRangeStmt>(Node))
          Repeated.insert(&Node);
      });
    if (const auto *For = dyn_cast<ForStmt>(&Loop))
      noteRepeatedCalls(*For);
  }

  void noteRepeatedCalls(const ForStmt &Loop) {
    SmallVector<const CallExpr *> Calls;
    forEachStatement(Loop.getBody(), [&](const Stmt &Node) {
      if (const auto *Call = dyn_cast<CallExpr>(&Node))
        Calls.push_back(Call);
    });
    if (llvm::none_of(Calls, [](const CallExpr *Each) { return fixedElementOf(*Each); }))
      return;
    ir::Usage::Repetition &Made = Into.Repetitions.emplace_back();
    for (const CallExpr *Each : Calls) {
      const ArraySubscriptExpr *Element = fixedElementOf(*Each);
      Made.Calls.push_back({Unit.function(Each->getDirectCallee()), Each->getNumArgs() > 0,
                            Unit.node(Element), Element && isOnlyMention(*Element, Loop)});
    }
  }

  void describeEnd(const CompoundStmt &Body) {
    Into.IsOneStatement = Body.size() == 1;
    const auto *Return = dyn_cast<ReturnStmt>(Body.body_back());
    const Expr *Result = Return ? Return->getRetValue() : nullptr;
    Expr::EvalResult Known;
    Into.FinallyReturnsOne = Result && !Result->isValueDependent() &&
                             Result->EvaluateAsInt(Known, Unit.Context) && Known.Val.getInt() == 1;
    auto Last = llvm::find_if(llvm::reverse(Body.body()),
                              [](const Stmt *Each) { return !isa<ReturnStmt, NullStmt>(Each); });
    if (Last == Body.body_rend() || isa<IfStmt, ForStmt, WhileStmt, SwitchStmt>(*Last))
      return;
    forEachStatement(*Last, [&](const Stmt &Node) {
      if (const auto *Call = dyn_cast<CallExpr>(&Node))
        Into.FinalCallees.push_back(Unit.function(Call->getDirectCallee()));
      Into.FinallyThrows |= isa<CXXThrowExpr>(Node);
    });
  }

  ClangUnit &Unit;
  const FunctionDecl &Definition;
  ir::Usage &Into;
  llvm::MapVector<const ParmVarDecl *, int> OtherUses; ///< Mentions, less handovers.
  llvm::SetVector<VariableRef> Reassigned, RunningTotals;
  llvm::DenseSet<const Stmt *> Repeated; ///< The operators and loops in the loops seen so far.
};

} // namespace

void ClangUnit::describe(const void *Origin, ir::Usage &Into) {
  UsageFinder(*this, *static_cast<const FunctionDecl *>(Origin), Into).run();
}

} // namespace mpilint
