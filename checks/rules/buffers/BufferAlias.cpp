//===- BufferAlias.cpp - One buffer on both sides of a call ---------------===//
//   MPI_Allreduce(&dt, &dt, 1, ...);   // meant MPI_IN_PLACE
// Also MPI_IN_PLACE in a position, or on a rank, where it is not allowed.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/BufferView.h"

using namespace clang;

namespace mpilint {
namespace {

class BufferAliasRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    const auto &Sides = Call.Proc->Transfers;
    for (const Transfer &Side : Sides)
      if (Call[Side.Buffer].Name == Mpi_IN_PLACE)
        checkInPlace(Flow, Now, Call, Side);
    if (Sides.size() < 2 || Call.Proc->is(Action::Pack) || Call.Proc->isOneSided())
      return;
    const Transfer &Out = Sides.front(), &In = Sides.back();
    if (!isInUse(Flow, Now, Call, Out) || !isInUse(Flow, Now, Call, In) ||
        !Flow.overlap(Now, Flow.bytesOf(Now, Call, Out), Flow.bytesOf(Now, Call, In)))
      return;
    // An unknown peer is often MPI_PROC_NULL, and an unknown count zero, on one of the two sides.
    if (Call.Proc->is(Action::Sendrecv) &&
        (Call[Role::Dest].Amount.has(Forgotten) || Call[Role::Source].Amount.has(Forgotten)) &&
        Call[Out.Count].Amount != Call[In.Count].Amount)
      return;
    if (!onSomeRank(
            Flow, Now,
            Flow.Pool.multiply(Flow.usesBuffer(Now, Call, Out), Flow.usesBuffer(Now, Call, In))))
      return;
    Report &Found = warn(Flow, Now, Call, Out.Buffer,
                         say("the send buffer {0} and the receive buffer {1} of {2} overlap",
                             quote(Call, Out.Buffer), quote(Call, In.Buffer), quoted(Call)));

    bool IsSame = Flow.asPointer(Call[Out.Buffer]) == Flow.asPointer(Call[In.Buffer]);
    // No wrong count explains one pointer on both sides.
    if (IsSame && Call[Out.Buffer].isPointer())
      Found.standsAlone();
    // Buffers that are spelled alike are one on every path and for every caller.
    Fix InPlace = IsSame && isSpelledAlike(Call, Out.Buffer, In.Buffer) &&
                          isSpelledAlike(Call, Out.Count, In.Count) &&
                          isSpelledAlike(Call, Out.Type, In.Type)
                      ? Text.replace(Call.node(Out.Buffer), "MPI_IN_PLACE")
                      : Fix();
    if (!InPlace.empty() &&
        Call.Proc->is(Action::Allreduce, Action::Scan, Action::Exscan, Action::Alltoall))
      Found.fix(InPlace);
    else if (Out.InPlace || In.InPlace)
      Found.note(Call.loc(),
                 say("pass MPI_IN_PLACE as the {0} buffer{1}", Out.InPlace ? "send" : "receive",
                     Call[Role::Root].Is == Value::Unset ? "" : " on the root"),
                 isOwnShare(Flow, Now, Call) ? Text.replace(Call.node(Out.Buffer), "MPI_IN_PLACE")
                                             : Fix());
    else if (Call.Proc->is(Action::Sendrecv))
      Found.note(Call.loc(), "use MPI_Sendrecv_replace, or a second buffer");
  }

private:
  bool isSpelledAlike(const MpiCall &Call, int One, int Other) const {
    if (One == Other)
      return One != Absent;
    const Expr *A = Call.node(One), *B = Call.node(Other);
    return A && B && Source::isPure(A) &&
           Text.text(A->IgnoreParenCasts()) == Text.text(B->IgnoreParenCasts());
  }

  /// Whether a process gathers from just where MPI_IN_PLACE would take its share.
  bool isOwnShare(Evaluator &Flow, const State &Now, const MpiCall &Call) const {
    const Transfer &Out = Call.Proc->Transfers.front(), &In = Call.Proc->Transfers.back();
    const Expr *Sent = Call.node(Out.Buffer);
    if (!Call.Proc->is(Action::Allgather) || Flow.Replaying || In.Count == Absent || !Sent ||
        argumentAt(Call, Out.Buffer).Node != Sent || !Source::isPure(Sent))
      return false;
    ByteRange Mine = Flow.bytesOf(Now, Call, Out), All = Flow.bytesOf(Now, Call, In);
    return Mine.Bytes &&
           Mine.Begin ==
               Flow.Pool.add(All.Begin,
                             Flow.Pool.multiply(*Mine.Bytes, Flow.communicatorOf(Now, Call).Rank));
  }

  void checkInPlace(Evaluator &Flow, const State &Now, const MpiCall &Call, const Transfer &Side) {
    const Value &Root = Call[Role::Root];
    Communicator Comm = Flow.communicatorOf(Now, Call);
    Term IsRoot =
        Root.Is == Value::Unset ? Term(1) : Flow.Pool.equal(Comm.Rank, Flow.identity(Now, Root));
    if (!Side.InPlace && onSomeRank(Flow, Now, Side.RootOnly ? IsRoot : 1))
      warn(Flow, Now, Call, Side.Buffer,
           say("MPI_IN_PLACE is not allowed as the {0}buffer of {1}",
               Call.Proc->Transfers.size() == 1 ? ""
               : Side.Writes                    ? "receive "
                                                : "send ",
               quoted(Call)));
    else if (Side.InPlace && !Comm.MayBeInter && onSomeRank(Flow, Now, Flow.Pool.isZero(IsRoot)))
      warn(Flow, Now, Call, Side.Buffer,
           say("ranks other than the root pass MPI_IN_PLACE to {0}", quoted(Call)))
          .note(argumentAt(Call, Call.Proc->find(Role::Root)).loc(),
                "only this rank may; the others must pass their own buffer");
  }
};

} // namespace

MPILINT_RULE(BufferAlias)

} // namespace mpilint
