#include "checks/rules/support/Faults.h"
#include "checks/rules/support/Differences.h"

namespace mpilint {

std::string withProcesses(const Fault &Found) {
  return "with " + counted(Found.Processes, "process");
}

std::string describe(const Signature &Data) {
  if (!Data.Type || Data.Copies == 0)
    return "nothing";
  const std::string Unknown = Data.Written ? quoted(Data.Written) : "some";
  return say("{0} x {1}", Data.Copies < 0 ? Unknown : std::to_string(Data.Copies),
             Data.Type->Name != Constant::None
                 ? infoOf(Data.Type->Name).Name.str()
                 : say("a derived datatype of {0}", counted(Data.Type->Size.Constant, "byte")));
}

/// Where the counts are not known, their wording need not show that they differ.
static std::string excessOf(const Signature &Other, const Signature &Own) {
  const Term More = Other.Count, Less = Own.Count;
  if ((Other.Copies >= 0 && Own.Copies >= 0) || Other.Type != Own.Type)
    return "";
  if (More.Rest == Less.Rest)
    return say(", which is {0} {1}", std::abs(More.Constant - Less.Constant),
               More.Constant > Less.Constant ? "more" : "fewer");
  const bool IsMultiple =
      More.Constant == 0 && More.parts().size() == 1 && Less.atom() == More.parts()[0].Of;
  return IsMultiple ? say(", which is {0} times as many", More.parts()[0].Factor) : "";
}

static std::string activity(const Stand &Where) {
  if (Where.Call)
    return quoted(Where.Posted ? *Where.Posted : *Where.Call);
  return Where.IsSending ? "a store" : "a load";
}

/// Where a rank stands, and for a wait, what it waits for.
static std::string waitOf(const Stand &Where) {
  return Where.Call && Where.Posted && Where.Posted != Where.Call
             ? say("{0}, on its {1},", quoted(*Where.Call), quoted(*Where.Posted))
             : activity(Where);
}

std::string describe(const Fault &Found) {
  const Stand &Here = Found.Here, &There = Found.There;
  std::string Mine = activity(Here), Theirs = activity(There);
  switch (Found.Is) {
  case Fault::CollectiveSkipped:
    return say("rank {0} {1} {2}, but rank {3} never does", Here.Rank,
               Here.Loc == Here.Call->loc() ? "calls" : "starts the request of", Mine, There.Rank);
  case Fault::CollectiveDiffers:
    if (Mine == Theirs && Here.Posted->Proc->Persistent)
      return say("ranks {0} and {1} wait for different requests of {2}", Here.Rank, There.Rank,
                 Mine);
    return say("rank {0} calls {1} while rank {2} calls {3}{4}", Here.Rank, Mine, There.Rank,
               Theirs, Mine == Theirs ? " on another communicator" : "");
  case Fault::RootDiffers:
    return say("ranks {0} and {1} name different roots in {2}", Here.Rank, There.Rank, Mine);
  case Fault::OperationDiffers:
    return say("ranks {0} and {1} name different operations in {2}", Here.Rank, There.Rank, Mine);
  case Fault::ArgumentDiffers:
    if (Here.Posted->Proc->Params[Found.Position].Plays == Role::Buffer)
      return say("only one of ranks {0} and {1} passes MPI_IN_PLACE to {2}, where all must or none",
                 Here.Rank, There.Rank, Mine);
    return say("ranks {0} and {1} pass different values of {2} to {3}", Here.Rank, There.Rank,
               quoted(Here.Posted->node(Found.Position)), Mine);
  case Fault::DataDiffers:
    return Here.Rank == There.Rank ? say("{0} sends {1} but receives {2}", Mine,
                                         describe(Here.Data), describe(There.Data))
                                   : say("in {0}, rank {1} passes {2} but rank {3} passes {4}{5}",
                                         Mine, Here.Rank, describe(Here.Data), There.Rank,
                                         describe(There.Data), excessOf(There.Data, Here.Data));
  case Fault::Cycle:
    if (!There.Loc.isValid())
      return say("rank {0} waits in {1} for itself", Here.Rank, waitOf(Here));
    return say("rank {0} waits in {1} for rank {2}, which {3}", Here.Rank, waitOf(Here), There.Rank,
               Found.Others.empty() ? "waits for it in turn"
                                    : "is in a cycle of ranks that wait for each other");
  case Fault::NoPartner:
    return say("rank {0} waits in {1} for a message that {2}", Here.Rank, waitOf(Here),
               Here.WaitsFor ? say("rank {0} never sends", *Here.WaitsFor) : "no rank sends");
  case Fault::NeverReceived:
    return say("rank {0} never receives the message that rank {1} sends with {2}", There.Rank,
               Here.Rank, Mine);
  case Fault::Truncated:
    return say("{0} has room for {1}, but the message is {2}{3}", Mine, describe(Here.Data),
               describe(There.Data), excessOf(There.Data, Here.Data));
  case Fault::TypeDiffers:
    return say("{0} expects {1}, but the message is {2}", Mine, describe(Here.Data),
               describe(There.Data));
  case Fault::OwnCheckFails:
    return say("rank {0} fails the program's own check", Here.Rank);
  case Fault::OutsideWindow:
    return say("{0} reaches byte {1} of rank {2}'s window, which has {3}", Mine, Found.Reach,
               *Here.WaitsFor, counted(Found.WindowBytes, "byte"));
  case Fault::Conflict:
    return say("{0} on rank {1} and {2} on rank {3} use the same bytes of rank {4}'s window, and "
               "nothing orders them",
               Mine, Here.Rank, Theirs, There.Rank, *Here.WaitsFor);
  }
  llvm_unreachable("every kind of fault has a sentence");
}

std::string headline(const Fault &Found) {
  return say("{0}, {1}", withProcesses(Found), describe(Found));
}

static std::string position(const Fault &Found, const Stand &Where) {
  bool IsHang = llvm::is_contained(
      {Fault::CollectiveSkipped, Fault::Cycle, Fault::NoPartner, Fault::NeverReceived}, Found.Is);
  if (!Where.Call && Found.Is == Fault::Conflict)
    return Where.IsSending ? "stores here" : "loads here";
  if (!Where.Call)
    return Found.Is == Fault::OwnCheckFails ? "gives up here" : "leaves here";
  if (Where.Call->Proc->is(Action::Finalize))
    return "has gone on to MPI_Finalize";
  if (IsHang && Found.Is != Fault::NeverReceived)
    return Where.WaitsFor ? say("waits here for rank {0}", *Where.WaitsFor)
                          : "waits here for any rank";
  return say("calls {0} here", quoted(*Where.Call));
}

static llvm::StringRef causeOf(Fault::Kind Is) {
  static constexpr llvm::StringLiteral Causes[] = {
      "skipped",        "other collective", "root",         "operation", "argument", "data",
      "cycle",          "no partner",       "not received", "truncated", "type",     "own check",
      "outside window", "conflict"};
  static_assert(std::size(Causes) == Fault::Conflict + 1);
  return Causes[Is];
}

static Harm harmOf(const Fault &Found) {
  if (Found.HiddenByBuffering)
    return Harm::NeedsBuffering;
  if (isRace(Found))
    return Harm::GoesWrong;
  switch (Found.Is) {
  case Fault::CollectiveSkipped:
  case Fault::Cycle:
  case Fault::NoPartner:
    return Harm::Hangs;
  case Fault::Truncated:
    return Harm::Aborts;
  case Fault::OutsideWindow:
    return Harm::Overruns;
  default:
    return Harm::GoesWrong;
  }
}

/// Names the nearest caller, and the nearest in this unit, by which an editor shows the fault.
static void noteWayTo(Report &Warning, const Stand &Where) {
  for (const CallChain *Each = Where.Call->Chain; Each && Each->Caller; Each = Each->Caller) {
    const bool IsOwn = !Each->Site->Loc.isImported();
    if (IsOwn || Each == Where.Call->Chain)
      Warning.note(Each->Site->Loc, say("rank {0} gets there from here", Where.Rank));
    if (IsOwn)
      return;
  }
}

Report &explain(Report &Warning, const Fault &Found) {
  std::vector<Stand> Involved{Found.Here, Found.There};
  llvm::append_range(Involved, Found.Others);
  // No mistake in a buffer, count or datatype explains that a partner is missing.
  const bool IsHang = Found.Is == Fault::Cycle || Found.Is == Fault::NoPartner;
  const Subject::Kind Concern = IsHang ? Subject::Matching : Subject::Place;
  if (IsHang)
    Warning.standsAlone();
  for (const Stand &Each : Involved) {
    Warning.note(Each.Loc,
                 say("{0}: rank {1} {2}", withProcesses(Found), Each.Rank, position(Found, Each)));
    if (Each.Posted && Each.Posted != Each.Call)
      Warning.note(Each.Posted->loc(),
                   say("for the {0} that it started here", quoted(*Each.Posted)));
    if (Each.Call && Each.Call->Chain && Each.Call->Chain->Caller &&
        !Each.Call->Proc->is(Action::Finalize))
      noteWayTo(Warning, Each);
    if (Each.Thrown.isValid())
      Warning.note(Each.Thrown, say("rank {0} has thrown an exception here", Each.Rank));
    if (Each.Posted || (Each.Call && !Each.Call->Proc->is(Action::Finalize)))
      Warning.following(Each.Call, Concern)
          .following(Each.Posted, Concern)
          .about((Each.Posted ? Each.Posted : Each.Call)->loc(), Concern)
          .about((Each.Posted ? Each.Posted : Each.Call)->loc(), Subject::Matching);
  }
  if (Found.NearMiss)
    Warning.following(Found.NearMiss, Concern)
        .note(Found.NearMiss->loc(), "this message would do, but for its tag or communicator");
  if (Found.Divergence && Found.Is <= Fault::ArgumentDiffers)
    Warning.note(Found.Divergence->begin(), "the two ranks part ways here");
  Warning.Ranks = timelineWithDifferences(Found);
  Warning.strikes(harmOf(Found), Found.Processes);
  // A rank that waits for itself is the least telling form of a hang.
  Warning.Weight -= Found.Is == Fault::Cycle && Found.Processes == 1;
  Warning.because(causeOf(Found.Is));
  if (llvm::is_contained({Fault::DataDiffers, Fault::Truncated, Fault::TypeDiffers}, Found.Is))
    for (const Stand *Each : {&Found.Here, &Found.There})
      Warning.because(Each->Data.Type ? infoOf(Each->Data.Type->Element).Name : "");
  return Warning;
}

} // namespace mpilint
