//===- Messages.cpp - Matching sends and receives -------------------------===//
// A wildcard is matched only when nothing else can happen, so that as many
// senders as possible compete for it; each of them then gets a run of its own.
//===----------------------------------------------------------------------===//
#include "checks/ir/Budgets.h"
#include "checks/replay/World.h"

namespace mpilint {

bool World::postMessage(int Rank, const MpiCall &Call, Operation::Kind Is, OperationIds &Into) {
  const State &S = Processes[Rank].S;
  bool Sends = Is == Operation::Send;
  const Value &Peer = Call[Sends ? Role::Dest : Role::Source],
              &Tag = Call[Sends ? Role::Tag : Role::RecvTag];
  Operation New{.Is = Is, .Process = Rank, .Call = &Call, .Comm = flow().communicatorOf(S, Call)};
  Range Named = flow().rangeOf(S, flow().identity(S, Peer));
  bool IsAny = !Sends && Peer.Name == Mpi_ANY_SOURCE;
  if (Peer.Name == Mpi_PROC_NULL) {
    New.Matched = true;
    New.Bytes = 0;
    Into.push_back(add(New));
    return true;
  }
  if (!New.Comm.Group)
    loseMessages(GapKind::UnknownCommunicator);
  else if (Named.Low != Named.High && !IsAny)
    loseMessages();
  if (MessagesLost)
    return true;
  if (!IsAny && (Named.Low < 0 || Named.Low >= std::ssize(*New.Comm.Group)))
    return false;
  New.Peer = IsAny ? AnyProcess : (*New.Comm.Group)[Named.Low];
  if (Sends || Tag.Name != Mpi_ANY_TAG)
    New.Tag = flow().identity(S, Tag);
  if (New.Tag && New.Tag->isConstant() && New.Tag->Constant < 0)
    return false;
  if (Is != Operation::Probe) {
    New.Side = Sends ? &Call.Proc->Transfers.front() : &Call.Proc->Transfers.back();
    New.Data = signatureOf(S, Call, *New.Side, 0);
    if (Call[New.Side->Count].constant().value_or(0) < 0)
      return false;
    if (Sends)
      New.Contents = contentsOf(S, Call[New.Side->Buffer], New.Data);
    accessOwnMemory(Rank, flow().bytesOf(S, Call, *New.Side), !Sends, nullptr, Call.loc());
  }
  New.Buffered = Call.Proc->is(Action::Bsend);
  Into.push_back(add(std::move(New)));
  return true;
}

bool World::fits(const Operation &Send, const Operation &Receive) {
  if (Send.Is != Operation::Send || Send.Matched || Send.Comm.Name != Receive.Comm.Name ||
      Send.Peer != Receive.Process || (Receive.Peer != AnyProcess && Receive.Peer != Send.Process))
    return false;
  std::optional<bool> SameTag =
      !Receive.Tag ? true : Inputs.decide(flow().Pool, flow().Pool.equal(*Send.Tag, *Receive.Tag));
  if (!SameTag)
    loseMessages();
  return SameTag == true;
}

static bool isWaitingForMessage(const Operation &Each) {
  return (Each.Is == Operation::Receive || Each.Is == Operation::Probe) && !Each.Matched;
}

/// The first fitting message of each sender, unless an earlier receive has a claim on it.
llvm::SmallVector<unsigned> World::candidates(unsigned ReceiveId) {
  const Operation &Receive = Operations.at(ReceiveId);
  llvm::SmallVector<unsigned> Found;
  ProcessSet Senders;
  flow().Steps += std::ssize(Operations) / 4;
  if (flow().exhausted())
    return Found;
  for (const auto &[Id, Send] : Operations) {
    if (Senders[Send.Process] || !fits(Send, Receive))
      continue;
    Senders.set(Send.Process);
    if (std::none_of(Operations.begin(), Operations.find(ReceiveId),
                     [&, &Send = Send](const auto &Earlier) {
                       return isWaitingForMessage(Earlier.second) && fits(Send, Earlier.second);
                     }))
      Found.push_back(Id);
  }
  return MessagesLost ? llvm::SmallVector<unsigned>() : Found;
}

void World::match(unsigned SendId, unsigned ReceiveId) {
  Operation &Send = Operations.at(SendId), &Receive = Operations.at(ReceiveId);
  Receive.Matched = true;
  Receive.Peer = Send.Process;
  Receive.Tag = Send.Tag;
  Receive.Bytes = Send.Data.bytes();
  Clock ReceivePosted = std::exchange(Receive.Time, Send.Time);
  noteMeeting(*Send.Call);
  noteMeeting(*Receive.Call);
  if (Receive.Is == Operation::Probe)
    return;
  if (Send.Posted == Unreceived)
    Unreceived = nullptr;
  Send.Matched = true;
  if (Send.Call->Proc->is(Action::Ssend))
    Send.Time = ReceivePosted;
  Latest = &Shared->History.emplace_back(
      Event{.Earlier = Latest, .Sent = Send.Posted, .Received = Receive.Posted});
  Signature::Fit Fit = Send.Data.against(Receive.Data);
  if (Fit == Signature::Longer || Fit == Signature::Different)
    return report({.Is = Fit == Signature::Longer ? Fault::Truncated : Fault::TypeDiffers,
                   .Here = standOf(Receive),
                   .There = standOf(Send)});
  if (Fit != Signature::Unknown)
    Receive.Contents = std::move(Send.Contents);
  if (Send.Abandoned)
    Operations.erase(SendId);
}

bool World::matchMessages() {
  bool Any = false, WasLost = MessagesLost;
  ProcessSet Addressed;
  for (const Operation &Each : llvm::make_second_range(Operations))
    if (Each.Is == Operation::Send && !Each.Matched)
      Addressed.set(Each.Peer);
  for (const auto &[Id, Each] : Operations)
    if (!Ended && isWaitingForMessage(Each) && Each.Peer != AnyProcess && Addressed[Each.Process])
      if (llvm::SmallVector<unsigned> Sends = candidates(Id); !Sends.empty()) {
        match(Sends.front(), Id);
        Any = true;
      }
  return Any || WasLost != MessagesLost;
}

bool World::matchWildcard() {
  for (const auto &[Id, Each] : Operations) {
    if (!isWaitingForMessage(Each) || Each.Peer != AnyProcess)
      continue;
    llvm::SmallVector<unsigned> Sends = candidates(Id);
    Current = Each.Process;
    // What we did not see may have decided which sender comes first.
    if (OrderLost && Sends.size() > 1)
      loseMessages();
    if (MessagesLost)
      return true;
    if (Sends.empty())
      continue;
    auto Take = [&, Id = Id](World &In, unsigned Send) {
      if (Sends.size() > 1 && (!In.Wildcard || Send != Sends.front())) {
        In.Wildcard = standOf(Operations.at(Id));
        In.Wildcard->WaitsFor = Operations.at(Send).Process;
      }
      In.match(Send, Id);
    };
    for (unsigned Send : llvm::drop_begin(Sends))
      if (Shared->Matches++ < budget::WildcardMatches)
        Take(Shared->Pending.emplace_back(*this), Send);
      else
        noteGap(GapKind::WildcardMatches);
    Take(*this, Sends.front());
    return true;
  }
  return false;
}

} // namespace mpilint
