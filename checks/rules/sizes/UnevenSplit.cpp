//===- UnevenSplit.cpp - A remainder that nobody gets ---------------------===//
//   int each = n / size;  MPI_Scatter(all, each, ...);   // drops n % size
// Replay shows what the shares cover (replay/Shares.h). Where it does not, the
// quotient must be used as a share, as a count or times the rank, and the check is
// silent if the rest of that total may be handled anywhere.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/Rule.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace mpilint {
namespace {

/// A larger constant is a range of values, such as RAND_MAX, and not an amount of work.
constexpr int64_t MostElements = std::numeric_limits<int32_t>::max();

constexpr const char *Remedy =
    "; give the remainder to some ranks, or refuse counts that do not divide the total";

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
      if (auto [New, IsNew] = Splits.try_emplace(Made, Split{Step.Node, Left.Amount, Right.Amount});
          IsNew && isOnlyAssignment(*Flow.Now.top().Runs, Step)) {
        New->second.Variable = Step.KeptIn;
        New->second.IfShared = exampleFor(Flow, New->second);
      }
    // What a rank receives, the sender may have made a multiple.
    if (Step.computes(Operator::Divide) && Left.Amount.has(Sized) && Right.Amount.marks() == Sized)
      TakesRemainder = true;
    if (Step.computes(Operator::Remainder) && Right.Amount.has(Sized) &&
        !Left.Amount.has(Ranked | Counted))
      Dividends.push_back(Left.Amount);
    bool Compares = isComparison(Step.Computes);
    if (Term Gap = Flow.terms().subtract(Left.Amount, Right.Amount);
        Compares && Gap.marks() == (Ranked | Sized) &&
        (Step.computes(Operator::Equal) ||
         !(Flow.Now.top().Runs->Regions[Step.Region].Involves & Messages)) &&
        !onlyReports(*Flow.Now.top().Runs, Step))
      SinglesOutLast = true;
    for (auto &[Quotient, Each] : Splits)
      for (auto [One, Other] :
           {std::pair(Left.Amount, Right.Amount), {Right.Amount, Left.Amount}}) {
        if (!mentions(One, Quotient))
          continue;
        // Within one item of a rank's share, the total bounds something else.
        const bool IsInItem = Compares && One.has(Ranked) && Flow.Now.top().Trips.size() > 1 &&
                              Flow.Now.top().region().Is == Region::Loop && Each.BoundsLoop;
        Each.BoundsLoop |=
            Compares && One == Quotient->term() && Flow.Now.top().region().Is == Region::Loop;
        // What is left of the total, or a share made larger by other than ghost cells.
        Each.IsHandled |= (Step.computes(Operator::Subtract) || Compares) && !IsInItem &&
                          Flow.terms().subtract(Other, Each.Total).isConstant() && Other != 0 &&
                          (Each.Total.Rest || std::abs(Other.Constant - Each.Total.Constant) <= 1);
        Each.IsHandled |= Step.computes(Operator::Add) && One == Quotient->term() &&
                          !mentions(Other, Quotient) && Step.IsKept &&
                          !(Other.isConstant() && Other.Constant > 1 && Other.Constant % 2 == 0);
        // A total that is rounded down, and kept, is a total without a remainder.
        Each.IsHandled |= Step.computes(Operator::Multiply) && One == Quotient->term() &&
                          Other == Each.Parts && Step.IsKept;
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
    // The root's share reaches the others as an unknown.
    for (Split &Each : make_second_range(Splits)) {
      if (!Each.Variable || Call.Proc->Transfers.empty())
        continue;
      const Transfer &Side = Call.Proc->Transfers.front();
      Each.IsBroadcast |= Call.Proc->is(Action::Bcast) &&
                          variableOf(addressedBy(Call.node(Side.Buffer))) == Each.Variable;
      if (Each.IsBroadcast && !Each.Example && Call.Proc->is(Action::Scatter) &&
          variableOf(Call.node(Side.Count)) == Each.Variable) {
        Each.Example = Each.IfShared;
        Each.UsedAt = Call.loc();
        Each.Use = say("{0} moves that many elements for each process", quoted(Call));
      }
    }
  }

  void shareFault(const ShareFault &Found) override {
    const std::string Run = counted(Found.Processes, "process");
    if (Found.Is == ShareFault::PastTheEnd)
      return reportOverrun(Found);
    const NodeRef Division = Found.Of.Division;
    if (Found.Is == ShareFault::Covered) {
      if (Report *Guess = Unconfirmed.lookup(Division))
        Guess->IsVoid = true;
      return;
    }
    if (Found.Is == ShareFault::Overlapping) {
      warn(Division->Caret,
           say("with {0}, the shares from {1} overlap: item {2} of {3} goes to two ranks, and "
               "another to none",
               Run, quoted(Division), Found.Item, Found.Of.Total))
          .because("overlap")
          .strikes(Harm::LosesWork, Found.Processes)
          .note(Found.At, "the shares are used here; each must start where the one before it ends");
      return;
    }
    warn(Division->Caret, say("{0} drops a remainder that no rank handles: {1} left over with {2}",
                              quoted(Division), counted(Found.Of.rest(), "element"), Run))
        .because(Found.Of.Total)
        .strikes(Harm::LosesWork, Found.Processes)
        .note(Found.At, say("the shares here cover {0} of {1}{2}", Found.Of.Total - Found.Of.rest(),
                            Found.Of.Total, Remedy))
        .IsLastResort = true;
  }

