//===- OffsetOverflow.cpp - Offsets and addresses in 32 bits --------------===//
//   MPI_File_write_at(f, rank * n, ...);   // the product is an int
// Merely widening an int is no fault. Offsets that are printed as ints are left
// to the front end.
//===----------------------------------------------------------------------===//
#include "checks/rules/counts/Offsets.h"

using namespace llvm;

namespace mpilint {
namespace {

class OffsetOverflowRule : public OffsetRule {
public:
  using OffsetRule::OffsetRule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    OffsetRule::mpiCall(Flow, Call);
    if (Call.Proc->is(Action::Scan, Action::Exscan) && !Flow.knowsRanks())
      noteScan(Flow, Call);
    FunctionRef Callee = Call.Site->Callee;
    if (!procedureOf(Callee))
      return;
    for (int Position = 0; Position < std::min<int>(Callee->Params.size(), Call.Args.size());
         ++Position)
      if (TypeRef Wanted = Callee->Params[Position]->Of->Pointee;
          Wanted && !wideTypeName(Wanted->Called).empty())
        checkPointee(Flow, Call, Position, Wanted);
  }

  void computed(const Query &Flow, const Instruction &Step, const Value &Operand, const Value &,
                const Value &Result) override {
    NodeRef Cast = Step.Node;
    if (Step.Does != Op::Convert || Step.Type.Bytes != 4 || Step.From.Bytes != 8 ||
        !Operand.Amount.has(Address | FileSized) || !isImplicitConversion(Cast))
      return;
    // An argument that is too large for its call is a matter for count-overflow.
    if (!Operand.Amount.has(Address) && Step.Use != ResultUse::Kept)
      return;
    ir::Type::Alias Type = Cast->Operand->Of->Called;
    const Atom *Whole = Term(0, Operand.Amount.Rest).atom();
    if (wideTypeName(Type).empty() || !Whole || !Whole->isSymbol() ||
        !Flow.mayExceed(Operand.Amount, Step.Type.range().High))
      return;
    Report &Found = warn(Flow, Cast->begin(),
                         say("the {0} {1} is kept in {2}, which loses its upper half",
                             Operand.Amount.has(Address) ? "address" : "offset", quoted(Cast),
                             quoted(Cast->Of)));
    Found.about(Cast->Caret).IsLastResort = true;
    offerRetype(Found, Language.initializedBy(Flow.Now.top().Runs->Of, Cast), Type);
  }

  void entryDone(const Evaluation &Flow) override { Scans.clear(); }

private:
  void noteScan(const Query &Flow, const MpiCall &Call) {
    const Transfer &Own = Call.Proc->Transfers.front();
    const Value &Sum = Call[Call.Proc->Transfers.back().Buffer];
    const Value &Given = Call[Own.Buffer].Name == Mpi_IN_PLACE ? Sum : Call[Own.Buffer];
    const Term Amount = Flow.peek(Given, IntShape).Amount;
    if (Call[HandleKind::Op].Name == Mpi_SUM && Call[Own.Count].constant() == 1 &&
        Sum.isPointer() &&
        is_contained({Mpi_INT, Mpi_INTEGER, Mpi_INTEGER4, Mpi_UNSIGNED, Mpi_INT32_T, Mpi_UINT32_T},
                     Call[Own.Type].Name) &&
        !Amount.has(Measured) && Flow.mayExceed(Amount, IntShape.range().High / pedantic::LargeRun))
      Scans[Sum.Id] = &Call;
  }

  /// False unless the offset is made from a sum over the ranks that a scan has left in 32 bits.
  bool checkScanned(const Query &Flow, const MpiCall &Call, int Position) {
    for (const MpiCall *Scan : make_second_range(Scans)) {
      const int Result = Scan->Proc->Transfers.back().Buffer;
      const Atom *Sum = Flow.peek((*Scan)[Result], IntShape).Amount.atom();
      if (!Sum || !(Sum->From & Forgotten) || !mentions(Call[Position].Amount, Sum) ||
          !Flow.mayExceed(Sum->term(), IntShape.range().High - 1))
        continue;
      warn(Flow, *Scan, Result,
           say("{0} sums over the ranks in 32 bits, but the result becomes an offset in a file, "
               "which may lie beyond them",
               quoted(*Scan)))
          .note(argumentAt(Call, Position).loc(),
                say("{0} takes it here; scan {1} values with MPI_OFFSET", quoted(Call),
                    Language.nameOf(ir::Type::MpiOffset)));
      return true;
    }
    return false;
  }
  static bool isImplicitConversion(NodeRef Any) { return Any && Any->IsImplicitConversion; }

