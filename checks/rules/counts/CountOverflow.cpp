//===- CountOverflow.cpp - Large values narrowed into int counts ----------===//
//   MPI_Offset length = ...;  MPI_File_read(f, text, length, ...);
// Narrowing alone is too common to report: there must be a sign that the value
// can be large, and no guard that bounds it.
//===----------------------------------------------------------------------===//
#include "checks/ir/Layout.h"
#include "checks/rules/support/Rule.h"

using namespace llvm;

namespace mpilint {
namespace {

using pedantic::SignOfSize;

std::string describe(SignOfSize Sign, const Vocabulary &Words) {
  switch (Sign) {
  case SignOfSize::Certain:
    return "is always larger";
  case SignOfSize::FileSize:
    return say("comes from {0}", Words.FileSize);
  case SignOfSize::WideType:
    return "is a 64-bit value that nothing bounds";
  case SignOfSize::BulkBytes:
    return "counts the bytes of data that nothing bounds";
  case SignOfSize::RunningTotal:
    return "is a running total that nothing bounds";
  case SignOfSize::TotalOverRanks:
    return "is a total over the ranks that nothing bounds";
  case SignOfSize::Product:
    return "is a product that nothing bounds";
  default:
    return "is not bounded by any check";
  }
}

constexpr int64_t LargestInt = std::numeric_limits<int32_t>::max();

class CountOverflowRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    if (Flow.knowsRanks())
      return;
    for (auto [Index, Param] : llvm::enumerate(Call.Proc->Params)) {
      int Position = static_cast<int>(Index);
      bool IsCount =
          llvm::is_contained({Role::Count, Role::TargetCount, Role::Bytes}, Param.Plays) ||
          (Call.Proc->is(Action::TypeBuild) &&
           llvm::is_contained({Role::Length, Role::Block, Role::Stride}, Param.Plays) &&
           !Param.IsArray);
      if (IsCount || takesWideSize(Call, Param))
        checkCount(Flow, Call, Position);
      const Block *Table = Param.Plays == Role::Counts || Param.Plays == Role::Displs
                               ? Flow.Now.find(Flow.asPointer(Call[Position]).Id)
                               : nullptr;
      if (Table && Table->Narrowing &&
          signOfSize(Flow, Call, *Table->Narrowing) != SignOfSize::None)
        report(Flow, Call, Position, *Table->Narrowing);
    }
    checkByteTotal(Flow, Call);
    const Value &Status = Call[Role::Status];
    if (Call.Proc->is(Action::GetCount))
      checkReceivedCount(Flow, Call);
    else if (Status.isPointer())
      Filled[Status.Id] = Call.Proc->Transfers.empty() ? nullptr : &Call;
  }

  void access(const Query &Flow, const Access &Made) override {
    if (Made.Writes && !GatheredBytes.empty() && !Flow.Now.top().Trips.empty())
      FilledAt[Made.Of.Object] = Made.Node;
  }

  void entryDone(const Evaluation &Flow) override {
    Filled.clear();
    GatheredBytes.clear();
    FilledAt.clear();
  }

private:
  static bool takesWideSize(const MpiCall &Call, const Parameter &Param) {
    return Param.Plays == Role::Size &&
           Call.Proc->is(Action::AllocMem, Action::WinCreate, Action::WinShared);
  }

  static bool isScaled(Term Amount) {
    return llvm::any_of(Amount.parts(), [](const Part &Each) { return Each.Factor >= 4; });
  }

