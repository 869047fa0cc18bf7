//===- InvalidArgument.cpp - Arguments that the standard forbids ----------===//
// Judges each argument by its role in the table. A literal that happens to be
// one implementation's value for a constant is wrong in all the others.
//===----------------------------------------------------------------------===//
#include "checks/rules/arguments/Combinations.h"
#include "checks/rules/support/BufferView.h"
#include "checks/rules/support/Peers.h"

using namespace llvm;

namespace mpilint {
namespace {

class InvalidArgumentRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    const auto Judged = pedanticWhile(expectsFailure(Flow.Now) && pedantic::ExpectedFailure);
    checkSendBuffer(Flow, Call);
    for (int Position = 0; Position < std::ssize(Call.Args); ++Position) {
      if (isIgnored(Flow, Call, Position))
        continue;
      std::string Problem = problemAt(Flow, Call, Position);
      if (Problem.empty())
        Problem = problemInSetting(Flow, Call, Position);
      if (Problem.empty())
        continue;
      Report &Found =
          warn(Flow, Call, Position,
               say("{0} is given {1} {2}", quoted(Call), quote(Call, Position), Problem));
      Found.ExplainsErrors = Call.Site->Node->Extent;
      const Parameter &Param = Call.Proc->Params[Position];
      if (const Value &Given = Call[Position]; Given.Name != Constant::None)
        Found.because(infoOf(Given.Name).Name);
      else if (Given.constant() && !Flow.knowsRanks())
        Found.because(*Given.constant());
      Found.pedanticIf(Param.Plays == Role::Status && Call[Position].isNull() &&
                       pedantic::nullStatus(*Call.Proc));
      // The status has no part in the message, so it neither causes nor follows from another fault.
      if (Param.Plays == Role::Status)
        Found.standsAlone();
      // A helper may test the pointer that it is given, so only a null at the call itself can go.
      NodeRef Written = Call.node(Position), Bare = withoutCasts(Written);
      Constant Ignore = Param.IsArray ? Mpi_STATUSES_IGNORE : Mpi_STATUS_IGNORE;
      if (Param.Plays == Role::Status && Param.Passed == Parameter::Out &&
          procedureOf(Call.Site->Callee) &&
          (isA(Bare, ir::Node::Integer) || isA(Bare, ir::Node::Null)))
        Found.fix(Language.useConstant(Written, Ignore)).SuitsAllInstances = true;
      return;
    }
    if (std::optional<MissingPeer> Found = findMissingPeer(Flow, Call);
        Found && !Found->AssumesCount)
      warn(Flow, Call, Found->Position,
           say("{0} names a rank that does not exist: {1} is {2} on rank {3} of {4}", quoted(Call),
               quote(Call, Found->Position), Found->Rank.value_or(0), Found->Example.Rank,
               Found->Example.Processes))
          .strikes(Harm::Aborts, Found->Example)
          .IsVoid |= Flow.knowsRanks() && Shared.NeededProcesses;
  }

  void entryDone(const Evaluation &Flow) override { HasAttached = false; }

private:
  /// Some path from the entry has attached a buffer.
  bool HasAttached = false;

  void checkSendBuffer(const Query &Flow, const MpiCall &Call) {
    HasAttached |= Call.Proc->is(Action::AttachBuffer);
    // Unseen code may have attached one.
    if (Call.Proc->is(Action::Bsend) && !Call.Proc->Persistent && !HasAttached &&
        Flow.isWholeProgram() && !Flow.Now.MayFinalizeElsewhere && !Flow.Now.HasMissedCode &&
        !Flow.Now.IsAside && Flow.coverage().Skipped.empty() && !Call.InLoop &&
        Call[Role::Dest].Name != Mpi_PROC_NULL)
      warn(Flow, Call, Absent, say("{0} is called, but no buffer is attached", quoted(Call)))
          .because("no buffer")
          .note(Call.loc(), "call MPI_Buffer_attach first");
  }
  static bool mayLackDimensions(const State &Now, const MpiCall &Call) {
    const HandleState *Grid = Now.find(Call[HandleKind::Comm]);
    return Call.Proc->is(Action::CartRank, Action::CartSub) &&
           !(Grid && Grid->Made->Proc->is(Action::CartCreate) &&
             (*Grid->Made)[Role::Length].constant() > 0);
  }

