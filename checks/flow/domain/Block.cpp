#include "checks/flow/domain/Block.h"
#include "checks/ir/Budgets.h"
#include "llvm/ADT/STLExtras.h"
#include <numeric>

namespace mpilint {

static constexpr Marks Inherited = Ranked | Sized | Supplied | DataOrigins;

static bool endsBefore(Term Begin, int64_t Bytes, Term Start) {
  return Begin.Constant <= Start.Constant - Bytes &&
         (Begin.Rest == Start.Rest ||
          (Begin.isConstant() &&
           llvm::all_of(Start.parts(), [](const Part &P) { return P.Factor > 0; })));
}

static bool mayOverlap(const Cell &One, Term Offset, int64_t Bytes) {
  if (endsBefore(One.Offset, One.Bytes, Offset) || endsBefore(Offset, Bytes, One.Offset))
    return false;
  if (One.Offset.Rest == Offset.Rest || One.isRun() || Bytes > 16)
    return true;
  // Different members of the elements of one array.
  int64_t Stride = 0;
  for (Term Each : {One.Offset, Offset})
    for (const Part &P : Each.parts())
      Stride = std::gcd(Stride, P.Factor);
  // A rank kept in a member behind an array is not one of the array's elements.
  bool IsLaterMember =
      One.Holds.IsProcessId && One.Offset.isConstant() && One.Offset.Constant > Offset.Constant;
  return One.Bytes == Bytes && !IsLaterMember &&
         (One.Offset.Constant - Offset.Constant) % Stride == 0;
}

/// A blur's Amount is its name plus the offset of the byte that the name stands for.
static Value at(TermPool &Pool, Value Run, Term Offset) {
  if (Run.Is == Value::UnknownBytes)
    Run.Amount = Pool.add(Run.Amount, Offset);
  return Run;
}

Value Block::read(TermPool &Pool, Term Offset, int64_t Bytes) const {
  for (const Cell &Each : llvm::reverse(Cells)) {
    if (Each.Offset == Offset && Each.Bytes == Bytes && !Each.isRun())
      return Each.Holds;
    if (!mayOverlap(Each, Offset, Bytes))
      continue;
    bool Covers = Each.Offset.Rest == Offset.Rest
                      ? Each.Offset.Constant <= Offset.Constant &&
                            Offset.Constant - Each.Offset.Constant <= Each.Bytes - Bytes
                      : Each.Offset == 0 && (Each.Bytes >= ToTheEnd || Extent == Term(Each.Bytes));
    if (Each.isRun() && Covers)
      return at(Pool, Each.Holds, Pool.subtract(Offset, Each.Offset));
    Marks From = (Each.Holds.Amount.marks() | Bottom.Amount.marks()) & Inherited;
    return at(Pool, unknownBytes(Pool.symbol(mix(Version, Salt::Overwritten), From | Forgotten)),
              Offset);
  }
  return at(Pool, Bottom, Offset);
}

void Block::writeAnywhere(TermPool &Pool, const Cell &New, Spill Dropped) {
  Marks From = (New.Holds.Amount.marks() | New.Offset.marks() | Bottom.Amount.marks()) & Inherited;

  From |= New.Holds.Amount.has(Coordinate) ? OwnData : 0;
  Term Name = Pool.symbol(Version, From | Forgotten);
  for (Cell &Each : Cells)
    if (Each.isRun() && Each.Offset.Rest != New.Offset.Rest &&
        mayOverlap(Each, New.Offset, New.Bytes))
      Each.Holds = at(Pool, unknownBytes(Name), Each.Offset);
  llvm::erase_if(Cells, [&](const Cell &Each) {
    bool Unsure = !Each.isRun() && Each.Offset.Rest != New.Offset.Rest &&
                  mayOverlap(Each, New.Offset, New.Bytes);
    if (Unsure)
      Dropped(Each.Holds);
    return Unsure;
  });
  Bottom = unknownBytes(Name);
}

void Block::write(TermPool &Pool, const Cell &New, Spill Dropped) {
  Version = mix(Version, New.Offset.key(), New.Holds.Amount.key(), New.Holds.Id);
  if (!New.Offset.isConstant() || llvm::any_of(Cells, [&](const Cell &Each) {
        return Each.Offset.Rest && mayOverlap(Each, New.Offset, New.Bytes);
      }))
    writeAnywhere(Pool, New, Dropped);
  llvm::erase_if(Cells, [&](const Cell &Each) {
    if (Each.Offset.Rest != New.Offset.Rest || !mayOverlap(Each, New.Offset, New.Bytes))
      return false;
    bool Covered = Each.Offset.Constant >= New.Offset.Constant &&
                   Each.Offset.Constant - New.Offset.Constant <= New.Bytes - Each.Bytes;
    if (Covered && New.Holds.Is == Value::UnknownBytes)
      Dropped(Each.Holds);
    return Covered;
  });
  if (Cells.size() >= budget::Cells ||
      (New.Offset == 0 && New.Bytes >= ToTheEnd && New.Holds.Is == Value::UnknownBytes)) {
    for (const Cell &Each : Cells)
      Dropped(Each.Holds);
    Cells.clear();
    Bottom = New.Bytes >= ToTheEnd && New.Holds.Is == Value::UnknownBytes
                 ? New.Holds
                 : unknownBytes(Pool.symbol(Version, Forgotten));
    if (Bottom == New.Holds)
      return;
  }
  Cells.push_back(New);
}

Marks Block::dataOrigins() const {
  Marks From = Bottom.Amount.marks();
  for (const Cell &Each : Cells)
    From |= Each.Holds.Amount.marks() | (Each.Holds.Amount.has(Coordinate) ? OwnData : 0);
  return From & DataOrigins;
}

Snapshot Block::snapshot(TermPool &Pool, int64_t Offset, int64_t Bytes) const {
  Snapshot Taken{{0, Bytes, at(Pool, Bottom, Offset)}};
  for (const Cell &Each : Cells) {
    if (!mayOverlap(Each, Offset, Bytes))
      continue;
    int64_t Begin = Each.Offset.isConstant() ? std::max(Each.Offset.Constant, Offset) : Offset;
    int64_t End = Each.Offset.isConstant()
                      ? std::min(Each.Offset.Constant + Each.Bytes, Offset + Bytes)
                      : Offset + Bytes;
    bool Usable = Each.Offset.isConstant() && (Each.isRun() || End - Begin == Each.Bytes);
    if (End - Begin == Bytes)
      Taken.clear();
    Taken.push_back(
        {Begin - Offset, End - Begin,
         Usable ? at(Pool, Each.Holds, Begin - Each.Offset.Constant)
                : at(Pool, unknownBytes(Pool.symbol(mix(Version, Salt::Overwritten), Forgotten)),
                     Begin)});
  }
  return Taken;
}

} // namespace mpilint