  /// Each rank's bytes may fit an int, and still their running sum not.
  void checkByteTotal(const Query &Flow, const MpiCall &Call) {
    if (!Call.Proc->is(Action::Gather, Action::Allgather))
      return;
    const Transfer &Own = Call.Proc->Transfers.front(), &All = Call.Proc->Transfers.back();
    if (All.Displs == Absent) {
      const Term Sent = Flow.peek(Call[Own.Buffer], IntShape).Amount;
      if (Call[Own.Count].constant() == 1 && Call[Own.Type].Name == Mpi_INT && Sent.has(Opaque) &&
          isScaled(Sent) && Flow.mayExceed(Sent, LargestInt / pedantic::LargeRun))
        GatheredBytes[Flow.asPointer(Call[All.Buffer]).Id] = {&Call, Sent};
      return;
    }
    const auto [Gather, Sent] = GatheredBytes.lookup(Flow.asPointer(Call[All.Counts]).Id);
    const Value Starts = Flow.asPointer(Call[All.Displs]);
    const NodeRef Summed = FilledAt.lookup(Starts.Id);
    const Block *Table = Flow.Now.find(Starts.Id);
    // A table that is narrowed from a wide total is judged by that total.
    if (!Gather || !Summed || !Table || Table->Narrowing ||
        infoOf(Call[All.Type].Name).Bytes != 1 || Flow.pointeeOf(Call, All.Displs).Bytes != 4 ||
        Flow.extentOf(Flow.asPointer(Call[Own.Buffer]).Id).value_or(Sent).isConstant())
      return;
    warn(Flow, Call, All.Displs,
         say("{0} adds up the bytes of all ranks in {2} for {1}: this breaks once they pass 2 GiB",
             quote(Call, All.Displs), quoted(Call), Language.words().AnInt))
        .pedanticIf(pedantic::narrowing(Sent.has(Read | FileSized) ? SignOfSize::TotalOverRanks
                                                                   : SignOfSize::RunningTotal))
        .note(Summed->begin(), "it is filled here")
        .note(Gather->loc(), "each rank's number of bytes is gathered here")
        .note(Call.loc(), remedy(Call));
  }

  /// Whether a quotient counts blocks, which is how large transfers are done right. An int's worth
  /// of them must be more than one call is likely to move.
  static bool countsBlocks(const Query &Flow, const MpiCall &Call, const Atom &Quotient) {
    constexpr int64_t LargeBlock = 64, HugeDivisor = 1 << 16;
    std::optional<int64_t> Divisor = Quotient.Right.constant();
    if (!Divisor || (Quotient.Is != Atom::Div && Quotient.Is != Atom::Shr))
      return false;
    if (Quotient.Is == Atom::Shr)
      Divisor = int64_t{1} << std::clamp<int64_t>(*Divisor, 0, 32);
    const TypeMap *Type = Flow.typeMap(Call[HandleKind::Datatype]);
    return Divisor >= HugeDivisor || !Type || Call[Role::Block].constant() == Divisor ||
           Type->Size.constant().value_or(LargeBlock) >= LargeBlock;
  }
  /// Whether a member is only ever given ints, or summed up from a few small lengths.
  bool onlyGathersSmallAmounts(VariableRef Member) const {
    if (!Member || Member->Kept != ir::Variable::Member)
      return false;
    bool IsAssigned = false;
    for (FunctionRef Function : Unit.functionsAssigning(Member))
      for (const ir::Usage::Amount &Each : Function->Uses->Amounts) {
        if (Each.Member == Member && Each.MayBeLarge)
          return false;
        IsAssigned |= Each.Member == Member;
      }
    return IsAssigned;
  }

  static bool countsBytes(const MpiCall &Call) {
    return Call.Proc->find(Role::Size) != Absent ||
           llvm::any_of(Call.Proc->Transfers, [&](const Transfer &Side) {
             return Side.Bytes != Absent || infoOf(Call[Side.Type].Name).Bytes == 1;
           });
  }

