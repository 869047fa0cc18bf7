#include "checks/mpi/Traits.h"

namespace mpilint {

Traits traitsOf(const Procedure &Proc) {
  Traits Found = UsesMpi;
  if (Proc.Collective || Proc.is(Action::Finalize, Action::CommCreateGroup))
    Found |= Collectives;
  if (Proc.isPointToPoint() || Proc.isOneSided() || Proc.completes() ||
      Proc.is(Action::Start, Action::Cancel, Action::RequestFree, Action::Partitioned,
              Action::Foreign, Action::Lock, Action::Unlock, Action::Flush, Action::FlushLocal,
              Action::WinPost, Action::WinStart, Action::WinComplete, Action::WinWait))
    Found |= Messages;
  if (Proc.completes() || Proc.is(Action::Free, Action::RequestFree))
    Found |= Releases;
  if (Proc.is(Action::Init, Action::SessionInit, Action::Finalize))
    Found |= Finalizes;
  return Proc.is(Action::Abort) ? Traits{Exits} : Found;
}

} // namespace mpilint
