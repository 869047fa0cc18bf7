//===- CountOverflow.cpp - Large values narrowed into int counts ----------===//
//   MPI_Offset length = ...;  MPI_File_read(f, text, length, ...);
// Narrowing alone is too common to report: there must be a sign that the value
// can be large, and no guard that bounds it.
//===----------------------------------------------------------------------===//
#include "checks/ir/Layout.h"
#include "checks/rules/support/Rule.h"

using namespace clang;

namespace mpilint {
namespace {

using pedantic::SignOfSize;

StringRef describe(SignOfSize Sign) {
  switch (Sign) {
  case SignOfSize::Certain:
    return "is always larger";
  case SignOfSize::FileSize:
    return "comes from a file size, an MPI_Offset or an MPI_Count";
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

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    if (Flow.Replaying)
      return;
    for (auto [Index, Param] : llvm::enumerate(Call.Proc->Params)) {
      int Position = static_cast<int>(Index);
      bool IsCount =
          llvm::is_contained({Role::Count, Role::TargetCount, Role::Bytes}, Param.Plays) ||
          (Call.Proc->is(Action::TypeBuild) &&
           llvm::is_contained({Role::Length, Role::Block, Role::Stride}, Param.Plays) &&
           !Param.IsArray);
      if (IsCount)
        checkCount(Flow, Now, Call, Position);
      const Block *Table = Param.Plays == Role::Counts || Param.Plays == Role::Displs
                               ? Now.find(Flow.asPointer(Call[Position]).Id)
                               : nullptr;
      if (Table && Table->Narrowing &&
          signOfSize(Flow, Now, Call, *Table->Narrowing) != SignOfSize::None)
        report(Flow, Now, Call, Position, *Table->Narrowing);
    }
    const Value &Status = Call[Role::Status];
    if (Call.Proc->is(Action::GetCount))
      checkReceivedCount(Flow, Now, Call);
    else if (Status.isPointer())
      Filled[Status.Id] = Call.Proc->Transfers.empty() ? nullptr : &Call;
  }

  void entryDone(Evaluator &Flow) override { Filled.clear(); }

private:
  /// Whether a member is only ever given ints, or summed up from a few small lengths.
  bool onlyGathersSmallAmounts(const ValueDecl *Member) {
    bool IsAssigned = false, IsLarge = false;
    auto AssignmentTo = [&](const Stmt &Node) {
      const auto *Assignment = dyn_cast<BinaryOperator>(&Node);
      return Assignment && Assignment->isAssignmentOp() &&
                     declarationOf(Assignment->getLHS()) == Member
                 ? Assignment
                 : nullptr;
    };
    for (const FunctionDecl *Function : isa_and_nonnull<FieldDecl>(Member)
                                            ? Unit.functionsAssigning(Member)
                                            : std::vector<const FunctionDecl *>())
      forEachStatement(*Function, [&](const Stmt &Node) {
        if (isa<ForStmt, WhileStmt, CXXForRangeStmt>(Node))
          forEachStatement(&Node, [&](const Stmt &Inner) {
            IsLarge |= AssignmentTo(Inner) &&
                       !isa<CallExpr>(AssignmentTo(Inner)->getRHS()->IgnoreParenImpCasts());
          });
        if (const BinaryOperator *Assignment = AssignmentTo(Node)) {
          const Expr *Amount = Assignment->getRHS()->IgnoreParenImpCasts();
          const auto *Length = dyn_cast<CXXMemberCallExpr>(Amount);
          IsAssigned = true;
          IsLarge |= Unit.shapeOf(Amount->getType()).Bytes > 4 && !Amount->containsErrors() &&
                     !Amount->isEvaluatable(Unit.Context) &&
                     !(Length && standardClassName(Length->getRecordDecl()) == "basic_string");
        }
      });
    return IsAssigned && !IsLarge;
  }

  static bool countsBytes(const MpiCall &Call) {
    return llvm::any_of(Call.Proc->Transfers, [&](const Transfer &Side) {
      return Side.Bytes != Absent || infoOf(Call[Side.Type].Name).Bytes == 1;
    });
  }

  SignOfSize signOfSize(Evaluator &Flow, const State &Now, const MpiCall &Call,
                        const Hazard &Narrowing) {
    Term Exact = Narrowing.Exact;
    if (Flow.rangeOf(Now, Exact).Low > LargestInt)
      return SignOfSize::Certain;
    if (!Exact.has(Opaque) || Exact.has(Address) || !Flow.mayExceed(Now, Exact, LargestInt))
      return SignOfSize::None;
    // Whole blocks and what is left of them are how large transfers are done right.
    static constexpr int64_t LargeBlock = 64;
    if (llvm::any_of(Exact.parts(), [](const Part &Each) {
          return (Each.Of->Is == Atom::Div && Each.Of->Right.constant() >= LargeBlock) ||
                 (Each.Of->Is == Atom::Shr &&
                  Each.Of->Right.constant() >= llvm::Log2_64(LargeBlock)) ||
                 (Each.Factor < 0 && Each.Of->Is == Atom::Product && (Each.Of->From & Forgotten)) ||
                 (Each.Factor < 0 && Each.Of->Is == Atom::Product &&
                  (Each.Of->Left.atom()->Is == Atom::Div ||
                   Each.Of->Right.atom()->Is == Atom::Div)) ||
                 (Each.Factor < 0 && Each.Of->Is == Atom::Div);
        }))
      return SignOfSize::None;
    if (onlyGathersSmallAmounts(declarationOf(Narrowing.At->IgnoreParenCasts())))
      return SignOfSize::None;
    bool IsTotal = Exact.has(Forgotten) && isRunningTotal(Narrowing.At->IgnoreParenCasts());
    bool FromFile = false, IsWide = false, IsProduct = false;
    forEachAtom(Exact, [&](const Atom &Each) {
      bool IsLarge = Each.Is == Atom::Unknown && Flow.mayExceed(Now, Each.term(), LargestInt);
      FromFile |= IsLarge && (Each.From & FileSized);
      IsWide |= IsLarge && (Each.From & Wide);
      IsProduct |= Each.Is == Atom::Product && Each.Left.has(Opaque) && Each.Right.has(Opaque);
    });
    bool IsScaled = llvm::any_of(Exact.parts(), [](const Part &Each) { return Each.Factor >= 4; });
    bool IsWideOrTotal = IsWide || IsTotal;
    const std::pair<bool, SignOfSize> Signs[] = {
        {IsTotal && Exact.has(Sized), SignOfSize::TotalOverRanks},
        {FromFile, SignOfSize::FileSize},
        {IsProduct, SignOfSize::Product},
        {Call.Proc->is(Action::FileAccess) && (IsWideOrTotal || Exact.has(Measured)),
         SignOfSize::FileAccess},
        {IsWideOrTotal && IsScaled && countsBytes(Call), SignOfSize::BulkBytes},
        {Shared.Options.StrictCounts, SignOfSize::Unchecked},
        {IsTotal, SignOfSize::RunningTotal},
        {IsWide, SignOfSize::WideType}};
    const auto *First = llvm::find_if(Signs, [](const auto &Each) { return Each.first; });
    return First == std::end(Signs) ? SignOfSize::None : First->second;
  }

  void checkCount(Evaluator &Flow, const State &Now, const MpiCall &Call, int Position) {
    for (const Hazard *Each = Call[Position].Risk; Each; Each = Each->Earlier) {
      if (Each->In.Bytes != 4)
        continue;
      if (Each->Is == Hazard::Narrowed && signOfSize(Flow, Now, Call, *Each) != SignOfSize::None)
        return report(Flow, Now, Call, Position, *Each);
      if (Each->Is == Hazard::Overflows &&
          Flow.rangeOf(Now, Each->Exact).Low > Each->In.range().High) {
        warn(Flow, Now, Call, Position,
             say("the count of {0} comes from {1}, which overflows {2}", quoted(Call),
                 Text.quote(Each->At), Text.quote(Each->At->getType())))
            .about(Each->At->getExprLoc())
            .note(Each->At->getExprLoc(), "compute it in 64 bits; then " + remedy(Call));
        return;
      }
    }
  }

  const FunctionDecl *largeForm(const MpiCall &Call) {
    return Unit.Mpi.function(Call.Proc->Name + "_c");
  }

  std::string remedy(const MpiCall &Call) {
    return largeForm(Call)
               ? say("use '{0}_c', which takes an MPI_Count", Call.Proc->Name)
               : "move the data in chunks or as a larger datatype, or refuse values above INT_MAX";
  }

  void report(Evaluator &Flow, const State &Now, const MpiCall &Call, int Position,
              const Hazard &Narrowing) {
    const Expr *Wide = Narrowing.At->IgnoreParenCasts();
    SignOfSize Sign = signOfSize(Flow, Now, Call, Narrowing);
    Report &Found =
        warn(Flow, Now, Call, Position,
             say("{0} is narrowed to an int for {1}, but it {2}: this breaks above 2,147,483,647",
                 Text.quote(Wide), quoted(Call), describe(Sign)))
            .pedanticIf(pedantic::narrowing(Sign))
            .about(Narrowing.At->getExprLoc());
    const Expr *Written = Call.node(Position);
    bool IsDirect = Written && Written->IgnoreParenCasts() == Wide;
    // The large form takes arrays of other types, which only the author can change.
    bool CanRename = largeForm(Call) && llvm::none_of(Call.Proc->Params, [](const Parameter &Each) {
                       return Each.IsArray || Each.Plays == Role::Counts || Each.Plays == Role::Int;
                     });
    Fix Rename = CanRename ? Text.renameCallee(Call.Site->Node, Call.Proc->Name + "_c") : Fix();
    Fix Uncast = IsDirect && Written->IgnoreImpCasts() != Wide
                     ? Source::combine({Rename, Text.replace(Written, Text.text(Wide))})
                     : Rename;
    if (!IsDirect)
      Found.note(Narrowing.At->getBeginLoc(), "it is narrowed here",
                 Source::combine({Rename, widen(declarationOf(Written), Narrowing)}));
    // Whether the program may rely on MPI 4 is the author's choice.
    Found.note(Call.loc(), remedy(Call), IsDirect ? Uncast : Fix());
  }

  /// Widens a variable whose initialiser is the narrowing.
  Fix widen(const ValueDecl *Named, const Hazard &Narrowing) {
    const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
    const Expr *Wide = Narrowing.At->IgnoreParenCasts();
    if (!Variable || !Variable->getInit() || Variable->getInit()->IgnoreParenCasts() != Wide)
      return {};
    Fix Retype = Text.retype(Variable, "MPI_Count");
    return Variable->getInit()->IgnoreImpCasts() == Wide
               ? Retype
               : Source::combine({Retype, Text.replace(Variable->getInit(), Text.text(Wide))});
  }

  void checkReceivedCount(Evaluator &Flow, const State &Now, const MpiCall &Call) {
    int Result = Call.Proc->find(Role::Int);
    const MpiCall *Read =
        Call[Role::Status].isPointer() ? Filled.lookup(Call[Role::Status].Id) : nullptr;
    const TypeMap *Asked = Flow.typeMap(Now, Call[HandleKind::Datatype]);
    if (!Read || !Asked || Asked->Size.constant().value_or(0) <= 0 ||
        Flow.pointeeOf(Call, Result).Bytes > 4)
      return;
    const Transfer &Side = Read->Proc->Transfers.back();
    const TypeMap *Moved = Flow.typeMap(Now, (*Read)[Side.Type]);
    Term Count = (*Read)[Side.Count].Amount;
    if (!Moved || !Moved->Size.isConstant() || !(Count.isConstant() || Count.has(FileSized | Wide)))
      return;
    bool IsSmaller = Asked->Size.Constant < Moved->Size.Constant ||
                     (Flow.rangeOf(Now, Count).High > LargestInt && !(*Read)[Side.Count].Risk);
    Term Elements = Flow.Pool.apply(Atom::Div, Flow.Pool.multiply(Count, Moved->Size), Asked->Size);
    if (!IsSmaller || !Flow.mayExceed(Now, Elements, LargestInt))
      return;
    bool HasLargeForm = largeForm(Call);
    std::string Name = HasLargeForm ? Call.Proc->Name + "_c" : "MPI_Get_elements_x";
    Fix Edit = HasLargeForm || (Asked->Name != Constant::None && Asked->Runs.size() == 1 &&
                                Unit.Mpi.function(Name))
                   ? Source::combine({Text.renameCallee(Call.Site->Node, Name),
                                      Text.retype(declarationOf(addressedBy(Call.node(Result))),
                                                  "MPI_Count", Call.Site->Node)})
                   : Fix();
    warn(Flow, Now, Call, Result,
         say("the result of {0} may not fit an int, and is then MPI_UNDEFINED", quoted(Call)))
        .note(Read->loc(),
              say("{0} can move more than 2,147,483,647 of these elements", quoted(*Read)))
        .note(Call.loc(),
              say("ask in the datatype of the transfer, or use '{0}' with an MPI_Count", Name),
              Edit);
  }

  llvm::DenseMap<ObjectId, const MpiCall *> Filled; ///< The transfer that each status describes.
};

} // namespace

MPILINT_RULE(CountOverflow)

} // namespace mpilint
