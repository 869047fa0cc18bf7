//===- Arrays.cpp - What Fortran and Java do to arrays behind the scenes --===//
// Whether a section is copied for a call, or an assignment allocates, depends on
// extents. Where those do not tell, nothing is known, and no path is forked.
//===----------------------------------------------------------------------===//
#include "checks/flow/Evaluator.h"

namespace mpilint {

Value LibraryModel::pack(State &S, const CallSite &Site, llvm::ArrayRef<Value> Args) {
  const Term Bytes = identity(S, Args[1]), Gap = identity(S, Args[2]), Rows = identity(S, Args[3]);
  if (Gap == 0 || Bytes == 0 || Args[0].isNull() || Args[0].Is == Value::Unset)
    return Args[0];
  if (!holds(S, Pool.less(0, Gap)) || rangeOf(S, Rows).High < 2) {
    Flow.Outside.escape(S, asPointer(Args[0]), /*MayWrite=*/true);
    return Flow.Objects.unknown(Unit.Machine.pointer(), S.top().instance(), Forgotten | Supplied);
  }
  if (Args[0].isPointer())
    Flow.Owners.giveUpHandlesIn(S, Args[0].Id);
  const Value Copy = Flow.Writes.create(
      S,
      {.Is = Object::Local, .Made = Site.Node, .Type = Site.Node->Of, .Name = S.top().instance()},
      Bytes);
  Flow.Writes.forget(S, Copy, std::nullopt, Pool.symbol(S.top().instance(), Forgotten));
  return Copy;
}

void LibraryModel::unpack(State &S, const CallSite &Site, llvm::ArrayRef<Value> Args) {
  const Value &Copy = Args[0];
  if (!Copy.isPointer() || (Args[1].isPointer() && Args[1].Id == Copy.Id))
    return;
  // Handles go back with the rest.
  Flow.Owners.giveUpHandlesIn(S, Copy.Id);
  Flow.Writes.endObject(S, Copy.Id, Ending::Scope, Site.Loc);
  if (!Args[2].isNull())
    Flow.Writes.forget(S, Args[1], std::nullopt, Pool.symbol(S.top().instance(), Forgotten));
}

Value LibraryModel::refit(State &S, const CallSite &Site, const Value &Old, Term Bytes) {
  const std::optional<Term> Extent =
      Old.isPointer() ? Flow.Reads.extentOf(S, Old.Id) : std::nullopt;
  if (!Old.isNull() && (!Extent || *Extent == Bytes))
    return Old;
  if (!Old.isNull() && !holds(S, Pool.isTrue(Pool.subtract(*Extent, Bytes)))) {
    Flow.Writes.edit(S, Old.Id).Extent.reset();
    return Old;
  }
  if (!Old.isNull()) {
    Flow.Owners.giveUpHandlesIn(S, Old.Id);
    Flow.Writes.endObject(S, Old.Id, Ending::Resized, Site.Loc);
  }
  return Flow.Writes.allocate(S, Site.Node, Bytes, /*Zeroed=*/false);
}

Value LibraryModel::length(State &S, const Value &Array, Term ElementBytes) {
  if (const std::optional<Term> Extent =
          Array.isPointer() ? Flow.Reads.extentOf(S, Array.Id) : std::nullopt)
    return Value::number(Pool.apply(Atom::Div, *Extent, ElementBytes));
  const Term Of = identity(S, Array);
  return Value::number(Pool.symbol(mix(Of.key(), ElementBytes.key()),
                                   Of.marks() | Uninterpreted | Measured, {0, INT32_MAX}));
}

} // namespace mpilint
