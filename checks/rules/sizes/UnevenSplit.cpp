//===- UnevenSplit.cpp - A remainder that nobody gets ---------------------===//
//   int each = n / size;  MPI_Scatter(all, each, ...);   // drops n % size
// The quotient must be used as a share: as a count, or times the rank. Any sign
// that the author has thought of the remainder silences the check.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/Rule.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace mpilint {
namespace {

/// A larger constant is a range of values, such as RAND_MAX, and not an amount of work.
constexpr int64_t MostElements = std::numeric_limits<int32_t>::max();

class UnevenSplitRule : public Rule {
public:
  using Rule::Rule;

  void computed(const Query &Flow, const Instruction &Step, const Value &Left, const Value &Right,
                const Value &Result) override {
    if (Step.Does != Op::Binary || Step.From.Is != Shape::Int)
      return;
    const Atom *Made = Result.Amount.atom();
    if (Step.computes(Operator::Divide) && Made && Made->Is == Atom::Div &&
        Right.Amount.marks() == Sized && !Left.Amount.has(Sized | Ranked | Counted))
      Splits.try_emplace(Made, Split{Step.Node, Left.Amount, Right.Amount});
    // What a rank receives, the sender may have made a multiple.
    if (Step.computes(Operator::Divide) && Left.Amount.has(Sized) && Right.Amount.marks() == Sized)
      TakesRemainder = true;
    if (Step.computes(Operator::Remainder) && Right.Amount.has(Sized) &&
        !Left.Amount.has(Ranked | Counted))
      TakesRemainder = true;
    bool Compares = isComparison(Step.Computes);
    if (Term Gap = Flow.terms().subtract(Left.Amount, Right.Amount);
        Compares && Gap.marks() == (Ranked | Sized) &&
        (Step.computes(Operator::Equal) ||
         !(Flow.Now.top().Runs->Regions[Step.Region].Involves & Messages)))
      SinglesOutLast = true;
    for (auto &[Quotient, Each] : Splits)
      for (auto [One, Other] :
           {std::pair(Left.Amount, Right.Amount), {Right.Amount, Left.Amount}}) {
        if (!mentions(One, Quotient))
          continue;
        // What is left of the total, or a share made larger.
        Each.IsHandled |= (Step.computes(Operator::Subtract) || Compares) &&
                          Flow.terms().subtract(Other, Each.Total).isConstant() && Other != 0 &&
                          (Each.Total.Rest || std::abs(Other.Constant - Each.Total.Constant) <= 1);
        Each.IsHandled |= Step.computes(Operator::Add) && One == Quotient->term() &&
                          !mentions(Other, Quotient) && isAssignedOrReturned(Step);
        // A total that is rounded down, and kept, is a total without a remainder.
        Each.IsHandled |= Step.computes(Operator::Multiply) && One == Quotient->term() &&
                          Other == Each.Parts && isAssignedOrReturned(Step);
        // A library function that only finds a start may leave the rest to another.
        if (Step.computes(Operator::Multiply) && One == Quotient->term() && Other.has(Ranked) &&
            !Other.has(Opaque) && Each.Total.constant() < MostElements &&
            (Flow.isWholeProgram() || !Flow.Now.top().Runs->Loops.empty() ||
             isInConstructor(Flow.Now)))
          use(Flow, Each, Step.Node->begin(), "each rank's part starts at a multiple of it");
      }
  }

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    for (const Transfer &Side : Call.Proc->Transfers)
      for (auto &[Quotient, Each] : Splits)
        if (Term Count = Call[Side.Count].Amount;
            Call.Proc->is(Action::Scatter, Action::Gather, Action::Allgather) &&
            Count.Constant == 0 && Count.parts().size() == 1 && mentions(Count, Quotient))
          use(Flow, Each, Call.loc(),
              say("{0} moves that many elements for each process", quoted(Call)));
  }

  void entryDone(const Evaluation &Flow) override {
    for (const auto &[Quotient, Each] : Splits)
      if (Each.Example && !Each.IsHandled && !TakesRemainder && !SinglesOutLast &&
          !Flow.exhausted())
        warn(Each.Node->Caret,
             say("{0} drops a remainder that no rank handles{1}", quoted(Each.Node),
                 Each.Example->Values[0]
                     ? say(": {0} left over with {1}",
                           counted(*Each.Example->Values[0] % *Each.Example->Values[1], "element"),
                           counted(Each.Example->Processes, "process"))
                     : ", whenever the process count does not divide the total"))
            .because(Each.Total.constant().value_or(0))
            .note(Each.UsedAt, Each.Use + "; give the remainder to some ranks, or refuse counts "
                                          "that do not divide the total");
    Splits.clear();
    TakesRemainder = SinglesOutLast = false;
  }

private:
  struct Split {
    NodeRef Node;
    Term Total, Parts;
    bool IsHandled = false;
    std::optional<Witness> Example;
    Location UsedAt;
    std::string Use;
  };

  /// False for `share + 2` as the length of an allocation with ghost cells, say.
  static bool isAssignedOrReturned(const Instruction &Step) {
    return Step.IsUsedAtOnce &&
           is_contained({ResultUse::Kept, ResultUse::Converted, ResultUse::Widened}, Step.Use);
  }

  static bool isInConstructor(const State &Now) {
    FunctionRef Function = Now.top().Runs->Of;
    return Function && Function->Is == ir::Function::Constructor;
  }

  static bool isArgument(const Evaluation &Flow, Term Total) {
    return llvm::is_contained(Flow.arguments(), Value::number(Total));
  }

  void use(const Query &Flow, Split &Of, Location At, std::string Use) {
    // A total that we have lost track of may have been rounded.
    if (Of.Example ||
        (!Flow.isWholeProgram() && !Of.Total.isConstant() && !isArgument(Flow, Of.Total) &&
         (!Of.Total.has(Measured) || Of.Total.has(Forgotten))))
      return;
    if (Of.Total.isConstant())
      Of.Example = Flow.refute({Of.Total, Of.Parts},
                               [](ArrayRef<int64_t> V) { return V[1] > 0 && V[0] % V[1] != 0; });
    else if (Of.Total.atom())
      Of.Example = Flow.refute({Of.Total, Of.Parts}, [](ArrayRef<int64_t> V) { return V[1] > 1; });
    Of.UsedAt = At;
    Of.Use = std::move(Use);
  }

  llvm::MapVector<const Atom *, Split> Splits;
  bool TakesRemainder = false, SinglesOutLast = false;
};

} // namespace

MPILINT_RULE(UnevenSplit)

} // namespace mpilint
