//===- ScalarBuffer.cpp - A value where an address is due -----------------===//
//   MPI_Bcast(steps, 1, MPI_INT, 0, comm);   // meant &steps
// The compiler may have rejected the call, or a cast may hide the mistake.
// An integer as wide as a pointer may be a stored address, and needs more proof.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/BufferView.h"

using namespace llvm;

namespace mpilint {
namespace {

bool isUnary(NodeRef Any) {
  return is_contained({ir::Node::Unary, ir::Node::AddressOf, ir::Node::Dereference}, Any->Is);
}

/// Null unless the argument is a buffer that data move through.
const Transfer *transferAt(const MpiCall &Call, int Position) {
  const Transfer *Side = llvm::find_if(
      Call.Proc->Transfers, [&](const Transfer &Each) { return Each.Buffer == Position; });
  return Side == Call.Proc->Transfers.end() ? nullptr : Side;
}

class ScalarBufferRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    for (auto [Index, Param] : llvm::enumerate(Call.Proc->Params)) {
      int Position = static_cast<int>(Index);
      bool WantsAddress =
          Param.Plays == Role::Buffer || Param.Plays == Role::Base || Param.Passed != Parameter::In;
      if (!WantsAddress || Param.Plays == Role::Cookie || !Call.node(Position) ||
          (Call[Position].Is == Value::Handle && Param.Handle == HandleKind::None))
        continue;
      if (NodeRef Scalar = valueAt(Flow, Call, Position))
        Language.words().BuffersAreArrays ? reportForArray(Flow, Call, Position, Scalar)
                                          : report(Flow, Call, Position, Scalar);
    }
    for (const Transfer &Side : Call.Proc->Transfers)
      checkDestination(Flow, Call, Side);
  }

private:
  /// Fortran passes a constant or an expression by address too, so any procedure may write to it.
  void checkDestination(const Query &Flow, const MpiCall &Call, const Transfer &Side) {
    const Value &Buffer = Call[Side.Buffer];
    if (!Side.Writes || !Buffer.isPointer() || !isTemporary(Flow.object(Buffer.Id)))
      return;
    const NodeRef Given = Flow.object(Buffer.Id).Made;
    const Term IsReceiver =
        Call.Proc->is(Action::Bcast)
            ? Flow.terms().isTrue(Flow.terms().subtract(Flow.communicatorOf(Call).Rank,
                                                        Flow.identity(Call[Role::Root])))
            : Flow.usesBuffer(Call, Side);
    if (Given->IsLValue || !isInUse(Flow, Call, Side) ||
        Flow.rangeOf(Flow.identity(Call[Side.Count])).Low < 1 || !onSomeRank(Flow, IsReceiver))
      return;
    warn(Flow, Call, Side.Buffer,
         say("{0} writes to {1}, which is not a variable", quoted(Call), quoted(Given)))
        .because("not a variable")
        .note(Given->begin(), "pass a variable in its place");
  }

  NodeRef valueAt(const Query &Flow, const MpiCall &Call, int Position) {
    const Value &Given = Call[Position];
    NodeRef Passed = withoutImplicit(Call.node(Position));
    TypeRef Type = Passed->Of;
    if (Call.Proc->Params[Position].Handle != HandleKind::None)
      return Type->AsScalar.Handle == Call.Proc->Params[Position].Handle && Passed->IsLValue
                 ? Passed
                 : nullptr;
    if (isA(Call.Site->Node, ir::Node::Rejected) &&
        (Type->isArithmetic() || (Type->Is == ir::Type::Class && Type->standardName().empty())))
      return Passed->Written->IsNullPointer ? nullptr : Passed;
    if (Language.words().BuffersAreArrays && Type->Pointee && Type->Pointee->Is == ir::Type::Class)
      return Passed;
    const Hazard *Conversion = Given.Risk;
    if (!Conversion || Conversion->Is != Hazard::NumberAsPointer)
      return nullptr;
    NodeRef Scalar = withoutCasts(Conversion->At);
    if (Scalar == Conversion->At || !Scalar->Of->isArithmetic())
      return nullptr;
    return isA(Conversion->At, ir::Node::Cast) && mayBeAddress(Flow, Call, Position, Scalar)
               ? nullptr
               : Scalar;
  }

  bool mayBeAddress(const Query &Flow, const MpiCall &Call, int Position, NodeRef Scalar) {
    TypeRef Type = Scalar->Of;
    // A cast literal is a sentinel of the program's own.
    if ((Scalar->Is == ir::Node::Integer || isUnary(Scalar)) && !Scalar->IsLValue)
      return true;
    if (Type->AsScalar.Bytes < Unit.Machine.PointerBytes)
      return false;
    if (Type->Called == ir::Type::MpiAint || Type->Called == ir::Type::AddressSized)
      return true;

    if (!Call[Position].Amount.has(Opaque) || Call[Position].Amount.has(Measured | FileSized))
      return false;
    return llvm::none_of(Call.Proc->Transfers, [&](const Transfer &Side) {
      Constant Datatype = Call[Side.Type].Name;
      return Side.Buffer == Position && infoOf(Datatype).Class != TypeClass::None &&
             infoOf(Datatype).Class != TypeClass::Raw &&
             sameRepresentation(Unit.Machine, Type, Datatype);
    });
  }