  void entryDone(const Evaluation &Flow) override {
    for (const auto &[Quotient, Each] : Splits)
      if (Each.Example && !Each.IsHandled && !TakesRemainder && !SinglesOutLast &&
          none_of(Dividends,
                  [&, &Each = Each](Term Other) { return mayBeRelated(Other, Each.Total); }) &&
          !Flow.exhausted()) {
        Report &Found =
            warn(Each.Node->Caret,
                 say("{0} drops a remainder that no rank handles{1}", quoted(Each.Node),
                     Each.Example->Values[0]
                         ? say(": {0} left over with {1}",
                               counted(*Each.Example->Values[0] % *Each.Example->Values[1],
                                       "element"),
                               counted(Each.Example->Processes, "process"))
                         : ", whenever the process count does not divide the total"))
                .because(Each.Total.constant().value_or(0))
                .strikes(Harm::LosesWork, *Each.Example)
                .note(Each.UsedAt, Each.Use + Remedy);
        Found.When.NeedsCertainInput = !Each.Total.isConstant();
        Unconfirmed[Each.Node] = &Found;
      }
    Splits.clear();
    Dividends.clear();
    TooShortAnyway.clear();

    TakesRemainder = SinglesOutLast = false;
  }

private:
  struct Split {
    NodeRef Node;
    Term Total, Parts;
    bool IsHandled = false, BoundsLoop = false, IsBroadcast = false;
    VariableRef Variable; ///< That holds the share, and is assigned nothing else but a constant.
    std::optional<Witness> Example, IfShared;
    Location UsedAt;
    std::string Use;
  };

  void reportOverrun(const ShareFault &Found) {
    // What fails with one process too is not the split's doing.
    if (Found.Processes == 1)
      TooShortAnyway.insert(Found.Access);
    if (TooShortAnyway.contains(Found.Access))
      return;
    Report &Warning =
        warn(Found.Access->begin(),
             say("with {0}, {1} reaches index {2} on rank {3}, but its array has only {4}",
                 counted(Found.Processes, "process"), quoted(Found.Access),
                 Found.Item + Language.words().FirstIndex, Found.Rank,
                 counted(Found.Length, "element")))
            .because("past the end")
            .strikes(Harm::Overruns, Found.Processes)
            .note(Found.At, "this loop runs over the rank's share")
            .about(Found.At)
            .about(originOf(Found.Array));
    noteOrigin(Warning, Found.Array);
    Warning.IsLastResort = true;
  }

  static bool isOnlyAssignment(const LinkedCode &Runs, const Instruction &Step) {
    return Step.KeptIn && !Step.KeptIn->lasts() &&
           none_of(Runs.Body, [&](const Instruction &Other) {
             return Other.KeptIn == Step.KeptIn && &Other != &Step && Other.Does != Op::Constant &&
                    Other.Does != Op::Convert;
           });
  }

  /// Whether a test leads to nothing but calls of the system's libraries, such as printf.
  static bool onlyReports(const LinkedCode &Runs, const Instruction &Test) {
    const Region &Around = Runs.Regions[Test.Region];
    return Test.Use == ResultUse::Tested && Around.Is == Region::If &&
           none_of(ArrayRef(Runs.Body).slice(Around.Begin, Around.End - Around.Begin),
                   [&](const Instruction &Step) {
                     const FunctionRef Callee =
                         Step.Does == Op::Call ? Runs.Calls[Step.Imm].Callee : nullptr;
                     if (Step.Does == Op::Call)
                       return libraryKindOf(Callee) != LibraryKind::Prints;
                     return (Step.Does == Op::Move && Step.Place) ||
                            is_contained({Op::Store, Op::Copy, Op::LoopEnter, Op::Jump, Op::Return},
                                         Step.Does);
                   });
  }

  /// Whether the remainder of one number says something about that of the other.
  static bool mayBeRelated(Term A, Term B) {
    if (A.isConstant() && B.isConstant())
      return A != 0 && B != 0 && (A.Constant % B.Constant == 0 || B.Constant % A.Constant == 0);
    // An input may have a default, and a value that was lost may be the other.
    return true;
  }

  static bool isInConstructor(const State &Now) {
    FunctionRef Function = Now.top().Runs->Of;
    return Function && Function->Is == ir::Function::Constructor;
  }

  static bool isArgument(const Evaluation &Flow, Term Total) {
    return llvm::is_contained(Flow.arguments(), Value::number(Total));
  }

  static std::optional<Witness> exampleFor(const Query &Flow, const Split &Of) {
    // A total that we have lost track of may have been rounded.
    if (!Flow.isWholeProgram() && !Of.Total.isConstant() && !isArgument(Flow, Of.Total) &&
        (!Of.Total.has(Measured) || Of.Total.has(Forgotten)))
      return std::nullopt;
    if (Of.Total.isConstant())
      return Flow.refute({Of.Total, Of.Parts},
                         [](ArrayRef<int64_t> V) { return V[1] > 0 && V[0] % V[1] != 0; });
    if (!Of.Total.atom())
      return std::nullopt;
    return Flow.refute({Of.Total, Of.Parts}, [](ArrayRef<int64_t> V) { return V[1] > 1; });
  }

  void use(const Query &Flow, Split &Of, Location At, std::string Use) {
    if (Of.Example)
      return;
    Of.Example = exampleFor(Flow, Of);
    Of.UsedAt = At;
    Of.Use = std::move(Use);
  }

  llvm::MapVector<const Atom *, Split> Splits;
  std::vector<Term> Dividends; ///< Whose remainder by the process count is taken.
  llvm::DenseSet<NodeRef> TooShortAnyway;
  llvm::DenseMap<NodeRef, Report *> Unconfirmed; ///< By division; replay may yet refute them.
  bool TakesRemainder = false, SinglesOutLast = false;
};

} // namespace

MPILINT_RULE(UnevenSplit)

} // namespace mpilint
