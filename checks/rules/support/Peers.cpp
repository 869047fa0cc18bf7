#include "checks/rules/support/Peers.h"

namespace mpilint {

std::optional<MissingPeer> findMissingPeer(const Query &Flow, const MpiCall &Call) {
  for (auto [Position, Param] : llvm::enumerate(Call.Proc->Params)) {
    const Value &Peer = Call.Args[Position];
    if (!namesRank(Param.Plays) || !Peer.isNumber() || Peer.Name != Constant::None ||
        Peer.Amount.has(Opaque) || Peer.Amount == 0)
      continue;
    Communicator Comm = Flow.communicatorOf(Call);
    if (Comm.MayBeInter || (Flow.rangeOf(Peer.Amount).Low >= 0 &&
                            Flow.holds(Flow.terms().less(Peer.Amount, Comm.Size))))
      continue;
    // A guard that we cannot read may be a test of the rank or size under another name.
    if (hasGuard(Flow.Now, Supplied | Forgotten) &&
        (!Flow.isWholeProgram() ||
         (Call.InLoop && !isConstant(argumentAt(Call, static_cast<int>(Position)).Node))))
      continue;
    if (std::optional<Witness> Example =
            Flow.refute({Peer.Amount, Comm.Size},
                        [](llvm::ArrayRef<int64_t> V) { return V[0] < 0 || V[0] >= V[1]; }))
      return MissingPeer{static_cast<int>(Position), *Example, Example->Values[0],
                         Example->DependsOnCount && !Peer.Amount.has(Sized) &&
                             !(Peer.Amount.has(Counted) && Example->AndAbove)};
  }
  return std::nullopt;
}

} // namespace mpilint
