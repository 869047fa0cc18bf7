//===- Unfilled.h - Does a rank read what a collective has not filled? ----===//
// Benchmarks move bytes that nobody has set, so only a later read is a fault.
// Works in replay alone, where it is sure that nothing has set them.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Observer.h"

namespace mpilint {

class UnfilledBuffers {
public:
  void note(const Query &Flow, const MpiCall &Call, const Transfer &Side) {
    if (const Value &Buffer = Call[Side.Buffer];
        Flow.knowsRanks() && Buffer.isPointer() && Flow.holds(Flow.usesBuffer(Call, Side)))
      Calls[{Buffer.Id, processOf(Flow)}] = {&Call, Flow.bytesOf(Call, Side)};
  }
  void clear() { Calls.clear(); }

  struct Use {
    const MpiCall *Call = nullptr;
    ByteRange Bytes;
  };
  /// The last call that was noted for an object, if a number is read from it that is not set.
  const Use *readUnset(const Query &Flow, const Access &Made) const {
    const auto Found = Calls.find({Made.Of.Object, processOf(Flow)});
    const int64_t Bytes = Made.Of.Bytes.value_or(0).constant().value_or(0);
    if (Found == Calls.end() || Made.Writes || Bytes < 1 || Bytes > LongShape.Bytes ||
        !Made.Of.Begin.isConstant() || !Made.Node->isExpression() ||
        !Made.Node->Of->isArithmetic() || Flow.Now.HasMissedCode)
      return nullptr;
    const Value There = Flow.peek(Value::pointer(Made.Of.Object, Made.Of.Begin),
                                  {Shape::Int, static_cast<uint8_t>(Bytes)});
    return There.Is == Value::Unset ? &Found->second : nullptr;
  }

private:
  static Key processOf(const Query &Flow) {
    return mix(Flow.Now.Numbered.Rank.key(), Flow.Now.Numbered.Size.key());
  }

  llvm::DenseMap<std::pair<ObjectId, Key>, Use> Calls;
};

} // namespace mpilint
