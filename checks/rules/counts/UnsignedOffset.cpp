//===- UnsignedOffset.cpp - Unsigned arithmetic for a signed offset -------===//
//   unsigned back = 16;  MPI_File_seek(f, -back, MPI_SEEK_END);   // 4 GiB ahead
// Unsigned 64-bit arithmetic converts back to the right negative offset, so it
// is a fault only where a test for negative values relies on it.
//===----------------------------------------------------------------------===//
#include "checks/rules/counts/Offsets.h"

using namespace clang;

namespace mpilint {
namespace {

class UnsignedOffsetRule : public OffsetRule {
public:
  using OffsetRule::OffsetRule;

  void computed(Evaluator &Flow, const State &Now, const Instruction &Step, const Value &Left,
                const Value &Right, const Value &Result) override {
    if (Step.Does == Op::Binary && (Step.Imm == BO_LT || Step.Imm == BO_GE) &&
        Step.From.Is == Shape::Int && !Step.From.Signed && Right.isNull())
      if (const auto *Test = dyn_cast<BinaryOperator>(Step.Node);
          Test && !Now.top().Runs->Function->isTemplateInstantiation() &&
          !Test->getOperatorLoc().isMacroID())
        Tests.emplace_back(Left.Amount, Test);
  }

  void entryDone(Evaluator &Flow) override { Tests.clear(); }

private:
  void checkOffset(Evaluator &Flow, const State &Now, const MpiCall &Call, int Position) override {
    const Value &Offset = Call[Position];
    for (auto [Tested, Test] : Tests)
      if (Tested.Rest && Tested == Offset.Amount)
        warn(Flow, Now, Test->getOperatorLoc(),
             say("{0} is unsigned, so this test cannot catch a negative offset",
                 Text.quote(Test->getLHS())))
            .about(Offset.Risk ? Offset.Risk->At->getExprLoc() : SourceLocation())
            .note(argumentAt(Call, Position).loc(),
                  say("{0} takes it as a signed {1} here; declare it as one", quoted(Call),
                      typeAt(Call, Position)),
                  Text.retype(declarationOf(Test->getLHS()), typeAt(Call, Position)));
    bool MovesBack =
        Call[Role::Whence].Name == Mpi_SEEK_CUR || Call[Role::Whence].Name == Mpi_SEEK_END;
    for (const Hazard *Each = Offset.Risk; Each; Each = Each->Earlier) {
      if ((Each->Is != Hazard::Negated && Each->Is != Hazard::Subtracted) ||
          (Each->In.Bytes != 4 && !isDivided(Offset.Amount, *Each)) ||
          Flow.rangeOf(Now, Each->Exact).Low >= 0)
        continue;
      // A difference that is used as a position is presumably never negative.
      if (Each->Is == Hazard::Subtracted && !MovesBack &&
          (Each->Exact.has(Opaque) ||
           !refute(Flow, Now, Each->Exact, [](ArrayRef<int64_t> V) { return V[0] < 0; })))
        continue;
      // Kept in an int, the wrapped value is negative again.
      if (const Expr *Written = argumentAt(Call, Position).Node;
          Written && Unit.shapeOf(Written->IgnoreParenImpCasts()->getType()).Bytes == 4 &&
          Written->IgnoreParenImpCasts()->getType()->isSignedIntegerType())
        continue;
      warn(Flow, Now, Each->At->getExprLoc(),
           say("{0} is unsigned, so instead of a negative offset it gives a huge one",
               Text.quote(Each->At)))
          .about(Call.loc())
          // The difference of two counters that wrap is right as it is.
          .offer(widen(Call, Position, *Each),
                 Each->Is == Hazard::Negated || !Each->Exact.has(Opaque), Each->At->getBeginLoc(),
                 "make it signed before the subtraction, unless it is meant to wrap")
          .note(argumentAt(Call, Position).loc(),
                say("{0} takes it as a signed {1} here", quoted(Call), typeAt(Call, Position)));
      return;
    }
    checkWrapping(Flow, Now, Call, Position, /*Signed=*/false);
  }

  /// Division, unlike the other operations, tells a wrapped value from a negative one.
  static bool isDivided(Term Offset, const Hazard &Step) {
    return Step.Is == Hazard::Negated && llvm::any_of(Offset.parts(), [&](const Part &Each) {
             return Each.Of->Is == Atom::Div && Each.Of->Left == Step.Exact;
           });
  }

  std::vector<std::pair<Term, const BinaryOperator *>> Tests;
};

} // namespace

MPILINT_RULE(UnsignedOffset)

} // namespace mpilint
