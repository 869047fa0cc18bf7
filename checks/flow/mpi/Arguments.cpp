#include "checks/flow/Evaluator.h"

namespace mpilint {

Shape MpiArguments::pointeeOf(const MpiCall &Call, int Position) {
  if (HandleKind Kind = Call.Proc->Params[Position].Handle;
      Kind != HandleKind::None || Call.Proc->Params[Position].Plays == Role::Types) {
    Kind = Kind == HandleKind::None ? HandleKind::Datatype : Kind;
    return {.Is = Shape::Int, .Bytes = Unit.Machine.sizeOf(Kind), .Handle = Kind};
  }
  NodeRef Node = Call.node(Position);
  if (!Node)
    return IntShape;
  TypeRef Pointee = ir::pointeeOrElement(Node->Of);
  return Pointee->Is == ir::Type::Void ? Unit.Machine.pointer() : Pointee->AsScalar;
}

Value MpiArguments::namedNumber(Constant Name) const {
  // Code that never names a constant can at most rely on its being negative.
  constexpr int64_t SomeNegative = -2;
  return {.Amount = Unit.numberOf(Name).value_or(SomeNegative), .Is = Value::Number, .Name = Name};
}

std::optional<llvm::SmallVector<int64_t>> MpiArguments::constants(const State &S,
                                                                  const MpiCall &Call, int Position,
                                                                  std::optional<int64_t> Count) {
  if (!Count || *Count < 0 || *Count > budget::Cells || !Call[Position].isPointer())
    return Count == 0 ? std::optional(llvm::SmallVector<int64_t>()) : std::nullopt;
  llvm::SmallVector<int64_t> Found;
  for (int64_t Index = 0; Index < *Count; ++Index) {
    std::optional<int64_t> One =
        Flow.Reads.element(S, Call[Position], Index, pointeeOf(Call, Position)).constant();
    if (!One)
      return std::nullopt;
    Found.push_back(*One);
  }
  return Found;
}

Value MpiArguments::handleAt(const State &S, const MpiCall &Call, int Position, int64_t Index) {
  const Parameter &Param = Call.Proc->Params[Position];
  if (Param.Passed == Parameter::In && !Param.IsArray && Param.Plays != Role::Types)
    return Call[Position];
  Shape Type = pointeeOf(Call, Position);
  return Flow.Reads.peek(S, Flow.Objects.advance(Call[Position], Index * Type.Bytes), Type,
                         ir::variableOf(ir::addressedBy(Call.node(Position))));
}

void MpiArguments::output(State &S, const MpiCall &Call, int Position, const Value &Result,
                          int64_t Index) {
  if (Position == Absent)
    return;
  Shape Type = pointeeOf(Call, Position);
  if (VariableRef Place = ir::variableOf(ir::addressedBy(Call.node(Position)));
      Place && (Result.IsProcessId || !Result.Amount.has(Forgotten)))
    watcher().stored({Flow, S}, Place, Result);
  Flow.Writes.store(S, Flow.Objects.advance(Call[Position], Index * Type.Bytes), Type.Bytes,
                    Result);
}

} // namespace mpilint