  static bool isIgnored(const Query &Flow, const MpiCall &Call, int Position) {
    SmallVector<Transfer, 2> Described = buffersDescribedBy(Call, Position);
    return !Described.empty() && none_of(Described, [&](const Transfer &Side) {
      return isUsedOnSomeRank(Flow, Call, Side);
    });
  }

  std::string problemAt(const Query &Flow, const MpiCall &Call, int Position) {
    const Parameter &Param = Call.Proc->Params[Position];
    const Value &Given = Call[Position];
    if (llvm::is_contained({Role::Other, Role::Cookie, Role::Buffer}, Param.Plays) ||
        (Param.Plays == Role::Base && Param.Passed == Parameter::In))
      return "";
    bool IsList =
        Param.IsArray || llvm::is_contained({Role::Counts, Role::Displs, Role::Types}, Param.Plays);
    if (Param.Passed != Parameter::In || IsList) {
      bool MayBeEmpty =
          IsList && (Call.Proc->is(Action::Neighbor) || mayLackDimensions(Flow.Now, Call) ||
                     (Call.Proc->find(Role::Length) != Absent &&
                      Flow.rangeOf(Flow.identity(Call[Role::Length])).Low < 1));
      const bool IsEmpty = IsList && Call.Proc->find(Role::Length) != Absent &&
                           Flow.rangeOf(Flow.identity(Call[Role::Length])).High < 1;
      if (Given.isNull() && Param.Plays == Role::Status && !Given.Risk && !IsEmpty)
        return Param.Passed == Parameter::Out ? "for its status, but only some libraries take a "
                                                "null pointer for MPI_STATUS_IGNORE"
                                              : "for its status, but that is null";
      if (((Given.isNull() && !Given.Risk) ||
           (Given.Is == Value::Unset && trustsUnset(Flow.Now))) &&
          !MayBeEmpty)
        return say("where it needs {0}, but that is {1}",
                   IsList ? "an array" : "the address of a variable",
                   Given.isNull() ? "null" : "not set");
      if (Param.Plays == Role::Dims && Param.Passed == Parameter::InOut && Given.isPointer() &&
          !Flow.Now.HasMissedCode && Flow.element(Given, 0, IntShape).Is == Value::Unset)
        return "before its entries are set; make the free dimensions 0";
      return Param.Passed == Parameter::In ? listProblem(Flow, Call, Position) : "";
    }
    return Param.Handle != HandleKind::None ? handleProblem(Flow.Now, Call, Position)
                                            : numberProblem(Flow, Call, Position);
  }

  HandleKind kindOf(const State &Now, const MpiCall &Call, int Position) {
    const Value &Given = Call[Position];
    if (Given.Is == Value::Handle)
      return Now.find(Given) ? Now.find(Given)->Kind : infoOf(Given.Name).Handle;
    return Call.node(Position) ? withoutImplicit(Call.node(Position))->Of->AsScalar.Handle
                               : HandleKind::None;
  }

  std::string handleProblem(const State &Now, const MpiCall &Call, int Position) {
    const Parameter &Param = Call.Proc->Params[Position];
    const Value &Given = Call[Position];
    HandleKind Kind = kindOf(Now, Call, Position);
    if (Kind != HandleKind::None && Kind != Param.Handle)
      return say("where it needs an {0}, but that is an {1}", typeNameOf(Param.Handle),
                 typeNameOf(Kind));
    if (Given.isNull() && Param.Handle == HandleKind::File)
      return "";

    if (Given.constant() || Given.IsProcessId)
      return say("where it needs an {0}, but that is {1}", typeNameOf(Param.Handle),
                 Given.isNull() ? "zero" : "a plain number");
    if (Param.Handle == HandleKind::Op && !Call.Proc->isOneSided() &&
        (Given.Name == Mpi_REPLACE || Given.Name == Mpi_NO_OP))
      return "as its operation, but that is for one-sided calls only";
    if (Param.Handle == HandleKind::Op && Call.Proc->isOneSided() && Given.handleId())
      return "as its operation, but one-sided calls take predefined operations only";

    if (!infoOf(Given.Name).IsNull || acceptsNull(Call, Position) || !Given.Source)
      return "";
    bool IsWrittenHere =
        withoutCasts(Given.Source) == withoutCasts(argumentAt(Call, Position).Node);
    // A variable that starts as MPI_INFO_NULL is mistaken for an empty object.
    IsWrittenHere |= Param.Handle == HandleKind::Info && !isA(Given.Source, ir::Node::Call);
    return IsWrittenHere ? say("where it needs a real {0}", nounOf(Param.Handle)) : "";
  }

