#include "checks/replay/Messages.h"
#include "checks/replay/Hangs.h"
#include "checks/replay/Payload.h"
#include "checks/replay/World.h"

namespace mpilint {

static bool postMessage(World &Run, int Rank, const MpiCall &Call, Operation::Kind Is,
                        OperationIds &Into) {
  Evaluator &Flow = Run.Flow;
  const State &S = Run[Rank].S;
  bool Sends = Is == Operation::Send;
  const Value &Peer = Call[Sends ? Role::Dest : Role::Source],
              &Tag = Call[Sends ? Role::Tag : Role::RecvTag];
  Operation New{
      .Is = Is, .Process = Rank, .Call = &Call, .Comm = Flow.Comms.communicatorOf(S, Call)};
  Range Named = S.Path.rangeOf(Flow.Pool, Flow.Objects.identity(S, Peer));
  bool IsAny = !Sends && Peer.Name == Mpi_ANY_SOURCE;
  if (Peer.Name == Mpi_PROC_NULL) {
    New.Matched = true;
    New.Bytes = 0;
    Into.push_back(Run.post(std::move(New)));
    return true;
  }
  if (!New.Comm.Group)
    Run.loseMessages(GapKind::UnknownCommunicator);
  else if (Named.Low != Named.High && !IsAny)
    Run.loseMessages();
  if (Run.Operations.hasLostMessages())
    return true;
  if (!IsAny && (Named.Low < 0 || Named.Low >= std::ssize(*New.Comm.Group)))
    return false;
  New.Peer = IsAny ? AnyProcess : (*New.Comm.Group)[Named.Low];
  if (Sends || Tag.Name != Mpi_ANY_TAG)
    New.Tag = Flow.Objects.identity(S, Tag);
  if (New.Tag && New.Tag->isConstant() && New.Tag->Constant < 0)
    return false;
  if (Is != Operation::Probe) {
    New.Side = Sends ? &Call.Proc->Transfers.front() : &Call.Proc->Transfers.back();
    New.Data = signatureOf(Flow, S, Call, *New.Side);
    if (Call[New.Side->Count].constant().value_or(0) < 0)
      return false;
    if (Sends)
      New.Contents = contentsOf(Flow, S, Call[New.Side->Buffer], New.Data);
    Run.Windows.accessOwnMemory(Run, Rank, Flow.Buffers.bytesOf(S, Call, *New.Side), !Sends,
                                nullptr, Call.loc());
  }
  New.Buffered = Call.Proc->is(Action::Bsend);
  Into.push_back(Run.post(std::move(New)));
  return true;
}

bool MessageMatcher::post(World &Run, int Rank, const MpiCall &Call, OperationIds &Into) {
  const Procedure &Proc = *Call.Proc;
  const bool HasProbed = Reserved.contains(Rank);
  if (Proc.is(Action::Mrecv) && HasProbed) {
    Operation Receive = std::move(Reserved.extract(Rank).mapped());
    Receive.Is = Operation::Receive;
    Receive.Call = &Call;
    Receive.Side = &Proc.Transfers[0];
    Receive.Data = signatureOf(Run.Flow, Run[Rank].S, Call, *Receive.Side);
    Receive.Matched = false;
    Into.push_back(Run.post(std::move(Receive)));
    return true;
  }
  if (Proc.is(Action::Cancel, Action::Partitioned, Action::Mrecv) ||
      (Proc.isPointToPoint() && HasProbed))
    Run.loseMessages(GapKind::UnsupportedCall);
  if (Proc.sends() && !postMessage(Run, Rank, Call, Operation::Send, Into))
    return false;
  if (Proc.receives())
    return postMessage(Run, Rank, Call, Operation::Receive, Into);
  return !Proc.is(Action::Probe, Action::Mprobe) ||
         postMessage(Run, Rank, Call, Operation::Probe, Into);
}

static bool fits(World &Run, const Operation &Send, const Operation &Receive) {
  if (!Send.isUnmatchedSend() || Send.Comm.Name != Receive.Comm.Name ||
      Send.Peer != Receive.Process || (Receive.Peer != AnyProcess && Receive.Peer != Send.Process))
    return false;
  if (!Receive.Tag)
    return true;
  TermPool &Pool = Run.Flow.Pool;
  std::optional<bool> SameTag = Run.Inputs.decide(Pool, Pool.equal(*Send.Tag, *Receive.Tag));
  if (!SameTag)
    Run.loseMessages();
  return SameTag == true;
}

/// The first fitting message of each sender, unless an earlier receive has a claim on it.
static llvm::SmallVector<unsigned> candidates(World &Run, unsigned ReceiveId) {
  const Operation &Receive = Run.Operations[ReceiveId];
  llvm::SmallVector<unsigned> Found;
  ProcessSet Senders;
  Run.Flow.Work.spend(Run.Operations.size() / 4);
  if (Run.Flow.Work.exhausted())
    return Found;
  for (const auto &[Id, Send] : Run.Operations.withIds()) {
    if (Senders[Send.Process] || !fits(Run, Send, Receive))
      continue;
    Senders.set(Send.Process);
    if (llvm::none_of(Run.Operations.before(ReceiveId), [&](const Operation &Earlier) {
          return Earlier.awaitsMessage() && fits(Run, Send, Earlier);
        }))
      Found.push_back(Id);
  }
  if (Run.Operations.hasLostMessages())
    Found.clear();
  return Found;
}

static void match(World &Run, unsigned SendId, unsigned ReceiveId) {
  Operation &Send = Run.Operations[SendId], &Receive = Run.Operations[ReceiveId];
  assert(Send.isUnmatchedSend() && Receive.awaitsMessage());
  Run.Trace.match(Send, Receive);
  Receive.Matched = true;
  Receive.Peer = Send.Process;
  Receive.Tag = Send.Tag;
  Receive.Bytes = Send.Data.bytes();
  Clock ReceivePosted = std::exchange(Receive.Time, Send.Time);
  Run.noteMeeting(*Send.Call);
  Run.noteMeeting(*Receive.Call);
  if (Receive.Is == Operation::Probe)
    return;
  Run.Verdict.noteReceived(Send);
  Send.Matched = true;
  if (Send.Call->Proc->is(Action::Ssend))
    Send.Time = ReceivePosted;
  Run.Past.noteDelivery(Send.Posted, Receive.Posted);
  Signature::Fit Fit = fitOf(Run.Flow, Run.Inputs, Send.Data, Receive.Data);
  if (Fit == Signature::Longer || Fit == Signature::Different)
    return Run.Verdict.report(
        Run, {.Is = Fit == Signature::Longer ? Fault::Truncated : Fault::TypeDiffers,
              .Here = standOf(Run, Receive),
              .There = standOf(Run, Send)});
  if (Fit != Signature::Unknown)
    Receive.Contents = std::move(Send.Contents);
  if (Send.Abandoned)
    Run.Operations.erase(SendId);
}

bool MessageMatcher::matchNamedSenders(World &Run) {
  bool Any = false, WasLost = Run.Operations.hasLostMessages();
  ProcessSet Addressed;
  for (const Operation &Each : Run.Operations.all())
    if (Each.isUnmatchedSend())
      Addressed.set(Each.Peer);
  for (const auto &[Id, Each] : Run.Operations.withIds())
    if (!Run.hasEnded() && Each.awaitsMessage() && Each.Peer != AnyProcess &&
        Addressed[Each.Process])
      if (llvm::SmallVector<unsigned> Sends = candidates(Run, Id); !Sends.empty()) {
        match(Run, Sends.front(), Id);
        Any = true;
      }
  return Any || WasLost != Run.Operations.hasLostMessages();
}

bool MessageMatcher::matchWildcard(World &Run) {
  for (const auto &[Id, Each] : Run.Operations.withIds()) {
    if (!Each.awaitsMessage() || Each.Peer != AnyProcess)
      continue;
    llvm::SmallVector<unsigned> Sends = candidates(Run, Id);
    Run.turnTo(Each.Process);
    // What we did not see may have decided which sender comes first.
    if (Run.Operations.hasLostOrder() && Sends.size() > 1)
      Run.loseMessages();
    if (Run.Operations.hasLostMessages())
      return true;
    if (Sends.empty())
      continue;
    auto Take = [&](World &In, unsigned Send) {
      std::optional<Stand> &Blamed = In.Mail.Wildcard;
      if (Sends.size() > 1 && (!Blamed || Send != Sends.front())) {
        Blamed = standOf(In, In.Operations[Id]);
        Blamed->WaitsFor = In.Operations[Send].Process;
      }
      match(In, Send, Id);
    };
    for (unsigned Send : llvm::drop_begin(Sends))
      if (Run.Shared.Matches++ < budget::WildcardMatches)
        Take(Run.fork(), Send);
      else
        Run.noteGap(GapKind::WildcardMatches);
    Take(Run, Sends.front());
    return true;
  }
  return false;
}

} // namespace mpilint
