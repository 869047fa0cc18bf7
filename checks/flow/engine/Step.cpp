//===- Step.cpp - Instructions that neither branch nor call ---------------===//
#include "checks/flow/Evaluator.h"
#include "checks/ir/Layout.h"

using namespace clang;

namespace mpilint {

/// Handles and functions compare as numbers that no real value is likely to have.
static constexpr int64_t FirstHandleNumber = int64_t{1} << 40,
                         FirstFunctionNumber = int64_t{1} << 41;
static constexpr int64_t PredefinedHandles = 256;

Value Evaluator::unknown(Shape Type, Key Name, Marks From) {
  bool IsNumber = Type.Is == Shape::Int && Type.Handle == HandleKind::None;
  From &= ~(Counted | (Type.Bytes == 8 && IsNumber ? 0 : Wide));
  if (IsNumber && Type.Bytes == 8 && !(From & (Forgotten | Measured)))
    From |= Wide | (Type.IsFileSized ? FileSized : 0);
  return Value::number(Pool.symbol(mix(Name, Type.Bytes), From,
                                   Type.Handle == HandleKind::None ? Type.range() : Range{}));
}

Term Evaluator::identity(const State &S, const Value &Of) {
  Key Name = mix(S.top().instance(), Of.Id);
  switch (Of.Is) {
  case Value::Number:
    return Of.Amount;
  case Value::Pointer:
    if (Of.MayBeNull)
      return Pool.symbol(mix(object(Of.Id).Name, 0x6e), Forgotten);
    return Pool.add(object(Of.Id).Address, Of.Amount);
  case Value::Handle: {
    const HandleState *Known = S.find(Of);
    bool IsSure =
        Of.Id == 0 || (Known && !Of.MayBeNull && !Known->DoneIf && !Known->Somewhere &&
                       (Known->Is != HandleState::Unknown || Known->Kind != HandleKind::Request));
    if (IsSure)
      return FirstHandleNumber +
             (Of.Id ? PredefinedHandles + Of.Id : static_cast<int64_t>(Of.Name));
    return Pool.symbol(Known && Known->Kind != HandleKind::Request ? mix(Of.Id, 0x68) : Name, Forgotten);
  }
  case Value::Function:
    return FirstFunctionNumber + Of.Id;
  default:
    return Pool.symbol(Name, Forgotten);
  }
}

Value Evaluator::asPointer(Value Address) {
  if (!Address.isNumber() || Address.Amount.isConstant())
    return Address;
  Address.Id = intern({.Address = Address.Amount, .Name = Address.Amount.key()});
  Address.Is = Value::Pointer;
  Address.Amount = 0;
  return Address;
}

Value Evaluator::advance(const Value &Address, Term Bytes) {
  Value Base = asPointer(Address);
  if (!Base.isPointer())
    return Bytes == 0 ? Base
                      : Value::number(Base.isNumber() && Bytes.isConstant()
                                          ? Pool.add(Base.Amount, Bytes)
                                          : Pool.symbol(mix(Bytes.key(), 0x61), Forgotten));
  Value Moved = Value::pointer(Base.Id, Pool.add(Base.Amount, Bytes));
  Moved.MayBeNull = Base.MayBeNull;
  return Moved;
}

static Object declaredObject(const Instruction &Step, Key Name) {
  const auto *Made = dyn_cast_or_null<Expr>(Step.Node);
  return {.Is = Object::Local,
          .Decl = Step.Decl,
          .Made = Made,
          .Type = Step.Decl ? Step.Decl->getType() : Made->getType(),
          .Name = Name};
}

static SourceLocation endOf(const Stmt *Node) {
  return !Node                     ? SourceLocation()
         : isa<CompoundStmt>(Node) ? Node->getEndLoc()
                                   : Node->getBeginLoc();
}

bool Evaluator::execute(State &S) {
  Frame &Top = S.top();
  const Instruction &Step = Top.current();
  const Value A = Step.A == NoReg ? Value() : Top[Step.A],
              B = Step.B == NoReg ? Value() : Top[Step.B];
  Value Result;
  switch (Step.Does) {
  case Op::Constant:
    Result = Top.Runs->Constants[Step.Imm];
    break;
  case Op::Unknown:
    Result =
        Step.A == NoReg
            ? unknown(Step.Type, Top.instance(),
                      Forgotten | Supplied | (isa_and_nonnull<RecoveryExpr>(Step.Node) ? Sized : 0))
            : unknown(Step.Type,
                      mix(identity(S, A).key(), B.Amount.key(), Step.Node ? Top.instance() : 0),
                      A.Amount.marks() | B.Amount.marks() | (Step.Node ? Forgotten : 0));
    break;
  case Op::Move:
    Result = A;
    break;
  case Op::Global:
    Result =
        Value::pointer(intern({.Is = Object::Global,
                               .Decl = Step.Decl,
                               .Type = cast<ValueDecl>(Step.Decl->getMostRecentDecl())->getType(),
                               .Name = Unit.keyOf(Step.Decl)}));
    break;
  case Op::Literal:
    Result = Value::pointer(intern({.Is = Object::Text,
                                    .Made = cast<Expr>(Step.Node),
                                    .Type = cast<Expr>(Step.Node)->getType(),
                                    .Name = mix(Top.Runs->Name, Top.Pc)}));
    break;
  case Op::Declare:
    Result = create(S, declaredObject(Step, Top.instance()),
                    A.isNumber() ? std::optional(A.Amount) : std::nullopt);
    break;
  case Op::Expire:
  case Op::Release:
    // After a goto past its declaration, the register may hold anything.
    if (A.isPointer() &&
        (Step.Does == Op::Release || (object(A.Id).Is == Object::Local && A.Amount == 0)))
      endObject(S, A.Id, Step.Does == Op::Expire ? Ending::Scope : Ending::Freed, endOf(Step.Node));
    return true;
  case Op::Drop:
    Top.set(Step.A, {});
    checkLost(S, A.handleId(), Ending::Scope, endOf(Step.Node));
    return true;
  case Op::Load:
    announce(S, A, Step.Type.Bytes, /*Writes=*/false, Step.Node);
    Result = load(S, A, Step.Type, Step.Decl);
    break;
  case Op::Store:
    announce(S, A, Step.Type.Bytes, /*Writes=*/true, Step.Node);
    if (Step.Decl)
      Watcher->stored(*this, S, *Step.Decl, B);
    store(S, A, Step.Type.Bytes, B);
    return true;
  case Op::Copy:
    announce(S, B, Step.Imm, /*Writes=*/false, Step.Node);
    announce(S, A, Step.Imm, /*Writes=*/true, Step.Node);
    restore(S, A, snapshot(S, B, Step.Imm));
    return true;
  case Op::Zero:
    restore(S, A, {{0, Step.Imm, {.Is = Value::Zeros}}});
    return true;
  case Op::Forget:
    forget(S, A, std::nullopt, Pool.symbol(Top.instance(), Forgotten));
    return true;
  case Op::Offset:
    Result = advance(A, Step.B == NoReg ? Term(Step.Imm) : Pool.add(0, identity(S, B), Step.Imm));
    break;
  case Op::Binary:
    // The process dies here, so nothing that it would do later is a fault.
    if (Replaying && (Step.Imm == BO_Div || Step.Imm == BO_Rem) && Step.Type.Is == Shape::Int &&
        B.isNull())
      return false;
    Result = binary(S, Step, A, B);
    break;
  case Op::Negate:
    Result = binary(S, Step, Value::number(0), A);
    break;
  case Op::Convert:
    Result = convert(S, Step, A);
    break;
  case Op::View:
    Result = A;
    if (A.Is == Value::Handle)
      break;
    Result.Source = Step.Imm ? nullptr : cast<Expr>(Step.Node);
    if (Step.Imm && A.isPointer() && A.Amount == 0 && object(A.Id).Is == Object::Heap &&
        object(A.Id).Type.isNull())
      Objects[A.Id].Type = cast<Expr>(Step.Node)->getType()->getPointeeType();
    break;
  case Op::Allocate:
    Result = allocate(S, cast<Expr>(Step.Node), identity(S, A), /*Zeroed=*/false);
    Objects[Result.Id].Type = cast<CXXNewExpr>(Step.Node)->getAllocatedType();
    break;
  case Op::MissCode:
    noteGap(static_cast<GapKind>(Step.Imm), S);
    missCode(S);
    return true;
  default:
    return false;
  }
  S.top().set(Step.Dst, Result);
  return true;
}

} // namespace mpilint
