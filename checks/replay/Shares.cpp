#include "checks/replay/Shares.h"
#include "checks/link/Library.h"
#include "checks/link/Program.h"

namespace mpilint {

/// Whether a step finds the end of the last share, or holds a share against the total.
static bool looksForRest(const Instruction &Step, const Split &Of, const Value &Own,
                         const Value &Other, bool IsRightOperand) {
  const int64_t Covered = Of.share() * Of.Parts;
  if (Step.Does == Op::Offset)
    return Own.constant() > 0 && Own.Amount.Constant % Covered == 0;
  if (Other.From.Split)
    return false;
  if (Step.computes(Operator::Multiply))
    return Step.IsKept && Own.Amount == Of.share() && Other.Amount == Of.Parts && Other.IsProcessId;
  const bool MayBeTotal = Other.constant().value_or(Of.Total) >= Of.Total - 1;
  return MayBeTotal &&
         (isComparison(Step.Computes) || (Step.computes(Operator::Subtract) && IsRightOperand));
}

void ShareLedger::noteStep(const Query &Flow, const Value &Left, const Value &Right,
                           Lineage Result) {
  const Frame &Top = Flow.Now.top();
  const Instruction &Step = Top.current();
  if (Result.FromRest && Step.computes(Operator::Remainder) &&
      !llvm::is_contained(Dividends, Left.Amount))
    Dividends.push_back(Left.Amount);
  UsesRest |= Left.From.FromRest || Right.From.FromRest;
  // A loop's own test is judged as the loop begins.
  if (!Top.Trips.empty() && Top.Runs->Loops[Top.Trips.back().Loop].Comparison == Top.Pc)
    return;
  for (auto [Own, Other] : {std::pair(&Left, &Right), {&Right, &Left}})
    if (Own->From.Split &&
        looksForRest(Step, Flow.totals().splitOf(Own->From), *Own, *Other, Own == &Right))
      Handled.insert(Own->From.Split);
}

void ShareLedger::noteLoop(const Query &Flow, const LoopBounds &Bounds) {
  const Frame &Top = Flow.Now.top();
  const Loop &Around = Top.Runs->Loops[Top.Trips.back().Loop];
  const NodeRef Written = Top.Runs->Regions[Around.Region].Node;
  if (!Written)
    return;
  if (!Bounds.Limit.IsProcessId)
    Loops[Flow.Now.Numbered.Rank.Constant] = {Top.Seed, Top.Trips.back().Loop, Flow.Now.Path,
                                              Written->begin()};
  const Lineage From = Bounds.First.From.Split ? Bounds.First.From : Bounds.Limit.From;
  if (!From.Split)
    return;
  if (!Bounds.Limit.From.Split || !Bounds.Trips)
    Handled.insert(From.Split);
  if (!Bounds.First.constant() || Bounds.Trips <= 0 || Around.Step != 1)
    return;
  auto &[At, Laid] = Sites[{From.Split, Written->begin().Number, 0}];
  At = Written->begin();
  Laid.Ranges.emplace(*Bounds.First.constant(), *Bounds.First.constant() + *Bounds.Trips);
}

void ShareLedger::noteTransfer(const Query &Flow, const MpiCall &Call, const Transfer &Side) {
  const Value Buffer = Flow.asPointer(Call[Side.Buffer]);
  const TypeMap *Type = Flow.typeMap(Call[Side.Type]);
  const std::optional<int64_t> Processes = Flow.communicatorOf(Call).Size.constant();
  if (!Buffer.isPointer() || !Buffer.Amount.isConstant() || !Type || !Processes ||
      Type->Name == Constant::None || !Flow.holds(Flow.usesBuffer(Call, Side)))
    return;
  const int64_t Bytes = Type->Upper.Constant;
  for (int64_t Rank = 0; Rank < (Side.PerProcess ? *Processes : 1); ++Rank) {
    const auto Entry = [&](int Position) {
      return Flow.element(Call[Position], Rank, Flow.pointeeOf(Call, Position));
    };
    const Value Count = Side.Counts == Absent ? Call[Side.Count] : Entry(Side.Counts);
    const std::optional<int64_t> Skipped =
        Side.Displs == Absent ? Rank * Count.Amount.Constant : Entry(Side.Displs).constant();
    if (!Count.From.Split || Count.constant() <= 0 || !Skipped)
      continue;
    auto &[At, Laid] = Sites[{Count.From.Split, Call.loc().Number, Buffer.Id}];
    At = Call.loc();
    Laid.ElementBytes = Bytes;
    Laid.ObjectBytes = Flow.extentOf(Buffer.Id).value_or(0).constant().value_or(0);
    const int64_t Begin = Buffer.Amount.Constant + *Skipped * Bytes;
    Laid.Ranges.emplace(Begin, Begin + Count.Amount.Constant * Bytes);
  }
}

void ShareLedger::noteCall(const Query &Flow, const MpiCall &Call) {
  UsesRest |= llvm::any_of(Call.Args, [](const Value &Each) { return Each.From.FromRest; });
  // The count of a receive is only the room that there is.
  for (const Transfer &Side : Call.Proc->Transfers)
    if (Call.Proc->is(Action::Scatter, Action::Gather, Action::Allgather)
            ? Side.PerProcess
            : Call.Proc->sends() && Side.Reads)
      noteTransfer(Flow, Call, Side);
}

void ShareLedger::noteOtherCall(const Query &Flow, const CallSite &Site,
                                llvm::ArrayRef<Value> Args) {
  if (Site.Callee &&
      llvm::is_contained({LibraryKind::Prints, LibraryKind::Allocates}, libraryKindOf(Site.Callee)))
    return;
  const bool IsLibrary = Site.Callee && Site.Callee->IsLibrary;
  for (const Value &Each : Args) {
    UsesRest |= Each.From.FromRest;
    if (!Each.From.Split)
      continue;
    // std::min(end, n), or an iterator that is moved to the rest.
    const Split &Of = Flow.totals().splitOf(Each.From);
    if (!IsLibrary || Each.Amount == Of.share() * Of.Parts)
      Handled.insert(Each.From.Split);
  }
}

/// Whether a term takes both ends of its range: it is a sum of counters, each bounded by itself.
static bool spansItsRange(const Guards &Path, Term Offset) {
  const auto IsCounter = [](const Part &Each) { return Each.Of->Is == Atom::Counter; };
  return llvm::all_of(Offset.parts(), IsCounter) &&
         llvm::all_of(Path.all(), [&](const Guard &Each) {
           return !(Each.Of->From & Counted) ||
                  (Each.Holds && Each.Of->Parts.size() == 1 && IsCounter(Each.Of->Parts[0]));
         });
}

std::optional<ShareFault> ShareLedger::checkAccess(const Query &Flow, const Access &Made) const {
  const State &Now = Flow.Now;
  const auto Begun = Loops.find(Now.Numbered.Rank.Constant);
  const ByteRange &Used = Made.Of;
  if (Begun == Loops.end() || Begun->second.Frame != Now.top().Seed || !Used.Bytes ||
      Used.Bytes->constant() <= 0 || Used.Begin.has(Opaque) || !Made.Node->isExpression() ||
      llvm::none_of(Now.top().Trips,
                    [&](const Frame::Trip &Each) { return Each.Loop == Begun->second.Loop; }))
    return std::nullopt;
  const std::optional<Term> Extent = Flow.extentOf(Used.Object);
  const int64_t Bytes = Used.Bytes->Constant, Last = Flow.rangeOf(Used.Begin).High;
  if (!Extent || !Extent->isConstant() || Last == Range::Max || Last <= Extent->Constant - Bytes ||
      (Now.Path.difference(Begun->second.Before) & Opaque) || !spansItsRange(Now.Path, Used.Begin))
    return std::nullopt;
  return ShareFault{.Is = ShareFault::PastTheEnd,
                    .Processes = static_cast<int>(Now.Numbered.Size.Constant),
                    .Rank = static_cast<int>(Now.Numbered.Rank.Constant),
                    .At = Begun->second.At,
                    .Item = Last / Bytes,
                    .Access = Made.Node,
                    .Array = Flow.object(Used.Object),
                    .Length = Extent->Constant / Bytes};
}

std::optional<ShareFault> ShareLedger::judge(const Pieces &Laid, const Split &Of,
                                             bool MayBeHandled) const {
  const int64_t Count = std::ssize(Laid.Ranges);
  int64_t Shortest = Range::Max, Sum = 0;
  for (auto [Begin, End] : Laid.Ranges) {
    Shortest = std::min(Shortest, End - Begin);
    Sum += End - Begin;
  }
  // An item is an element, or a row of an array that has one for each item.
  const int64_t Item = Shortest / Of.share(), Missing = Of.Parts - Count;
  if (!Of.rest() || Count < 2 || Missing < 0 || Missing > 1 || Shortest % Of.share() ||
      (Item != Laid.ElementBytes && Item * Of.Total != Laid.ObjectBytes))
    return std::nullopt;
  // Items count from 0 or 1, and the root may keep the first share to itself.
  int64_t Reached = Laid.Ranges.begin()->first;
  if (!llvm::is_contained({int64_t{0}, Item}, Reached - Missing * Shortest))
    return std::nullopt;
  for (auto [Begin, End] : Laid.Ranges) {
    // Ranges that start together count within each rank's own array.
    if (Begin < Reached && Begin > Laid.Ranges.begin()->first && !Missing && Sum == Of.Total * Item)
      return ShareFault{.Is = ShareFault::Overlapping, .Item = Begin / Item};
    if (Begin != Reached)
      return std::nullopt;
    Reached = End;
  }
  if (Sum + Missing * Shortest == Of.Total * Item)
    return ShareFault{.Is = ShareFault::Covered};
  if (MayBeHandled || Sum != Count * Shortest)
    return std::nullopt;
  return ShareFault{.Is = ShareFault::Dropped};
}

/// Whether the remainder of one number says something about that of the other.
static bool mayBeRelated(Term Dividend, int64_t Total) {
  if (const std::optional<int64_t> Known = Dividend.constant())
    return *Known > 1 && (*Known % Total == 0 || Total % *Known == 0);
  return Dividend.has(Forgotten) || Dividend.parts().front().Factor % Total == 0;
}

std::vector<ShareFault> ShareLedger::faults(const Totals &Inputs, int Processes) const {
  std::vector<ShareFault> Found;
  for (const auto &[Name, Site] : Sites) {
    const Split &Of = Inputs.splitOf({.Split = std::get<0>(Name)});
    const bool MayBeHandled =
        Handled.contains(std::get<0>(Name)) || (UsesRest && llvm::any_of(Dividends, [&](Term Each) {
                                                  return mayBeRelated(Each, Of.Total);
                                                }));
    if (std::optional<ShareFault> Wrong = judge(Site.second, Of, MayBeHandled)) {
      Wrong->Processes = Processes;
      Wrong->Of = Of;
      Wrong->At = Site.first;
      Found.push_back(*Wrong);
    }
  }
  return Found;
}

} // namespace mpilint
