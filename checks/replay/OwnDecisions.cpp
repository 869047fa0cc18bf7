#include "checks/replay/OwnDecisions.h"
#include "checks/flow/Query.h"
#include "checks/link/LinkedCode.h"

namespace mpilint {

/// Whether the current branch may end a loop that calls collectives, or one that exchanges messages
/// and has no count to tell its partners.
static bool endsLoop(const Frame &Top) {
  if (Top.Trips.empty())
    return false;
  const Loop &Around = Top.Runs->Loops[Top.Trips.back().Loop];
  const Traits Repeated = Top.Runs->Regions[Around.Region].Involves;
  if (Around.Region == Top.current().Region)
    return Repeated & (Around.Counter == NoReg ? Collectives | Messages : Collectives);
  const Region &Test = Top.region();
  const bool GivesUp =
      (Test.Involves & (Exits | Finalizes)) || (Test.Node && Test.Node->Written->Complains);
  return (Test.Involves & Leaves) && !GivesUp && (Repeated & Collectives);
}

void OwnDecisions::forked(const Query &Flow, Term Condition) {
  if (Condition.has(OwnData | Coordinate | Passed) && Flow.isWholeProgram() &&
      endsLoop(Flow.Now.top()))
    Branches.try_emplace(&Flow.Now.top().current(), true).first->second &= !Condition.has(Passed);
}

/// Whether a call may help to make a rank's data common, other than as a reduced real.
static bool mayShare(const MpiCall &Call, const Object &Buffer) {
  const TypeRef Held = Buffer.Type ? ir::innermostElement(Buffer.Type) : nullptr;
  const bool IsReal = Held && Held->Is == ir::Type::Real;
  if (Call.Proc->is(Action::Allreduce))
    return !IsReal;
  if (!Call.Proc->isPointToPoint())
    return !Call.Proc->is(Action::Reduce, Action::Gather, Action::Scatter, Action::FileAccess);
  // A halo is a part of a field, or one value, and goes to a fixed neighbour.
  return !IsReal || (Buffer.Is == Object::Local && Buffer.Type->Is == ir::Type::Array) ||
         Call[Role::Dest].Amount.has(Counted);
}

void OwnDecisions::mpiCall(const Query &Flow, const MpiCall &Call) {
  if (IsShared || !Flow.isWholeProgram())
    return;
  IsShared = Call.Proc->is(Action::Pack);
  for (const Transfer &Side : Call.Proc->Transfers) {
    const Value &Given = Call[Side.Buffer];
    const Block *Sent = Given.isPointer() && (Side.Reads || Call[0].Name == Mpi_IN_PLACE)
                            ? Flow.Now.find(Given.Id)
                            : nullptr;
    IsShared |= Sent && (Sent->dataOrigins() & OwnData) && mayShare(Call, Flow.object(Given.Id));
  }
}

} // namespace mpilint