  void reportForArray(const Query &Flow, const MpiCall &Call, int Position, NodeRef Scalar) {
    const Transfer *Side = transferAt(Call, Position);
    if (!Side || Scalar != withoutCasts(Call.node(Position)) || !isInUse(Flow, Call, *Side))
      return;
    const Term Count = Side->Count == Absent ? Term(1) : Flow.identity(Call[Side->Count]);
    const bool IsTooMany =
        Flow.rangeOf(Count).Low > 1 || (Flow.rangeOf(Count).High > 1 && Count.has(Sized));
    std::string Message =
        say("{0} is given the value of {1} where it needs an array", quoted(Call), quoted(Scalar));
    if (IsTooMany)
      Message += say(", and the count {0} where there is one element", quote(Call, Side->Count));
    // An array that is filled later, or by several ranks, cannot be copied back after the call.
    const bool IsOneValue = !Side->PerProcess && Side->Count != Absent &&
                            (IsTooMany || Count == 1) &&
                            !(Side->Writes && (Call.Proc->Nonblocking || Call.Proc->Persistent));
    Report &Found = warn(Flow, Call, Absent, Message);
    Found.Loc = Scalar->begin();
    Found.note(Scalar->begin(),
               IsOneValue ? "pass an array that holds it, with a count of 1" : "pass an array",
               IsOneValue ? Language.wrapInArray(Call.Site->Node, *Side, Scalar) : Fix());
  }

  void report(const Query &Flow, const MpiCall &Call, int Position, NodeRef Scalar) {
    std::string Message = say("{0} is given the value of {1} where it needs an address",
                              quoted(Call), quoted(Scalar));
    NodeRef Cast = Call[Position].Risk ? Call[Position].Risk->At : Scalar;
    // The mistake is where the value becomes a pointer, whoever supplies it.
    bool IsHere = Scalar == withoutCasts(Call.node(Position));
    Report &Found = warn(Flow, Call, IsHere ? Absent : Position, Message);
    Found.ExplainsErrors = (IsHere ? Call.Site : argumentAt(Call, Position).Site)->Node->Extent;
    if (IsHere || Scalar == withoutCasts(argumentAt(Call, Position).Node))
      Found.Loc = Scalar->begin();
    else
      Found.note(Scalar->begin(), "the value becomes a pointer here");

    bool IsWritten = llvm::any_of(Call.Proc->Transfers, [&](const Transfer &Side) {
      return Side.Buffer == Position && Side.Writes;
    });
    if (!Scalar->Written->IsAddressable || (IsWritten && Scalar->Of->IsConst))
      Found.note(Scalar->begin(), "store it in an ordinary variable, and pass the address of that");
    else if (std::optional<Fix> Address = Language.takeAddress(Scalar, Cast))
      Found.offer(*Address, IsHere && isAllThatIsMoved(Flow, Call, Position, Scalar),
                  Scalar->begin(), "pass its address, with a count and a datatype that fit it");
  }

  /// Whether the call is sure to stay within what the value's address leads to.
  bool isAllThatIsMoved(const Query &Flow, const MpiCall &Call, int Position, NodeRef Scalar) {
    // As wide as a pointer, it may hold an address on another path.
    if (isA(withoutImplicit(Call.node(Position)), ir::Node::Cast) &&
        Scalar->Of->AsScalar.Bytes >= Unit.Machine.PointerBytes)
      return false;
    const Transfer *Side = transferAt(Call, Position);
    if (!Side)
      return !Call.Proc->Params[Position].IsArray &&
             Call.Proc->Params[Position].Plays != Role::Base;
    // A pending operation would outlive the variable, for all that we know.
    if (Call.Proc->Nonblocking || Call.Proc->Persistent || Call.Proc->isOneSided())
      return false;
    if (isSubscript(Scalar) || isUnary(Scalar))
      return true;

    const TypeMap *Type = Flow.typeMap(Call[Side->Type]);
    return isConstant(Call.node(Side->Count)) && !Side->PerProcess && Type &&
           argumentAt(Call, Side->Type).Site == Call.Site && isSpelledOut(Call, Side->Type) &&
           Flow.terms().multiply(Call[Side->Count].Amount, Type->Size).constant() ==
               sizeOf(Scalar->Of);
  }
};

} // namespace

MPILINT_RULE(ScalarBuffer)

} // namespace mpilint