  std::string listProblem(const Query &Flow, const MpiCall &Call, int Position) {
    Role Plays = Call.Proc->Params[Position].Plays;
    bool NamesMembers = Call.Proc->is(Action::GroupIncl, Action::GroupExcl);
    if (Plays != Role::Counts && Plays != Role::Block && Plays != Role::Dims && !NamesMembers)
      return "";
    std::optional<int64_t> Length = Call[Role::Length].constant();
    if (Plays == Role::Counts)
      Length = Call.Proc->is(Action::Neighbor) ? 0 : Flow.communicatorOf(Call).Size.constant();
    SmallVector<int64_t> Items =
        Flow.constants(Call, Position, Length).value_or(SmallVector<int64_t>());
    for (auto [Index, Item] : llvm::enumerate(Items)) {
      if (Item < (Plays == Role::Dims ? 1 : 0))
        return say("with {0} as its entry {1}", Item, Index + Language.words().FirstIndex);
      if (NamesMembers && llvm::count(Items, Item) > 1)
        return say("with rank {0} in it twice", Item);
    }
    if (Call.Proc->is(Action::TypeSubarray) && Plays == Role::Block) {
      auto Sizes = Flow.constants(Call, Call.Proc->find(Role::Dims), Length),
           Starts = Flow.constants(Call, Call.Proc->find(Role::Place), Length);
      for (size_t Axis = 0; Sizes && Starts && Axis < Items.size(); ++Axis)
        if ((*Starts)[Axis] < 0 || Items[Axis] > (*Sizes)[Axis] - (*Starts)[Axis])
          return say("for a part that reaches outside the array in dimension {0}", Axis);
    }
    return "";
  }

  static StringRef nounOf(Role Plays) {
    static constexpr std::pair<Role, const char *> Nouns[] = {{Role::Count, "count"},
                                                              {Role::TargetCount, "target count"},
                                                              {Role::Bytes, "size"},
                                                              {Role::Length, "count"},
                                                              {Role::Size, "size"},
                                                              {Role::Block, "block length"},
                                                              {Role::Unit, "displacement unit"},
                                                              {Role::Dest, "destination"},
                                                              {Role::Source, "source"},
                                                              {Role::Root, "root"},
                                                              {Role::Target, "target"},
                                                              {Role::Rank, "rank"},
                                                              {Role::Tag, "tag"},
                                                              {Role::RecvTag, "tag"},
                                                              {Role::Color, "colour"},
                                                              {Role::Direction, "direction"},
                                                              {Role::TargetDisp, "displacement"},
                                                              {Role::Offset, "offset"},
                                                              {Role::Assert, "assertion"},
                                                              {Role::LockType, "lock type"},
                                                              {Role::AccessMode, "access mode"},
                                                              {Role::Whence, "origin"},
                                                              {Role::Order, "order"},
                                                              {Role::Level, "thread level"}};
    const auto *Found = llvm::find_if(Nouns, [&](const auto &Each) { return Each.first == Plays; });
    return Found == std::end(Nouns) ? "" : Found->second;
  }
  static StringRef nounOf(HandleKind Kind) { return mpilint::nounOf(Kind); }

  static StringRef meantByNegative(Role Plays) {
    switch (Plays) {
    case Role::Source:
      return "MPI_ANY_SOURCE or MPI_PROC_NULL";
    case Role::RecvTag:
      return "MPI_ANY_TAG";
    case Role::Dest:
      return "MPI_PROC_NULL";
    case Role::Color:
      return "MPI_UNDEFINED";
    default:
      return "";
    }
  }

  static bool suits(Constant Name, Role Plays) {
    if (Name == Mpi_PROC_NULL)
      return namesRank(Plays) && Plays != Role::Rank;
    if (Name == Mpi_ANY_TAG)
      return Plays == Role::RecvTag;
    return infoOf(Name).Plays == Plays;
  }

