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
  const Term Amount = Flow.Objects.identity(S, Count);
  const Range Copies = S.Path.rangeOf(Flow.Pool, Amount);
  return {Flow.Datatypes.typeMap(S, Type), Copies.Low == Copies.High ? Copies.Low : -1, Amount,
          Call.node(Side.Count)};
}

Signature::Fit fitOf(Evaluator &Flow, Guards Inputs, const Signature &Sent,
                     const Signature &Received) {
  if ((Sent.Copies >= 0 && Received.Copies >= 0) || !Sent.Type || !Received.Type ||
      !Flow.isWholeProgram())
    return Sent.against(Received);
  TermPool &Pool = Flow.Pool;
  // A count that is not known is not zero on every run.
  for (const Signature *Each : {&Sent, &Received}) {
    if (Inputs.rangeOf(Pool, Each->Count).High < 1 || !Each->Type->Size.isConstant() ||
        Each->Type->Element == Mpi_PACKED)
      return Signature::Unknown;
    Inputs.assume(Pool, Pool.less(0, Each->Count));
  }
  if (Signature{Sent.Type, 1}.against({Received.Type, 1}) == Signature::Different)
    return Signature::Different;
  const Term Excess = Pool.subtract(Pool.multiply(Sent.Count, Sent.Type->Size),
                                    Pool.multiply(Received.Count, Received.Type->Size));
  const Range Bytes = Inputs.rangeOf(Pool, Excess);
  if (Bytes.contains(0))
    return Signature::Unknown;
  return Bytes.Low > 0 ? Signature::Longer : Signature::Shorter;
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
