//===- UnsignedOffset.cpp - Unsigned arithmetic for a signed offset -------===//
//   unsigned back = 16;  MPI_File_seek(f, -back, MPI_SEEK_END);   // 4 GiB ahead
// Unsigned 64-bit arithmetic converts back to the right negative offset, so it
// is a fault only where a test for negative values relies on it.
//===----------------------------------------------------------------------===//
#include "checks/rules/counts/Offsets.h"

using namespace llvm;

namespace mpilint {
namespace {

class UnsignedOffsetRule : public OffsetRule {
public:
  using OffsetRule::OffsetRule;

  void computed(const Query &Flow, const Instruction &Step, const Value &Left, const Value &Right,
                const Value &Result) override {
    if (Step.Does == Op::Binary &&
        (Step.computes(Operator::Less) || Step.computes(Operator::GreaterOrEqual)) &&
        Step.From.Is == Shape::Int && !Step.From.Signed && Right.isNull() &&
        isA(Step.Node, ir::Node::Binary) && !isInInstance(Flow.Now))
      Tests.emplace_back(Left.Amount, Step.Node);
  }

  void entryDone(const Evaluation &Flow) override { Tests.clear(); }

private:
  /// Other instances of a template may be signed.
  static bool isInInstance(const State &Now) {
    FunctionRef Function = Now.top().Runs->Of;
    return Function && Function->IsInstance;
  }
  void checkOffset(const Query &Flow, const MpiCall &Call, int Position) override {
    const Value &Offset = Call[Position];
    for (auto [Tested, Test] : Tests)
      if (Tested.Rest && Tested == Offset.Amount && !Test->Written->IsInMacro)
        warn(Flow, Test->Caret,
             say("{0} is unsigned, so this test cannot catch a negative offset",
                 quoted(Test->Operand)))
            .about(Offset.Risk ? Offset.Risk->At->Caret : Location())
            .note(argumentAt(Call, Position).loc(),
                  say("{0} takes it as a signed {1} here; declare it as one", quoted(Call),
                      typeNameAt(Call, Position)),
                  Language.widen(variableOf(Test->Operand), typeAt(Call, Position)));
    bool MovesBack =
        Call[Role::Whence].Name == Mpi_SEEK_CUR || Call[Role::Whence].Name == Mpi_SEEK_END;
    for (const Hazard *Each = Offset.Risk; Each; Each = Each->Earlier) {
      if ((Each->Is != Hazard::Negated && Each->Is != Hazard::Subtracted) ||
          (Each->In.Bytes != 4 && !isDivided(Offset.Amount, *Each)) ||
          Flow.rangeOf(Each->Exact).Low >= 0)
        continue;
      // A difference that is used as a position is presumably never negative.
      if (Each->Is == Hazard::Subtracted && !MovesBack &&
          (Each->Exact.has(Opaque) ||
           !Flow.refute(Each->Exact, [](ArrayRef<int64_t> V) { return V[0] < 0; })))
        continue;
      // Kept in an int, the wrapped value is negative again.
      if (NodeRef Written = withoutImplicit(argumentAt(Call, Position).Node);
          Written && Written->Of->AsScalar.Bytes == 4 && Written->Of->isSignedInteger())
        continue;
      warn(Flow, Each->At->Caret,
           say("{0} is unsigned, so instead of a negative offset it gives a huge one",
               quoted(Each->At)))
          .about(Call.loc())
          // The difference of two counters that wrap is right as it is.
          .offer(widen(Call, Position, *Each),
                 Each->Is == Hazard::Negated || !Each->Exact.has(Opaque), Each->At->begin(),
                 "make it signed before the subtraction, unless it is meant to wrap")
          .note(argumentAt(Call, Position).loc(),
                say("{0} takes it as a signed {1} here", quoted(Call), typeNameAt(Call, Position)));
      return;
    }
    checkWrapping(Flow, Call, Position, /*Signed=*/false);
  }

  /// Division, unlike the other operations, tells a wrapped value from a negative one.
  static bool isDivided(Term Offset, const Hazard &Step) {
    return Step.Is == Hazard::Negated && llvm::any_of(Offset.parts(), [&](const Part &Each) {
             return Each.Of->Is == Atom::Div && Each.Of->Left == Step.Exact;
           });
  }

  std::vector<std::pair<Term, NodeRef>> Tests;
};

} // namespace

MPILINT_RULE(UnsignedOffset)

} // namespace mpilint
