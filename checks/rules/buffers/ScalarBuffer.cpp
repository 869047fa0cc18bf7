//===- ScalarBuffer.cpp - A value where an address is due -----------------===//
//   MPI_Bcast(steps, 1, MPI_INT, 0, comm);   // meant &steps
// The compiler may have rejected the call, or a cast may hide the mistake.
// An integer as wide as a pointer may be a stored address, and needs more proof.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/BufferView.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace mpilint {
namespace {

class ScalarBufferRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    for (auto [Index, Param] : llvm::enumerate(Call.Proc->Params)) {
      int Position = static_cast<int>(Index);
      bool WantsAddress =
          Param.Plays == Role::Buffer || Param.Plays == Role::Base || Param.Passed != Parameter::In;
      if (!WantsAddress || Param.Plays == Role::Cookie || !Call.node(Position) ||
          (Call[Position].Is == Value::Handle && Param.Handle == HandleKind::None))
        continue;
      if (const Expr *Scalar = valueAt(Flow, Now, Call, Position))
        report(Flow, Now, Call, Position, Scalar);
    }
  }

private:
  const Expr *valueAt(Evaluator &Flow, const State &Now, const MpiCall &Call, int Position) {
    const Value &Given = Call[Position];
    const Expr *Written = Call.node(Position)->IgnoreParenImpCasts();
    QualType Type = Written->getType();
    if (Call.Proc->Params[Position].Handle != HandleKind::None)
      return Unit.shapeOf(Type).Handle == Call.Proc->Params[Position].Handle && Written->isLValue()
                 ? Written
                 : nullptr;
    if (isa<RecoveryExpr>(Call.Site->Node) &&
        (Type->isArithmeticType() || (Type->isRecordType() && standardClassName(Type).empty())))
      return Written->isNullPointerConstant(Unit.Context, Expr::NPC_ValueDependentIsNull) ? nullptr
                                                                                          : Written;
    const Hazard *Conversion = Given.Risk;
    if (!Conversion || Conversion->Is != Hazard::NumberAsPointer)
      return nullptr;
    static const auto Converted =
        castExpr(hasSourceExpression(ignoringParenCasts(expr().bind("it"))));
    const Expr *Scalar = Text.find(Converted, Conversion->At);
    if (!Scalar || !Scalar->getType()->isArithmeticType())
      return nullptr;
    return isa<ExplicitCastExpr>(Conversion->At) && mayBeAddress(Flow, Now, Call, Position, Scalar)
               ? nullptr
               : Scalar;
  }

  bool mayBeAddress(Evaluator &Flow, const State &Now, const MpiCall &Call, int Position,
                    const Expr *Scalar) {
    QualType Type = Scalar->getType();
    // A cast literal is a sentinel of the program's own.
    if (isa<IntegerLiteral, UnaryOperator>(Scalar) && !Scalar->isLValue())
      return true;
    if (Unit.shapeOf(Type).Bytes < Unit.shapeOf(Unit.Context.VoidPtrTy).Bytes)
      return false;
    if (llvm::any_of(std::array{"MPI_Aint", "intptr_t", "uintptr_t", "ptrdiff_t"},
                     [&](StringRef Name) { return hasTypedef(Type, Name); }))
      return true;

    if (!Call[Position].Amount.has(Opaque) || Call[Position].Amount.has(Measured | FileSized))
      return false;
    return llvm::none_of(Call.Proc->Transfers, [&](const Transfer &Side) {
      Constant Datatype = Call[Side.Type].Name;
      return Side.Buffer == Position && infoOf(Datatype).Class != TypeClass::None &&
             infoOf(Datatype).Class != TypeClass::Raw &&
             sameRepresentation(Unit.Context, Unit.Mpi, Type, Datatype);
    });
  }

  void report(Evaluator &Flow, const State &Now, const MpiCall &Call, int Position,
              const Expr *Scalar) {
    std::string Message = say("{0} is given the value of {1} where it needs an address",
                              quoted(Call), Text.quote(Scalar));
    const Expr *Cast = Call[Position].Risk ? Call[Position].Risk->At : Scalar;
    // The mistake is where the value becomes a pointer, whoever supplies it.
    bool IsHere = Scalar == Call.node(Position)->IgnoreParenCasts();
    Report &Found = warn(Flow, Now, Call, IsHere ? Absent : Position, Message);
    Found.ExplainsErrors =
        (IsHere ? Call.Site : argumentAt(Call, Position).Site)->Node->getSourceRange();
    if (IsHere || Scalar == argumentAt(Call, Position).Node->IgnoreParenCasts())
      Found.Loc = Scalar->getBeginLoc();
    else
      Found.note(Scalar->getBeginLoc(), "the value becomes a pointer here");
    const auto *Variable = dyn_cast_or_null<VarDecl>(declarationOf(Scalar));
    bool IsWritten = llvm::any_of(Call.Proc->Transfers, [&](const Transfer &Side) {
      return Side.Buffer == Position && Side.Writes;
    });
    const auto *Dereference = dyn_cast<UnaryOperator>(Scalar);
    const Expr *Converted =
        isa<CastExpr>(Cast) ? cast<CastExpr>(Cast)->getSubExpr()->IgnoreParenImpCasts() : Scalar;
    Fix Edit = Dereference && Dereference->getOpcode() == UO_Deref
                   ? Text.replace(Scalar, Text.text(Dereference->getSubExpr()))
                   : Text.surround(Scalar, "&");
    if (!Scalar->isLValue() || Scalar->refersToBitField() ||
        (Variable && Variable->getStorageClass() == SC_Register) ||
        (IsWritten && Scalar->getType().isConstQualified()))
      Found.note(Scalar->getBeginLoc(),
                 "store it in an ordinary variable, and pass the address of that");
    else if (!Edit.empty())
      Found.offer(Text.replace(Converted, Edit.front().CodeToInsert),
                  IsHere && isAllThatIsMoved(Flow, Now, Call, Position, Scalar),
                  Scalar->getBeginLoc(),
                  "pass its address, with a count and a datatype that fit it");
  }

  /// Whether the call is sure to stay within what the value's address leads to.
  bool isAllThatIsMoved(Evaluator &Flow, const State &Now, const MpiCall &Call, int Position,
                        const Expr *Scalar) {
    // As wide as a pointer, it may hold an address on another path.
    if (isa<ExplicitCastExpr>(Call.node(Position)->IgnoreParenImpCasts()) &&
        Unit.shapeOf(Scalar->getType()).Bytes >= Unit.shapeOf(Unit.Context.VoidPtrTy).Bytes)
      return false;
    const Transfer *Side = llvm::find_if(
        Call.Proc->Transfers, [&](const Transfer &Each) { return Each.Buffer == Position; });
    if (Side == Call.Proc->Transfers.end())
      return !Call.Proc->Params[Position].IsArray &&
             Call.Proc->Params[Position].Plays != Role::Base;
    // A pending operation would outlive the variable, for all that we know.
    if (Call.Proc->Nonblocking || Call.Proc->Persistent || Call.Proc->isOneSided())
      return false;
    if (isa<ArraySubscriptExpr, CXXOperatorCallExpr, UnaryOperator>(Scalar))
      return true;
    const Expr *Count = Call.node(Side->Count);
    const TypeMap *Type = Flow.typeMap(Now, Call[Side->Type]);
    return Count && !Count->containsErrors() && Count->isEvaluatable(Unit.Context) &&
           !Side->PerProcess && Type && argumentAt(Call, Side->Type).Site == Call.Site &&
           isSpelledOut(Call, Side->Type) &&
           Flow.Pool.multiply(Call[Side->Count].Amount, Type->Size).constant() ==
               sizeOf(Unit.Context, Scalar->getType());
  }
};

} // namespace

MPILINT_RULE(ScalarBuffer)

} // namespace mpilint
