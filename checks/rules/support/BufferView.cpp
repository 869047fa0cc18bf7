#include "checks/rules/support/BufferView.h"

using namespace clang;

namespace mpilint {

static bool pointsToSomething(const Expr *Node) {
  QualType Type = Node->getType();
  return Type->isArrayType() || (Type->isPointerType() && !Type->isVoidPointerType());
}

BufferView viewOf(Evaluator &Flow, const MpiCall &Call, int Position) {
  const Value &Buffer = Call[Position];
  BufferView View;
  const Expr *Written = Call.node(Position) ? Call.node(Position)->IgnoreParenImpCasts() : nullptr;
  if (Buffer.Is == Value::Handle)
    return View;
  if (Written && pointsToSomething(Written))
    View.Typed = Written;
  else if (Buffer.Source && pointsToSomething(Buffer.Source))
    View.Typed = Buffer.Source->IgnoreParenImpCasts();
  if (View.Typed && pointsToSomething(View.Typed))
    View.Pointee = QualType(View.Typed->getType()->getPointeeOrArrayElementType(), 0);
  else if (Buffer.isPointer() && Buffer.Amount == 0 && Flow.object(Buffer.Id).Is != Object::Outside)
    View.Pointee = Flow.object(Buffer.Id).Type;
  View.Whole = View.Pointee;
  const Expr *Named = addressedBy(View.Typed);
  Named = Named ? Named : View.Typed && View.Typed->getType()->isArrayType() ? View.Typed : nullptr;
  for (const auto *Member = dyn_cast_or_null<MemberExpr>(Named); Member;
       Member = Member->isArrow() ? nullptr
                                  : dyn_cast<MemberExpr>(Member->getBase()->IgnoreParens())) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    QualType Class = Member->isArrow() ? Member->getBase()->getType()->getPointeeType()
                                       : Member->getBase()->getType();
    if (!Field || Field->getType()->isReferenceType() || Field->getParent()->isUnion() ||
        !sizeOf(Flow.Unit.Context, Class))
      break;
    View.Whole = Class;
    View.Offset += static_cast<int64_t>(Flow.Unit.Context.getFieldOffset(Field) / 8);
  }
  return View;
}

bool isInUse(Evaluator &Flow, const State &Now, const MpiCall &Call, const Transfer &Side) {
  const TypeMap *Type = Flow.typeMap(Now, Call[Side.Type]);
  return !hasNoPeer(Call, Side) && !(Type && Type->Size == 0) &&
         Now.Path.decide(Flow.Pool, Flow.usesBuffer(Now, Call, Side)) != false &&
         (Side.Count == Absent || Flow.rangeOf(Now, Flow.identity(Now, Call[Side.Count])).High > 0);
}

bool acceptsNull(const MpiCall &Call, int Position) {
  const Parameter &Param = Call.Proc->Params[Position];
  if (Param.Passed == Parameter::Freed)
    return false;
  return Param.MayBeNull || Param.Handle == HandleKind::Info ||
         Param.Handle >= HandleKind::Request || Call.Proc->is(Action::Abort);
}

static llvm::SmallPtrSet<const Atom *, 4> unknownsIn(Term Whole) {
  llvm::SmallPtrSet<const Atom *, 4> Found;
  forEachAtom(Whole, [&](const Atom &Each) {
    if (Each.Is == Atom::Unknown)
      Found.insert(&Each);
  });
  return Found;
}

std::optional<Overrun> findOverrun(Evaluator &Flow, const State &Now, const MpiCall &Call,
                                   int Position, Term Bytes, Term Used,
                                   std::optional<Term> MemberBytes) {
  TermPool &Pool = Flow.Pool;
  Value Buffer = Flow.asPointer(Call[Position]);
  if (!Buffer.isPointer())
    return std::nullopt;
  if (Used.has(Opaque) && !onSomeRank(Flow, Now, Used))
    return std::nullopt;
  Used = Used.has(Opaque) ? 1 : Used;
  auto Exceeds = [&](Term Available, bool InMember) -> std::optional<Overrun> {
    // A buffer that is left empty off the root may be so under a test that we cannot read.
    if (Flow.holds(Now, Pool.atMost(Bytes, Available)) ||
        (Available == 0 && !onSomeRank(Flow, Now, Used)))
      return std::nullopt;
    // Sampling is only fair to unknowns that are on both sides.
    if (unknownsIn(Bytes) != unknownsIn(Available)) {
      if (Used == 1 && !Bytes.has(Forgotten) && !Available.has(Forgotten) &&
          Flow.holds(Now, Pool.less(Available, Bytes)))
        return Overrun{{}, Bytes.constant(), Available.constant(), InMember};
      return std::nullopt;
    }
    std::optional<Witness> Example =
        refute(Flow, Now, {Bytes, Available, Used},
               [](ArrayRef<int64_t> V) { return V[2] && V[0] > 0 && V[0] > V[1]; });
    return Example
               ? std::optional(Overrun{*Example, Example->Values[0], Example->Values[1], InMember})
               : std::nullopt;
  };
  if (MemberBytes)
    return Exceeds(*MemberBytes, /*InMember=*/true);
  std::optional<Term> Extent = Flow.extentOf(Now, Buffer.Id);
  return Extent ? Exceeds(Pool.subtract(*Extent, Buffer.Amount), /*InMember=*/false) : std::nullopt;
}

std::optional<Overrun> findOverrun(Evaluator &Flow, const State &Now, const MpiCall &Call,
                                   const Transfer &Side) {
  ByteRange Used = Flow.bytesOf(Now, Call, Side);
  if (!Used.Object || !Used.Bytes || !isInUse(Flow, Now, Call, Side) || Side.Bytes != Absent)
    return std::nullopt;
  Term Reach = Flow.Pool.subtract(Flow.Pool.add(Used.Begin, *Used.Bytes),
                                  Flow.asPointer(Call[Side.Buffer]).Amount);
  // A member ends where its run of like members does. Bytes and derived types may span more.
  std::optional<Term> Run;
  BufferView View = viewOf(Flow, Call, Side.Buffer);
  const TypeMap *Type = Flow.typeMap(Now, Call[Side.Type]);
  if (View.Whole != View.Pointee && Type && Type->Name != Constant::None &&
      Type->Runs.size() == 1 && Type->Size != 1)
    Run = runFrom(Flow.Unit.Context, View.Whole, View.Offset);
  return findOverrun(Flow, Now, Call, Side.Buffer, Reach, Flow.usesBuffer(Now, Call, Side), Run);
}

} // namespace mpilint
