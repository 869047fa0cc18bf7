#include "checks/rules/counts/Offsets.h"

using namespace llvm;

namespace mpilint {

void OffsetRule::mpiCall(const Query &Flow, const MpiCall &Call) {
  for (auto [Position, Param] : llvm::enumerate(Call.Proc->Params))
    if (!Flow.knowsRanks() && Param.Passed == Parameter::In && !Param.IsArray &&
        llvm::is_contained({Role::Offset, Role::TargetDisp, Role::BytePlace, Role::ByteStride},
                           Param.Plays))
      checkOffset(Flow, Call, static_cast<int>(Position));
}

ir::Type::Alias OffsetRule::typeAt(const MpiCall &Call, int Position) {
  return Call.Proc->Params[Position].Plays == Role::Offset ? ir::Type::MpiOffset
                                                           : ir::Type::MpiAint;
}

Fix OffsetRule::widen(const MpiCall &Call, int Position, const Hazard &Step) const {
  return Language.widenOffset(Step.At, Call.node(Position), typeAt(Call, Position));
}

/// A share of a total, times the number of the share, stays within the total.
static bool isStartOfShare(const Part &Each) {
  const Atom &Product = *Each.Of;
  if (Each.Factor != 1 || Product.Is != Atom::Product)
    return false;
  return Product.Left.atom()->Is == Atom::Div || Product.Right.atom()->Is == Atom::Div;
}

void OffsetRule::checkWrapping(const Query &Flow, const MpiCall &Call, int Position, bool Signed) {
  const Hazard *First = nullptr;
  std::optional<Witness> Example;
  for (const Hazard *Each = Call[Position].Risk; Each; Each = Each->Earlier) {
    int64_t Limit = Each->In.range().High;
    if (Each->Is != Hazard::Overflows || Each->In.Signed != Signed ||
        !Flow.mayExceed(Each->Exact, Limit))
      continue;

    if (Each->Exact.Rest && llvm::all_of(Each->Exact.parts(), isStartOfShare))
      continue;
    std::optional<Witness> Shown =
        Each->Exact.has(Opaque)
            ? std::nullopt
            : Flow.refute(Each->Exact, [&](ArrayRef<int64_t> V) { return V[0] > Limit; });
    // Files are large; windows and datatypes, for all we know, are not.
    if (Shown || (Each->Exact.has(Opaque) && Call.Proc->Params[Position].Plays == Role::Offset)) {
      First = Each;
      Example = Shown;
    }
  }
  if (First)
    warn(Flow, First->At->Caret,
         say("the offset {0} is computed in {1}, which {2}{3}", quoted(First->At),
             quoted(First->At->Of), Signed ? "overflows at 2^31" : "wraps at 2^32",
             Example ? atCount(*Example) : ""))
        .pedanticIf(Example && needsHugeRun(*Example))
        .fix(widen(Call, Position, *First))
        .note(argumentAt(Call, Position).loc(),
              say("{0} takes it as an {1} here; widen an operand before the arithmetic",
                  quoted(Call), typeNameAt(Call, Position)));
}

} // namespace mpilint
