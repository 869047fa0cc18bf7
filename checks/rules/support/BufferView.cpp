#include "checks/rules/support/BufferView.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace mpilint {

static bool pointsToSomething(NodeRef Node) {
  TypeRef Type = Node->Of;
  return Type->Is == ir::Type::Array || (Type->Is == ir::Type::Pointer && !Type->isVoidPointer());
}

static NodeRef withoutParentheses(NodeRef Whole) {
  return Whole->IsImplicitConversion ? Whole : withoutImplicit(Whole);
}

/// Widens the view from a member to the classes around it.
static void placeInClass(BufferView &View, NodeRef Member) {
  while (isA(Member, ir::Node::Member)) {
    VariableRef Field = Member->Named;
    TypeRef Holder = Member->Operand->Of;
    bool IsThroughPointer = Holder->Is == ir::Type::Pointer;
    TypeRef Class = IsThroughPointer ? Holder->Pointee : Holder;
    if (!Field || Field->Kept != ir::Variable::Member || Field->Of->Is == ir::Type::Reference ||
        Field->Owner->IsUnion || !sizeOf(Class))
      return;
    View.Whole = Class;
    View.Offset += Field->Offset;
    Member = IsThroughPointer ? nullptr : withoutParentheses(Member->Operand);
  }
}

BufferView viewOf(const Evaluation &Flow, const MpiCall &Call, int Position) {
  const Value &Buffer = Call[Position];
  BufferView View;
  NodeRef Written = withoutImplicit(Call.node(Position));
  if (Buffer.Is == Value::Handle)
    return View;
  if (Written && pointsToSomething(Written))
    View.Typed = Written;
  else if (Buffer.Source && pointsToSomething(Buffer.Source))
    View.Typed = withoutImplicit(Buffer.Source);
  if (View.Typed && pointsToSomething(View.Typed))
    View.Pointee = pointeeOrElement(View.Typed->Of);
  else if (Buffer.isPointer() && Buffer.Amount == 0 && Flow.object(Buffer.Id).Is != Object::Outside)
    View.Pointee = Flow.object(Buffer.Id).Type;
  View.Whole = View.Pointee;
  bool IsArray = View.Typed && View.Typed->Of->Is == ir::Type::Array;
  placeInClass(View, IsArray ? View.Typed : addressedBy(View.Typed));
  return View;
}

bool isInUse(const Query &Flow, const MpiCall &Call, const Transfer &Side) {
  const TypeMap *Type = Flow.typeMap(Call[Side.Type]);
  return !hasNoPeer(Call, Side) && !(Type && Type->Size == 0) &&
         Flow.decide(Flow.usesBuffer(Call, Side)) != false &&
         (Side.Count == Absent || Flow.rangeOf(Flow.identity(Call[Side.Count])).High > 0);
}

SmallVector<Transfer, 2> buffersDescribedBy(const MpiCall &Call, int Position) {
  return filter_to_vector<2>(Call.Proc->Transfers, [&](const Transfer &Side) {
    return is_contained({Side.Count, Side.Counts, Side.Displs, Side.Type, Side.Types}, Position);
  });
}

bool isUsedOnSomeRank(const Query &Flow, const MpiCall &Call, const Transfer &Side) {
  return onSomeRank(Flow, Flow.usesBuffer(Call, Side));
}

bool acceptsNull(const MpiCall &Call, int Position) {
  const Parameter &Param = Call.Proc->Params[Position];
  if (Param.Passed == Parameter::Freed)
    return false;
  return Param.MayBeNull ||
         (Param.Handle == HandleKind::Info && !Call.Proc->is(Action::InfoAccess)) ||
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

std::optional<Overrun> findOverrun(const Query &Flow, const MpiCall &Call, int Position, Term Bytes,
                                   Term Used, std::optional<Term> MemberBytes) {
  TermPool &Pool = Flow.terms();
  Value Buffer = Flow.asPointer(Call[Position]);
  if (!Buffer.isPointer())
    return std::nullopt;
  if (Used.has(Opaque) && !onSomeRank(Flow, Used))
    return std::nullopt;
  Used = Used.has(Opaque) ? 1 : Used;
  auto Exceeds = [&](Term Available, bool InMember) -> std::optional<Overrun> {
    // A buffer that is left empty off the root may be so under a test that we cannot read.
    if (Flow.holds(Pool.atMost(Bytes, Available)) || (Available == 0 && !onSomeRank(Flow, Used)))
      return std::nullopt;
    // Sampling is only fair to unknowns that are on both sides.
    if (unknownsIn(Bytes) != unknownsIn(Available)) {
      if (Used == 1 && !Bytes.has(Forgotten) && !Available.has(Forgotten) &&
          Flow.holds(Pool.less(Available, Bytes)))
        return Overrun{{}, Bytes.constant(), Available.constant(), Bytes, Available, InMember};
      return std::nullopt;
    }
    std::optional<Witness> Example = Flow.refute({Bytes, Available, Used}, [](ArrayRef<int64_t> V) {
      return V[2] && V[0] > 0 && V[0] > V[1];
    });
    return Example ? std::optional(Overrun{*Example, Example->Values[0], Example->Values[1], Bytes,
                                           Available, InMember})
                   : std::nullopt;
  };
  if (MemberBytes)
    return Exceeds(*MemberBytes, /*InMember=*/true);
  std::optional<Term> Extent = Flow.extentOf(Buffer.Id);
  return Extent ? Exceeds(Pool.subtract(*Extent, Buffer.Amount), /*InMember=*/false) : std::nullopt;
}

std::optional<Overrun> findOverrun(const Query &Flow, const MpiCall &Call, const Transfer &Side) {
  ByteRange Used = Flow.bytesOf(Call, Side);
  if (!Used.Object || !Used.Bytes || !isInUse(Flow, Call, Side) || Side.Bytes != Absent)
    return std::nullopt;
  Term Reach = Flow.terms().subtract(Flow.terms().add(Used.Begin, *Used.Bytes),
                                     Flow.asPointer(Call[Side.Buffer]).Amount);
  // A member ends where its run of like members does. Bytes and derived types may span more.
  std::optional<Term> Run;
  BufferView View = viewOf(Flow, Call, Side.Buffer);
  const TypeMap *Type = Flow.typeMap(Call[Side.Type]);
  if (View.Whole != View.Pointee && Type && Type->Name != Constant::None &&
      Type->Runs.size() == 1 && Type->Size != 1)
    Run = runFrom(View.Whole, View.Offset);
  return findOverrun(Flow, Call, Side.Buffer, Reach, Flow.usesBuffer(Call, Side), Run);
}

} // namespace mpilint
