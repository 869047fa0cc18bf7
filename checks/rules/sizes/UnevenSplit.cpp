//===- UnevenSplit.cpp - A remainder that nobody gets ---------------------===//
//   int each = n / size;  MPI_Scatter(all, each, ...);   // drops n % size
// The quotient must be used as a share: as a count, or times the rank. Any sign
// that the author has thought of the remainder silences the check.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/Rule.h"

using namespace clang;

namespace mpilint {
namespace {

/// A larger constant is a range of values, such as RAND_MAX, and not an amount of work.
constexpr int64_t MostElements = std::numeric_limits<int32_t>::max();

class UnevenSplitRule : public Rule {
public:
  using Rule::Rule;

  void computed(Evaluator &Flow, const State &Now, const Instruction &Step, const Value &Left,
                const Value &Right, const Value &Result) override {
    if (Step.Does != Op::Binary || Step.From.Is != Shape::Int)
      return;
    const Atom *Made = Result.Amount.atom();
    if (Step.Imm == BO_Div && Made && Made->Is == Atom::Div && Right.Amount.marks() == Sized &&
        !Left.Amount.has(Sized | Ranked | Counted))
      Splits.try_emplace(Made, Split{cast<Expr>(Step.Node), Left.Amount, Right.Amount});
    // What a rank receives, the sender may have made a multiple.
    if (Step.Imm == BO_Div && Left.Amount.has(Sized) && Right.Amount.marks() == Sized)
      TakesRemainder = true;
    if (Step.Imm == BO_Rem && Right.Amount.has(Sized) && !Left.Amount.has(Ranked | Counted))
      TakesRemainder = true;
    bool Compares = BinaryOperator::isComparisonOp(static_cast<BinaryOperatorKind>(Step.Imm));
    if (Term Gap = Flow.Pool.subtract(Left.Amount, Right.Amount);
        Compares && Gap.marks() == (Ranked | Sized) &&
        (Step.Imm == BO_EQ || !(Now.top().Runs->Regions[Step.Region].Involves & Messages)))
      SinglesOutLast = true;
    for (auto &[Quotient, Each] : Splits)
      for (auto [One, Other] :
           {std::pair(Left.Amount, Right.Amount), {Right.Amount, Left.Amount}}) {
        if (!mentions(One, Quotient))
          continue;
        // What is left of the total, or a share made larger.
        Each.IsHandled |= (Step.Imm == BO_Sub || Compares) &&
                          Flow.Pool.subtract(Other, Each.Total).isConstant() && Other != 0 &&
                          (Each.Total.Rest || std::abs(Other.Constant - Each.Total.Constant) <= 1);
        Each.IsHandled |= Step.Imm == BO_Add && One == Quotient->term() &&
                          !mentions(Other, Quotient) && isAssignedOrReturned(Now, Step);
        // A total that is rounded down, and kept, is a total without a remainder.
        Each.IsHandled |= Step.Imm == BO_Mul && One == Quotient->term() && Other == Each.Parts &&
                          isAssignedOrReturned(Now, Step);
        // A library function that only finds a start may leave the rest to another.
        if (Step.Imm == BO_Mul && One == Quotient->term() && Other.has(Ranked) &&
            !Other.has(Opaque) && Each.Total.constant() < MostElements &&
            (Flow.isWholeProgram() || !Now.top().Runs->Loops.empty() ||
             isa<CXXConstructorDecl>(Now.top().Runs->Function)))
          use(Flow, Now, Each, Step.Node->getBeginLoc(),
              "each rank's part starts at a multiple of it");
      }
  }

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    for (const Transfer &Side : Call.Proc->Transfers)
      for (auto &[Quotient, Each] : Splits)
        if (Term Count = Call[Side.Count].Amount;
            Call.Proc->is(Action::Scatter, Action::Gather, Action::Allgather) &&
            Count.Constant == 0 && Count.parts().size() == 1 && mentions(Count, Quotient))
          use(Flow, Now, Each, Call.loc(),
              say("{0} moves that many elements for each process", quoted(Call)));
  }

  void entryDone(Evaluator &Flow) override {
    for (const auto &[Quotient, Each] : Splits)
      if (Each.Example && !Each.IsHandled && !TakesRemainder && !SinglesOutLast &&
          !Flow.exhausted())
        warn(Each.Node->getExprLoc(),
             say("{0} drops a remainder that no rank handles{1}", Text.quote(Each.Node),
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
    const Expr *Node = nullptr;
    Term Total, Parts;
    bool IsHandled = false;
    std::optional<Witness> Example;
    SourceLocation UsedAt;
    std::string Use;
  };

  /// False for `share + 2` as the length of an allocation with ghost cells, say.
  static bool isAssignedOrReturned(const State &Now, const Instruction &Step) {
    const Instruction &Next = Now.top().Runs->Body[Now.top().Pc + 1];
    return (Next.Does == Op::Move || Next.Does == Op::Store || Next.Does == Op::Convert) &&
           (Next.A == Step.Dst || Next.B == Step.Dst);
  }

  static bool isArgument(const Evaluator &Flow, Term Total) {
    return llvm::is_contained(Flow.Arguments, Value::number(Total));
  }

  void use(Evaluator &Flow, const State &Now, Split &Of, SourceLocation At, std::string Use) {
    // A total that we have lost track of may have been rounded.
    if (Of.Example ||
        (!Flow.isWholeProgram() && !Of.Total.isConstant() && !isArgument(Flow, Of.Total) &&
         (!Of.Total.has(Measured) || Of.Total.has(Forgotten))))
      return;
    if (Of.Total.isConstant())
      Of.Example = refute(Flow, Now, {Of.Total, Of.Parts},
                          [](ArrayRef<int64_t> V) { return V[1] > 0 && V[0] % V[1] != 0; });
    else if (Of.Total.atom())
      Of.Example =
          refute(Flow, Now, {Of.Total, Of.Parts}, [](ArrayRef<int64_t> V) { return V[1] > 1; });
    Of.UsedAt = At;
    Of.Use = std::move(Use);
  }

  llvm::MapVector<const Atom *, Split> Splits;
  bool TakesRemainder = false, SinglesOutLast = false;
};

} // namespace

MPILINT_RULE(UnevenSplit)

} // namespace mpilint
