#include "checks/replay/Payload.h"

namespace mpilint {

static Value countOf(Evaluator &Flow, const State &S, const MpiCall &Call, const Transfer &Side,
                     int Peer) {
  if (Side.Counts != Absent)
    return Flow.Reads.element(S, Call[Side.Counts], Peer,
                              Flow.Operands.pointeeOf(Call, Side.Counts));
  return Side.Count != Absent ? Call[Side.Count] : Value::number(1);
}

Signature signatureOf(Evaluator &Flow, const State &S, const MpiCall &Call, const Transfer &Side,
                      int Peer) {
  Value Count = countOf(Flow, S, Call, Side, Peer);
  Value Type =
      Side.Types != Absent ? Flow.Operands.handleAt(S, Call, Side.Types, Peer) : Call[Side.Type];
  Range Copies = S.Path.rangeOf(Flow.Pool, Flow.Objects.identity(S, Count));
  return {Flow.Datatypes.typeMap(S, Type), Copies.Low == Copies.High ? Copies.Low : -1};
}

bool isContiguous(Evaluator &Flow, const Signature &Data) {
  return Data.Type && Data.Type->isDense(Flow.Pool) && Data.Type->TrueLower == 0;
}

Snapshot contentsOf(Evaluator &Flow, const State &S, const Value &Buffer, const Signature &Data) {
  std::optional<int64_t> Bytes = Data.bytes();
  if (!Bytes || Bytes == 0 || !isContiguous(Flow, Data) || !Buffer.isPointer())
    return {};
  Snapshot Taken = Flow.Reads.snapshot(S, Buffer, *Bytes);
  for (Cell &Each : Taken)
    if (llvm::is_contained({Value::Number, Value::Zeros, Value::UnknownBytes}, Each.Holds.Is))
      Each.Holds = {.Amount = Each.Holds.Amount, .Is = Each.Holds.Is, .Name = Each.Holds.Name};
    else
      Each.Holds =
          unknownBytes(Flow.Pool.symbol(mix(S.top().instance(), S.Numbered.Rank.key()), Forgotten));
  return Taken;
}

} // namespace mpilint
