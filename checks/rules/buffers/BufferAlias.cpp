//===- BufferAlias.cpp - One buffer on both sides of a call ---------------===//
//   MPI_Allreduce(&dt, &dt, 1, ...);   // meant MPI_IN_PLACE
// Also MPI_IN_PLACE in a position, or on a rank, where it is not allowed.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/BufferView.h"

using namespace llvm;

namespace mpilint {
namespace {

class BufferAliasRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    const auto &Sides = Call.Proc->Transfers;
    for (const Transfer &Side : Sides)
      if (Call[Side.Buffer].Name == Mpi_IN_PLACE)
        checkInPlace(Flow, Call, Side);
    if (!Sides.empty() && Sides.back().Displs != Absent && Sides.back().Type != Absent)
      checkShares(Flow, Call, Sides.back());
    if (Sides.size() < 2 || Call.Proc->is(Action::Pack) || Call.Proc->isOneSided())
      return;
    const Transfer &Out = Sides.front(), &In = Sides.back();
    if (!isInUse(Flow, Call, Out) || !isInUse(Flow, Call, In) ||
        !Flow.overlap(Flow.bytesOf(Call, Out), Flow.bytesOf(Call, In)))
      return;
    // An unknown peer is often MPI_PROC_NULL, and an unknown count zero, on one of the two sides.
    if (Call.Proc->is(Action::Sendrecv) &&
        (Call[Role::Dest].Amount.has(Forgotten) || Call[Role::Source].Amount.has(Forgotten)) &&
        Call[Out.Count].Amount != Call[In.Count].Amount)
      return;
    if (!onSomeRank(Flow,
                    Flow.terms().multiply(Flow.usesBuffer(Call, Out), Flow.usesBuffer(Call, In))))
      return;
    Report &Found = warn(Flow, Call, Out.Buffer,
                         say("the send buffer {0} and the receive buffer {1} of {2} overlap",
                             quote(Call, Out.Buffer), quote(Call, In.Buffer), quoted(Call)));

    bool IsSame = Flow.asPointer(Call[Out.Buffer]) == Flow.asPointer(Call[In.Buffer]);
    // No wrong count explains one pointer on both sides.
    if (IsSame && Call[Out.Buffer].isPointer())
      Found.standsAlone();
    Fix InPlace = IsSame ? passInPlaceIfAlike(Call, Out, In) : Fix();
    if (!InPlace.empty() &&
        Call.Proc->is(Action::Allreduce, Action::Scan, Action::Exscan, Action::Alltoall))
      Found.fix(InPlace);
    else if (Out.InPlace || In.InPlace)
      Found.note(Call.loc(),
                 say("pass MPI_IN_PLACE as the {0} buffer{1}", Out.InPlace ? "send" : "receive",
                     Call[Role::Root].Is == Value::Unset ? "" : " on the root"),
                 isOwnShare(Flow, Call) ? Language.passInPlace(Call.node(Out.Buffer), {}) : Fix());
    else if (Call.Proc->is(Action::Sendrecv))
      Found.note(Call.loc(), "use MPI_Sendrecv_replace, or a second buffer");
  }

private:
  /// Buffers that are spelled alike are one on every path and for every caller.
  Fix passInPlaceIfAlike(const MpiCall &Call, const Transfer &Out, const Transfer &In) const {
    SmallVector<std::pair<NodeRef, NodeRef>> Alike;
    for (auto [One, Other] :
         {std::pair(Out.Buffer, In.Buffer), {Out.Count, In.Count}, {Out.Type, In.Type}}) {
      if (One == Absent || Other == Absent)
        return {};
      if (One != Other)
        Alike.emplace_back(Call.node(One), Call.node(Other));
    }
    return Language.passInPlace(Call.node(Out.Buffer), Alike);
  }

  /// Whether a process gathers from just where MPI_IN_PLACE would take its share.
  bool isOwnShare(const Query &Flow, const MpiCall &Call) const {
    const Transfer &Out = Call.Proc->Transfers.front(), &In = Call.Proc->Transfers.back();
    NodeRef Sent = Call.node(Out.Buffer);
    if (!Call.Proc->is(Action::Allgather) || Flow.knowsRanks() || In.Count == Absent || !Sent ||
        argumentAt(Call, Out.Buffer).Node != Sent)
      return false;
    ByteRange Mine = Flow.bytesOf(Call, Out), All = Flow.bytesOf(Call, In);
    return Mine.Bytes &&
           Mine.Begin ==
               Flow.terms().add(All.Begin,
                                Flow.terms().multiply(*Mine.Bytes, Flow.communicatorOf(Call).Rank));
  }

  /// No byte may be received twice.
  void checkShares(const Query &Flow, const MpiCall &Call, const Transfer &Side) {
    const std::optional<int64_t> Size = Flow.communicatorOf(Call).Size.constant();
    const auto Counts = Flow.constants(Call, Side.Counts, Size),
               Starts = Flow.constants(Call, Side.Displs, Size);
    const TypeMap *Type = Flow.typeMap(Call[Side.Type]);
    if (!Side.PerProcess || !Counts || !Starts || !Type || Type->Size == 0 ||
        !Flow.holds(Flow.usesBuffer(Call, Side)))
      return;
    for (size_t Second = 1; Second < Counts->size(); ++Second)
      for (size_t First = 0; First < Second; ++First)
        if (std::max((*Starts)[First], (*Starts)[Second]) <
            std::min((*Starts)[First] + (*Counts)[First], (*Starts)[Second] + (*Counts)[Second])) {
          warn(Flow, Call, Side.Displs,
               say("{0} puts the shares of ranks {1} and {2} on top of each other in {3}",
                   quoted(Call), First, Second, quote(Call, Side.Buffer)))
              .because("shares");
          return;
        }
  }

  void checkInPlace(const Query &Flow, const MpiCall &Call, const Transfer &Side) {
    const Value &Root = Call[Role::Root];
    Communicator Comm = Flow.communicatorOf(Call);
    Term IsRoot =
        Root.Is == Value::Unset ? Term(1) : Flow.terms().equal(Comm.Rank, Flow.identity(Root));
    StringRef Which = Side.Writes ? "receive " : "send ";
    if (!Side.InPlace && onSomeRank(Flow, Side.RootOnly ? IsRoot : 1))
      warn(Flow, Call, Side.Buffer,
           say("MPI_IN_PLACE is not allowed as the {0}buffer of {1}",
               Call.Proc->Transfers.size() == 1 ? "" : Which, quoted(Call)));
    else if (Side.InPlace && !Comm.MayBeInter && onSomeRank(Flow, Flow.terms().isZero(IsRoot)))
      warn(Flow, Call, Side.Buffer,
           say("ranks other than the root pass MPI_IN_PLACE to {0}", quoted(Call)))
          .note(argumentAt(Call, Call.Proc->find(Role::Root)).loc(),
                "only this rank may; the others must pass their own buffer");
  }
};

} // namespace

MPILINT_RULE(BufferAlias)

} // namespace mpilint
