#include "checks/flow/Evaluator.h"

namespace mpilint {

static Object declaredObject(const Instruction &Step, Key Name) {
  return {.Is = Object::Local,
          .Variable = Step.Place,
          .Made = Step.Node,
          .Type = Step.Place ? Step.Place->Of : Step.Node->Of,
          .Name = Name};
}

static Location endOf(NodeRef Node) { return Node ? Node->exit() : Location(); }

Value Stepper::valueOf(const Literal &Known) {
  switch (Known.Is) {
  case Literal::Number:
    return {
        .Amount = Known.Amount, .Source = Known.Source, .Is = Value::Number, .Name = Known.Name};
  case Literal::Named:
    return Value::predefined(Known.Name, Known.Source);
  case Literal::Function:
    return Flow.Objects.addressOf(Known.Callee);
  case Literal::Unset:
    break;
  }
  return {};
}

Lineage Stepper::trace(const State &S, const Value &A, const Value &B) {
  const Instruction &Step = S.top().current();
  const Lineage From = Flow.Objects.Inputs.derive(Step, A, B, S.Numbered.Size);
  if (From.FromRest || A.From.FromRest || B.From.FromRest || A.From.Split || B.From.Split)
    watcher().usedShare({Flow, S}, A, B, From);
  return From;
}

bool Stepper::execute(State &S) {
  Frame &Top = S.top();
  const Instruction &Step = Top.current();
  const Value A = Step.A == NoReg ? Value() : Top[Step.A],
              B = Step.B == NoReg ? Value() : Top[Step.B];
  Value Result;
  switch (Step.Does) {
  case Op::Nothing:
    return true;
  case Op::Constant:
    Result = valueOf(Top.Runs->Constants[Step.Imm]);
    break;
  case Op::Unknown:
    if (Step.A == NoReg)
      Result = Flow.Objects.unknown(Step.Type, Top.instance(),
                                    Forgotten | Supplied |
                                        (ir::isA(Step.Node, ir::Node::Rejected) ? Sized : 0));
    else
      Result = Flow.Objects.unknown(
          Step.Type, mix(identity(S, A).key(), B.Amount.key(), Step.Node ? Top.instance() : 0),
          A.Amount.marks() | B.Amount.marks() | (Step.Node ? Forgotten : 0));
    // A literal is an unknown that its bits name.
    if (Step.Type.Is == Shape::Real && !Step.Node && A.constant())
      Flow.Objects.Reals.noteLiteral(Result.Amount, llvm::bit_cast<double>(*A.constant()));
    break;
  case Op::Move:
    Result = A;
    break;
  case Op::Global:
    Result = Value::pointer(Flow.Objects.intern({.Is = Object::Global,
                                                 .Variable = Step.Place,
                                                 .Type = Step.Place->Of,
                                                 .Name = keyOf(Unit, Step.Place)}));
    break;
  case Op::Literal:
    Result = Value::pointer(Flow.Objects.intern({.Is = Object::Text,
                                                 .Made = Step.Node,
                                                 .Type = Step.Node->Of,
                                                 .Name = mix(Top.Runs->Number, Top.Pc)}));
    break;
  case Op::Declare:
    Result = Flow.Writes.create(S, declaredObject(Step, Top.instance()),
                                A.isNumber() ? std::optional(A.Amount) : std::nullopt);
    break;
  case Op::Expire:
  case Op::Release:
    // After a goto past its declaration, the register may hold anything.
    if (A.isPointer() &&
        (Step.Does == Op::Release || (object(A.Id).Is == Object::Local && A.Amount == 0)))
      Flow.Writes.endObject(S, A.Id, Step.Does == Op::Expire ? Ending::Scope : Ending::Freed,
                            endOf(Step.Node));
    return true;
  case Op::Drop:
    Top.set(Step.A, {});
    Flow.Owners.checkLost(S, A.handleId(), Ending::Scope, endOf(Step.Node));
    return true;
  case Op::Load:
    Flow.Writes.announce(S, A, Step.Type.Bytes, /*Writes=*/false, Step.Node);
    Result = Flow.Writes.load(S, A, Step.Type, Step.Place);
    break;
  case Op::Store:
    Flow.Writes.announce(S, A, Step.Type.Bytes, /*Writes=*/true, Step.Node);
    if (Step.Place)
      watcher().stored({Flow, S}, Step.Place, B);
    if (B.From.FromRest)
      trace(S, A, B);
    Flow.Writes.store(S, A, Step.Type.Bytes, B);
    return true;
  case Op::Copy:
    Flow.Writes.announce(S, B, Step.Imm, /*Writes=*/false, Step.Node);
    Flow.Writes.announce(S, A, Step.Imm, /*Writes=*/true, Step.Node);
    Flow.Writes.restore(S, A, Flow.Reads.snapshot(S, B, Step.Imm));
    return true;
  case Op::Zero:
    Flow.Writes.restore(S, A, {{0, Step.Imm, {.Is = Value::Zeros}}});
    return true;
  case Op::Forget:
    Flow.Writes.forget(S, A, std::nullopt, Pool.symbol(Top.instance(), Forgotten));
    return true;
  case Op::Offset:
    Result = Flow.Objects.advance(A, Step.B == NoReg ? Term(Step.Imm)
                                                     : Pool.add(0, identity(S, B), Step.Imm));
    break;
  case Op::Binary:
    // The process dies here, so nothing that it would do later is a fault.
    if (policy().KnowsRanks && Step.divides() && Step.Type.Is == Shape::Int && B.isNull())
      return false;
    Result = Flow.Math.binary(S, Step, A, B);
    break;
  case Op::Negate:
    Result = Flow.Math.binary(S, Step, Value::number(0), A);
    break;
  case Op::Convert:
    Result = Flow.Math.convert(S, Step, A);
    break;
  case Op::View:
    Result = A;
    if (A.Is == Value::Handle)
      break;
    Result.Source = Step.Imm ? nullptr : Step.Node;
    if (Step.Imm && A.isPointer() && A.Amount == 0 && object(A.Id).Is == Object::Heap &&
        !object(A.Id).Type)
      Flow.Objects.setType(A.Id, Step.Node->Of->Pointee);
    break;
  case Op::Allocate:
    // Where C returns null and Fortran makes an empty array, 'new' throws.
    if (Step.Node->Is == ir::Node::New && A.isNumber() && !(A.Amount.marks() & ~Sized) &&
        rangeOf(S, A.Amount).Low < 0) {
      if (A.Amount.isConstant())
        return false;
      watcher().computed({Flow, S}, Step, A, {}, {});
      S.Path.assume(Pool, Pool.atMost(0, A.Amount));
    }
    Result = Flow.Writes.allocate(S, Step.Node, identity(S, A), /*Zeroed=*/false);
    Flow.Objects.setType(Result.Id, Step.Node->Of->Pointee);
    break;
  case Op::MissCode:
    noteGap(static_cast<GapKind>(Step.Imm), S);
    // Threads upset the order of calls, but hide no assignment.
    Flow.Asides.missCode(S, /*KeepsLocals=*/static_cast<GapKind>(Step.Imm) == GapKind::Threads);
    return true;
  default:
    assert(Step.Does == Op::Halt && "jumps and calls are the explorer's");
    return false;
  }
  if (policy().KnowsRanks && llvm::is_contained({Op::Binary, Op::Convert, Op::Offset}, Step.Does))
    if (const Lineage From = trace(S, A, B); Result.isNumber() && Step.Does != Op::Offset)
      Result.From = From;
  S.top().set(Step.Dst, Result);
  return true;
}

} // namespace mpilint
