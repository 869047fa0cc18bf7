#include "checks/rules/counts/Offsets.h"

using namespace clang;

namespace mpilint {

void OffsetRule::mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) {
  for (auto [Position, Param] : llvm::enumerate(Call.Proc->Params))
    if (!Flow.Replaying && Param.Passed == Parameter::In && !Param.IsArray &&
        llvm::is_contained({Role::Offset, Role::TargetDisp, Role::BytePlace, Role::ByteStride},
                           Param.Plays))
      checkOffset(Flow, Now, Call, static_cast<int>(Position));
}

StringRef OffsetRule::typeAt(const MpiCall &Call, int Position) {
  return Call.Proc->Params[Position].Plays == Role::Offset ? "MPI_Offset" : "MPI_Aint";
}

static bool isStoredIn(const Expr *Part, const VarDecl &Local) {
  bool Found = isWithin(Part, Local.getInit());
  if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Local.getParentFunctionOrMethod()))
    forEachStatement(*Function, [&](const Stmt &Node) {
      const auto *Assignment = dyn_cast<BinaryOperator>(&Node);
      Found |= Assignment && Assignment->isAssignmentOp() &&
               declarationOf(Assignment->getLHS()) == &Local &&
               isWithin(Part, Assignment->getRHS());
    });
  return Found;
}

Fix OffsetRule::widen(const MpiCall &Call, int Position, const Hazard &Step) const {
  const Expr *First = Step.At;
  if (const auto *Negation = dyn_cast<UnaryOperator>(First))
    First = Negation->getOpcode() == UO_Minus ? Negation->getSubExpr() : nullptr;
  // A comparison gives an int whatever it compares, so the cast goes around it.
  while (const auto *Binary =
             dyn_cast_or_null<BinaryOperator>(First ? First->IgnoreParenImpCasts() : nullptr)) {
    if (!Binary->isAssignmentOp() && !Binary->isAdditiveOp() && Binary->getOpcode() != BO_Mul &&
        Binary->getOpcode() != BO_Shl)
      break;
    First = Binary->isAssignmentOp() ? nullptr : Binary->getLHS();
  }
  // Further away, the result may pass through other 32-bit places, or serve other purposes.
  const auto *Holder = dyn_cast_or_null<VarDecl>(declarationOf(Call.node(Position)));
  bool InHolder = Holder && Holder->isLocalVarDecl() && isStoredIn(Step.At, *Holder);
  if (!First || (!InHolder && !isWithin(Step.At, Call.node(Position))))
    return {};
  Fix Cast = Text.castTo(First->IgnoreParenImpCasts(), typeAt(Call, Position));
  // A 32-bit variable on the way would narrow it again.
  return InHolder && Unit.shapeOf(Holder->getType()).Bytes < 8
             ? Source::combine({Cast, Text.retype(Holder, typeAt(Call, Position))})
             : Cast;
}

/// A share of a total, times the number of the share, stays within the total.
static bool isStartOfShare(const Part &Each) {
  const Atom &Product = *Each.Of;
  if (Each.Factor != 1 || Product.Is != Atom::Product)
    return false;
  return Product.Left.atom()->Is == Atom::Div || Product.Right.atom()->Is == Atom::Div;
}

void OffsetRule::checkWrapping(Evaluator &Flow, const State &Now, const MpiCall &Call, int Position,
                               bool Signed) {
  const Hazard *First = nullptr;
  std::optional<Witness> Example;
  for (const Hazard *Each = Call[Position].Risk; Each; Each = Each->Earlier) {
    int64_t Limit = Each->In.range().High;
    if (Each->Is != Hazard::Overflows || Each->In.Signed != Signed ||
        !Flow.mayExceed(Now, Each->Exact, Limit))
      continue;

    if (Each->Exact.Rest && llvm::all_of(Each->Exact.parts(), isStartOfShare))
      continue;
    std::optional<Witness> Shown =
        Each->Exact.has(Opaque)
            ? std::nullopt
            : refute(Flow, Now, Each->Exact, [&](ArrayRef<int64_t> V) { return V[0] > Limit; });
    // Files are large; windows and datatypes, for all we know, are not.
    if (Shown || (Each->Exact.has(Opaque) && Call.Proc->Params[Position].Plays == Role::Offset)) {
      First = Each;
      Example = Shown;
    }
  }
  if (First)
    warn(Flow, Now, First->At->getExprLoc(),
         say("the offset {0} is computed in {1}, which {2}{3}", Text.quote(First->At),
             Text.quote(First->At->getType()), Signed ? "overflows at 2^31" : "wraps at 2^32",
             Example ? atCount(*Example) : ""))
        .pedanticIf(Example && needsHugeRun(*Example))
        .fix(widen(Call, Position, *First))
        .note(argumentAt(Call, Position).loc(),
              say("{0} takes it as an {1} here; widen an operand before the arithmetic",
                  quoted(Call), typeAt(Call, Position)));
}

} // namespace mpilint