  SignOfSize signOfSize(const Query &Flow, const MpiCall &Call, const Hazard &Narrowing) {
    Term Exact = Narrowing.Exact;
    if (Flow.rangeOf(Exact).Low > LargestInt)
      return SignOfSize::Certain;
    if (!Exact.has(Opaque) || Exact.has(Address) || !Flow.mayExceed(Exact, LargestInt))
      return SignOfSize::None;
    // The smaller of two unknowns is most likely a chunk.
    if (const Atom *Whole = Exact.atom();
        Whole && Whole->Is == Atom::Min && Whole->Left.has(Opaque) && Whole->Right.has(Opaque))
      return SignOfSize::None;
    // Whole blocks, or what is left of them.
    if (llvm::any_of(Exact.parts(), [&](const Part &Each) {
          return countsBlocks(Flow, Call, *Each.Of) ||
                 (Each.Factor < 0 && Each.Of->Is == Atom::Product && (Each.Of->From & Forgotten)) ||
                 (Each.Factor < 0 && Each.Of->Is == Atom::Product &&
                  (Each.Of->Left.atom()->Is == Atom::Div ||
                   Each.Of->Right.atom()->Is == Atom::Div)) ||
                 (Each.Factor < 0 && Each.Of->Is == Atom::Div);
        }))
      return SignOfSize::None;
    if (onlyGathersSmallAmounts(variableOf(withoutCasts(Narrowing.At))))
      return SignOfSize::None;
    bool IsTotal = Exact.has(Forgotten) && isRunningTotal(withoutCasts(Narrowing.At));
    bool FromFile = false, IsWide = false, IsProduct = false;
    forEachAtom(Exact, [&](const Atom &Each) {
      bool IsLarge = Each.Is == Atom::Unknown && Flow.mayExceed(Each.term(), LargestInt);
      FromFile |= IsLarge && (Each.From & FileSized);
      IsWide |= IsLarge && (Each.From & Wide);
      IsProduct |= Each.Is == Atom::Product && Each.Left.has(Opaque) && Each.Right.has(Opaque);
    });

    // A fixed fraction of a product, such as its bits in words, has lost what made it large.
    IsProduct &= !llvm::all_of(Exact.parts(), [](const Part &Each) {
      return llvm::is_contained({Atom::Div, Atom::Shr}, Each.Of->Is) && Each.Of->Right.isConstant();
    });
    bool IsWideOrTotal = IsWide || IsTotal;
    const std::pair<bool, SignOfSize> Signs[] = {
        {IsTotal && Exact.has(Sized), SignOfSize::TotalOverRanks},
        {FromFile, SignOfSize::FileSize},
        {IsProduct, SignOfSize::Product},
        {Call.Proc->is(Action::FileAccess) && (IsWideOrTotal || Exact.has(Measured)),
         SignOfSize::FileAccess},
        {IsWideOrTotal && isScaled(Exact) && countsBytes(Call), SignOfSize::BulkBytes},
        {Shared.Options.StrictCounts, SignOfSize::Unchecked},
        {IsTotal, SignOfSize::RunningTotal},
        {IsWide, SignOfSize::WideType}};
    const auto *First = llvm::find_if(Signs, [](const auto &Each) { return Each.first; });
    return First == std::end(Signs) ? SignOfSize::None : First->second;
  }

  void checkCount(const Query &Flow, const MpiCall &Call, int Position) {
    for (const Hazard *Each = Call[Position].Risk; Each; Each = Each->Earlier) {
      if (Each->In.Bytes != 4)
        continue;
      if (Each->Is == Hazard::Narrowed && signOfSize(Flow, Call, *Each) != SignOfSize::None)
        return report(Flow, Call, Position, *Each);
      if (Each->Is == Hazard::Overflows && Flow.rangeOf(Each->Exact).Low > Each->In.range().High) {
        warn(Flow, Call, Position,
             say("the count of {0} comes from {1}, which overflows {2}", quoted(Call),
                 quoted(Each->At), quoted(Each->At->Of)))
            .about(Each->At->Caret)
            .note(Each->At->Caret, "compute it in 64 bits; then " + remedy(Call));
        return;
      }
    }
  }

  static std::string largeForm(const MpiCall &Call) { return Call.Proc->Name + "_c"; }
  bool hasLargeForm(const MpiCall &Call) const { return Language.hasProcedure(largeForm(Call)); }

  std::string remedy(const MpiCall &Call) const {
    if (Call.Proc->find(Role::Size) != Absent)
      return say("keep the size in an {0}, which this call takes",
                 Language.nameOf(ir::Type::MpiAint));
    return hasLargeForm(Call)
               ? say("use '{0}', which takes an MPI_Count", largeForm(Call))
               : say("move the data in chunks or as a larger datatype, or refuse values above {0}",
                     Language.words().LargestInt);
  }