  std::string numberProblem(const Query &Flow, const MpiCall &Call, int Position) {
    Role Plays = Call.Proc->Params[Position].Plays;
    const Value &Given = Call[Position];
    StringRef Noun = nounOf(Plays);
    if (Noun.empty())
      return "";
    auto As = [&](const Twine &Reason) { return ("as its " + Noun + ", but " + Reason).str(); };
    if (HandleKind Kind = kindOf(Flow.Now, Call, Position); Kind != HandleKind::None)
      return As("that is an " + typeNameOf(Kind));
    // Only a run with no guesses shows for sure that nothing has set it.
    if (Given.Is == Value::Unset && Flow.knowsRanks() && trustsUnset(Flow.Now) &&
        Plays != Role::Color)
      return As("that has not been set");
    if (!Given.isNumber())
      return "";
    if (infoOf(Given.Name).Plays == Role::Key)
      return As(quoted(Given.Name) + " is the key of an attribute, not its value");
    if (Given.Name != Constant::None && !suits(Given.Name, Plays))
      return As(Given.Name == Mpi_ANY_TAG || Given.Name == Mpi_ANY_SOURCE
                    ? "that wildcard is not allowed there"
                    : "that constant is meant for another argument");
    if (Plays == Role::Root && Given.Name != Constant::None && Flow.isWholeProgram() &&
        !Flow.communicatorOf(Call).MayBeInter)
      return As("that is for intercommunicators only");
    if (Given.Name != Constant::None)
      return flagProblem(Call, Plays, Given).empty() ? "" : As(flagProblem(Call, Plays, Given));
    if (llvm::is_contained({Role::LockType, Role::Whence, Role::Order, Role::AccessMode}, Plays) &&
        Given.constant())
      return As("the values of MPI's constants differ between libraries");
    if (Plays == Role::Assert &&
        (Given.constant().value_or(0) != 0 ||
         (Given.Amount.has(Ranked | Sized | Counted) && !Given.Amount.has(Opaque)) ||
         Given.IsProcessId))
      return As("that must be 0 or a combination of MPI_MODE_ constants");
    if (Plays == Role::Direction)
      if (const HandleState *Comm = Flow.Now.find(Call[HandleKind::Comm]);
          Comm && Comm->Made->Proc->is(Action::CartCreate))
        if (std::optional<int64_t> Axes = (*Comm->Made)[Role::Length].constant();
            Axes && Given.constant() >= Axes)
          return As("the grid has only " + counted(*Axes, "dimension"));
    bool MayBeNegative = Plays == Role::Offset && Call.Proc->find(Role::Whence) != Absent &&
                         Call[Role::Whence].Name != Mpi_SEEK_SET;
    int64_t Least = Plays == Role::Unit;
    if (MayBeNegative || Given.Amount.has(Opaque) || Flow.rangeOf(Given.Amount).Low >= Least ||
        (namesRank(Plays) && !Given.constant()))
      return "";
    std::optional<Witness> Example =
        Flow.refute(Given.Amount, [&](ArrayRef<int64_t> V) { return V[0] < Least; });
    if (!Example ||
        (!Given.constant() && !Flow.isWholeProgram() && hasGuard(Flow.Now, Supplied | Forgotten)))
      return "";
    StringRef Meant = meantByNegative(Plays);
    return As(say("that is {0}{1}{2}", Least ? "not positive" : "negative", atCount(*Example),
                  Meant.empty() ? "" : say("; write {0} if that is meant", Meant)));
  }

  StringRef flagProblem(const MpiCall &Call, Role Plays, const Value &Flags) {
    auto Has = [&](Constant Flag) { return Unit.hasFlag(Flags.constant(), Flag).value_or(false); };
    if (Plays == Role::AccessMode && Flags.constant()) {
      if (Has(Mpi_MODE_RDONLY) + Has(Mpi_MODE_WRONLY) + Has(Mpi_MODE_RDWR) != 1)
        return "that needs exactly one of MPI_MODE_RDONLY, MPI_MODE_WRONLY and MPI_MODE_RDWR";
      if (Has(Mpi_MODE_RDONLY) && (Has(Mpi_MODE_CREATE) || Has(Mpi_MODE_EXCL)))
        return "a read-only file cannot be created";
    }
    if (Plays != Role::Assert)
      return "";
    bool IsFence = Call.Proc->is(Action::Fence);
    bool Misplaced = IsFence ? Has(Mpi_MODE_NOCHECK)
                             : Has(Mpi_MODE_NOPRECEDE) || Has(Mpi_MODE_NOSUCCEED) ||
                                   (!Call.Proc->is(Action::WinPost) &&
                                    (Has(Mpi_MODE_NOSTORE) || Has(Mpi_MODE_NOPUT)));
    return Misplaced ? "that assertion belongs to another call" : "";
  }
};

} // namespace

MPILINT_RULE(InvalidArgument)

} // namespace mpilint
