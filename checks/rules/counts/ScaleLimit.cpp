//===- ScaleLimit.cpp - Values that outgrow their place on large runs -----===//
//   short owner = rank;        // from 32,769 processes on
//   tag = rank * size + peer;  // beyond the guaranteed tags from 182 on
//===----------------------------------------------------------------------===//
#include "checks/rules/support/Peers.h"

using namespace llvm;

namespace mpilint {
namespace {

/// The least MPI_TAG_UB that the standard allows.
constexpr int64_t GuaranteedTag = 32767;

class ScaleLimitRule : public Rule {
public:
  using Rule::Rule;

  void computed(const Query &Flow, const Instruction &Step, const Value &Left, const Value &Right,
                const Value &Result) override {
    Term Exact = Result.Amount;
    if (!Exact.has(Ranked | Sized | Counted) || Exact.has(Opaque) || Step.Type.Is != Shape::Int)
      return;
    NodeRef Node = Step.Node;
    if (Step.Does == Op::Convert) {
      // Plain characters and computed payloads are meant to wrap.
      bool IsId = Exact.parts().size() == 1 && Exact.parts()[0].Factor == 1 &&
                  Exact.parts()[0].Of->Comm && std::abs(Exact.Constant) <= 1;

      if (Step.Type.Bytes <= 2 && IsId && (!Node->Of->IsPlainChar || Exact.Constant == 0))
        if (std::optional<Witness> Example = exceeds(Flow, Exact, Step.Type.range().High))
          warn(Flow, Node->begin(),
               say("{0} no longer fits {1}{2}", quoted(withoutCasts(Node)), quoted(Node->Of),
                   from(*Example)))
              .note(Node->begin(),
                    say("keep ranks and process counts in {0}", Language.words().AnInt));
    } else if (Step.Does == Op::Binary && Step.computes(Operator::ShiftLeft) &&
               !Right.Amount.isConstant() &&
               (Right.Amount.has(Ranked | Sized) || hasGuard(Flow.Now, Sized))) {
      // A loop that doubles a mask until it passes the size stops long before.
      if (Right.Amount.has(Counted) && llvm::any_of(Flow.Now.Path.all(), [&](const Guard &Each) {
            return (Each.Of->From & Counted) && Each.Of->Depth > Each.Of->Parts.size();
          }))
        return;
      if (std::optional<Witness> Example = exceeds(Flow, Right.Amount, 8 * Step.Type.Bytes - 1);
          Example && (Example->DependsOnCount || Right.Amount.has(Ranked | Sized)))
        warn(Flow, Node->Caret,
             say("{0} shifts past the {1} bits of {2}{3}", quoted(Node), 8 * Step.Type.Bytes,
                 quoted(Node->Of), from(*Example)))
            .note(Node->Caret, "use an array with an entry for each rank, or refuse larger runs");
    } else if (Step.Does == Op::Binary && Step.computes(Operator::Multiply) &&
               Step.Type.Bytes == 4 && Step.Type.Signed && Left.Amount.has(Ranked | Sized) &&
               Right.Amount.has(Ranked | Sized) && Exact.has(Sized)) {
      bool IsWidened = Step.Use == ResultUse::Widened && Step.IsUsedAtOnce;
      if (std::optional<Witness> Example = exceeds(Flow, Exact, Step.Type.range().High);
          Example && Node->Is == ir::Node::Binary)
        warn(Flow, Node->Caret,
             say("{0} overflows {1}{2}", quoted(Node), Language.words().Int, from(*Example)))
            .about(Node->begin())
            .pedanticIf(needsHugeRun(*Example))
            .note(Node->begin(), "multiply in 64 bits, and keep the result in 64 bits",
                  Language.widenProduct(Flow.Now.top().Runs->Of, Node, IsWidened))
            .IsLastResort = true;
    }
  }

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    // Whatever names a peer is a rank, wherever it comes from.
    for (auto [Position, Param] : llvm::enumerate(Call.Proc->Params))
      if (const Hazard *Risk = Call.Args[Position].Risk;
          namesRank(Param.Plays) && Risk && Risk->Is == Hazard::Narrowed && Risk->In.Bytes <= 2 &&
          Flow.counts().Wanted.largest() > Risk->In.range().High + 1 && !limitsSize(Flow.Now) &&
          Flow.rangeOf(Risk->Exact).High > Risk->In.range().High)
        warn(Flow, Risk->At->begin(),
             say("the rank {0} no longer fits {1} from {2} processes on",
                 quoted(withoutCasts(Risk->At)), quoted(Risk->At->Of), Risk->In.range().High + 2))
            .note(Call.loc(), say("it names a rank in {0}; keep it in {1}", quoted(Call),
                                  Language.words().AnInt));
    for (Role Plays : {Role::Tag, Role::RecvTag}) {
      const Value &Tag = Call[Plays];
      Term Least = leastOf(Flow.terms(), Tag.Amount);
      if (!Tag.isNumber() || !Least.has(Ranked | Sized | Counted) || Least.has(Opaque))
        continue;
      std::optional<Witness> Example = exceeds(Flow, Least, GuaranteedTag);
      if (!Example || (!Example->DependsOnCount && !Tag.Amount.has(Ranked | Sized)))
        continue;
      int Position = Call.Proc->find(Plays);
      Report &Found = warn(Flow, Call, Position,
                           say("the tag {0} passes {1}, the largest that MPI guarantees,{2}",
                               quote(Call, Position), GuaranteedTag, from(*Example)))
                          .pedanticIf(needsHugeRun(*Example))
                          .note(argumentAt(Call, Position).loc(),
                                "the source already tells messages apart; use a fixed tag, or keep "
                                "it below MPI_TAG_UB");
      // The sends and receives of one function share one scheme of tags.
      if (FunctionRef Function = Flow.Now.top().Runs->Of)
        Found.about(Function->Loc, Subject::TagScheme);
      for (const Hazard *Each = Tag.Risk; Each; Each = Each->Earlier)
        Found.about(Each->At->Caret);
    }
  }

private:
  static std::optional<Witness> exceeds(const Query &Flow, Term Exact, int64_t Limit) {
    if (Flow.rangeOf(Exact).High <= Limit)
      return std::nullopt;
    return Flow.refute(Exact, [&](ArrayRef<int64_t> V) { return V[0] > Limit; });
  }

  static bool limitsSize(const State &Now) {
    return llvm::any_of(Now.Path.all(), [](const Guard &Each) {
      return Each.Of->From == Sized && Each.Holds && Each.Tested.High != Range::Max;
    });
  }

  /// In rank * count + peer, an unknown count is at least 1 and an unknown peer at least 0.
  static Term leastOf(TermPool &Pool, Term Tag) {
    Term Least = Tag.Constant;
    bool Scales = false;
    for (auto [Factor, Of] : Tag.parts()) {
      bool IsProduct = Of->Is == Atom::Product && (Of->From & Ranked);
      Scales |= IsProduct;
      if (Factor < 0 && (Of->From & Opaque))
        return Tag;
      if (!(Of->From & Opaque))
        Least = Pool.add(Least, Of->term(), Factor);
      else if (IsProduct && (!Of->Left.has(Opaque) || !Of->Right.has(Opaque)))
        Least = Pool.add(Least, Of->Left.has(Opaque) ? Of->Right : Of->Left, Factor);
    }
    return Scales ? Least : Tag;
  }

  static std::string from(const Witness &Example) {
    return say(" from {0} on", counted(Example.Processes, "process"));
  }
};

} // namespace

MPILINT_RULE(ScaleLimit)

} // namespace mpilint