  void report(const Query &Flow, const MpiCall &Call, int Position, const Hazard &Narrowing) {
    NodeRef Wide = withoutCasts(Narrowing.At);
    SignOfSize Sign = signOfSize(Flow, Call, Narrowing);
    Report &Found =
        warn(Flow, Call, Position,
             say("{0} is narrowed to {3} for {1}, but it {2}: this breaks above 2,147,483,647",
                 quoted(Wide), quoted(Call), describe(Sign, Language.words()),
                 Language.words().AnInt))
            .pedanticIf(pedantic::narrowing(Sign))
            .about(Narrowing.At->Caret);
    NodeRef Written = Call.node(Position);
    bool IsDirect = withoutCasts(Written) == Wide;
    // The large form takes arrays of other types, which only the author can change.
    bool CanRename = hasLargeForm(Call) && Call.Proc->find(Role::Size) == Absent &&
                     llvm::none_of(Call.Proc->Params, [](const Parameter &Each) {
                       return Each.IsArray || Each.Plays == Role::Counts || Each.Plays == Role::Int;
                     });
    Fix Large = CanRename
                    ? Language.useLargeForm(Call.Site->Node, largeForm(Call), Written, Narrowing.At)
                    : Fix();
    if (!IsDirect)
      Found.note(Narrowing.At->begin(), "it is narrowed here", Large);
    // Whether the program may rely on MPI 4 is the author's choice.
    Found.note(Call.loc(), remedy(Call), IsDirect ? Large : Fix());
  }

  void checkReceivedCount(const Query &Flow, const MpiCall &Call) {
    int Result = Call.Proc->find(Role::Int);
    const MpiCall *Read =
        Call[Role::Status].isPointer() ? Filled.lookup(Call[Role::Status].Id) : nullptr;
    const TypeMap *Asked = Flow.typeMap(Call[HandleKind::Datatype]);
    if (!Read || !Asked || Asked->Size.constant().value_or(0) <= 0 ||
        Flow.pointeeOf(Call, Result).Bytes > 4)
      return;
    const Transfer &Side = Read->Proc->Transfers.back();
    const TypeMap *Moved = Flow.typeMap((*Read)[Side.Type]);
    Term Count = (*Read)[Side.Count].Amount;
    if (!Moved || !Moved->Size.isConstant() || !(Count.isConstant() || Count.has(FileSized | Wide)))
      return;
    bool IsSmaller = Asked->Size.Constant < Moved->Size.Constant ||
                     (Flow.rangeOf(Count).High > LargestInt && !(*Read)[Side.Count].Risk);
    Term Elements =
        Flow.terms().apply(Atom::Div, Flow.terms().multiply(Count, Moved->Size), Asked->Size);
    if (!IsSmaller || !Flow.mayExceed(Elements, LargestInt))
      return;
    bool HasLargeForm = hasLargeForm(Call);
    std::string Name = HasLargeForm ? largeForm(Call) : "MPI_Get_elements_x";
    bool CanRename = HasLargeForm || (Asked->Name != Constant::None && Asked->Runs.size() == 1 &&
                                      Language.hasProcedure(Name));
    Fix Large = CanRename ? Language.useLargeResult(Call.Site->Node, Name,
                                                    variableOf(addressedBy(Call.node(Result))))
                          : Fix();
    warn(Flow, Call, Result,
         say("the result of {0} may not fit {1}, and is then MPI_UNDEFINED", quoted(Call),
             Language.words().AnInt))
        .note(Read->loc(),
              say("{0} can move more than 2,147,483,647 of these elements", quoted(*Read)))
        .note(Call.loc(),
              say("ask in the datatype of the transfer, or use '{0}' with an MPI_Count", Name),
              Large);
  }

  /// Arrays that hold each rank's bytes of bulk data: the call that gathered them, and this rank's.
  llvm::DenseMap<ObjectId, std::pair<const MpiCall *, Term>> GatheredBytes;
  llvm::DenseMap<ObjectId, NodeRef> FilledAt;       ///< Where a loop has last written to an array.
  llvm::DenseMap<ObjectId, const MpiCall *> Filled; ///< The transfer that each status describes.
};

} // namespace

MPILINT_RULE(CountOverflow)

} // namespace mpilint