  /// Judges a pointer to what MPI takes for one of its 64-bit integers.
  void checkPointee(const Query &Flow, const MpiCall &Call, int Position, TypeRef Wanted) {
    NodeRef Written = withoutCasts(Call.node(Position));
    if (!Written || (Written->Of->Is != ir::Type::Pointer && Written->Of->Is != ir::Type::Array))
      return;
    TypeRef Held = pointeeOrElement(Written->Of);
    if (!Held->isInteger() || Held->IsChar || Held->AsScalar.Bytes >= Wanted->AsScalar.Bytes)
      return;
    NodeRef Holder = withoutAddress(Written);
    if (Holder->Is == ir::Node::Element)
      Holder = Holder->Operand;
    VariableRef Variable = variableOf(Holder);
    warn(Flow, Call, Position,
         say("{0} holds {1}, but {2} uses it as {3}", quoted(Holder), quoted(Held), quoted(Call),
             wideTypeName(Wanted->Called)))
        .about(Variable ? Variable->Loc : Location())
        .because(Held->Plain->Name->Canonical)
        .fix(Language.widen(Variable, Wanted->Called))
        .ExplainsErrors = Call.Site->Node->Extent;
  }
  void checkOffset(const Query &Flow, const MpiCall &Call, int Position) override {
    if (Call.Proc->Params[Position].Plays == Role::Offset && checkScanned(Flow, Call, Position))
      return;
    for (const Hazard *Each = Call[Position].Risk; Each; Each = Each->Earlier)
      if (Each->Is == Hazard::Narrowed && Each->In.Bytes == 4 &&
          Flow.mayExceed(Each->Exact, Each->In.range().High) &&
          (Call.Proc->Params[Position].Plays == Role::Offset || Each->Exact.has(Address))) {
        Report &Found = warn(Flow, Each->At->begin(),
                             say("the offset {0} is narrowed to {1}, which loses its upper half",
                                 quoted(withoutCasts(Each->At)), quoted(Each->At->Of)))
                            .about(Each->At->Caret)
                            .note(argumentAt(Call, Position).loc(),
                                  say("{0} takes it as an {1} here; keep it in one", quoted(Call),
                                      typeNameAt(Call, Position)));
        if (isImplicitConversion(Each->At))
          offerRetype(Found, Language.initializedBy(Flow.Now.top().Runs->Of, Each->At),
                      typeAt(Call, Position));
        return;
      }
    checkWrapping(Flow, Call, Position, /*Signed=*/true);
    NodeRef Written = argumentAt(Call, Position).Node;
    if (!Call[Role::Offset].Amount.has(Forgotten) ||
        !Flow.mayExceed(Call[Position].Amount, IntShape.range().High - 1) ||
        !isRunningTotal(Written))
      return;
    VariableRef Total = variableOf(Written);
    if (Total->Of->AsScalar.Bytes == 4)
      offerRetype(warn(Flow, Call, Position,
                       say("the offset {0} is a running total kept in {1}, which cannot reach far "
                           "into a large file",
                           quoted(Written), quoted(Total->Of)))
                      .about(Total->Loc),
                  Total, ir::Type::MpiOffset);
  }

  /// An unsigned variable would also stop wrapping, which some use of it may rely on.
  void offerRetype(Report &Found, VariableRef Variable, ir::Type::Alias Type) const {
    if (Fix Wider = Language.widen(Variable, Type); !Wider.empty())
      Found.offer(Wider, Variable->Of->isSignedInteger(), Variable->Loc,
                  say("declare it as an {0}", wideTypeName(Type)));
  }

  llvm::MapVector<ObjectId, const MpiCall *> Scans; ///< By the variable that holds the sum.
};

} // namespace

MPILINT_RULE(OffsetOverflow)

} // namespace mpilint
