//===- BufferAddress.cpp - A pointer that does not lead to the data -------===//
//   double *field = ...;  MPI_Send(&field, n, MPI_DOUBLE, ...);   // meant field
// Also container objects, tables of rows, and null, unset or freed buffers.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/BufferView.h"
#include "checks/rules/support/Unfilled.h"

using namespace llvm;

namespace mpilint {
namespace {

/// The pointer variable or member whose address is taken; else null.
NodeRef addressedPointer(NodeRef Typed) {
  NodeRef Addressed = addressedBy(Typed);
  return isName(Addressed) && Addressed->Of->Is == ir::Type::Pointer ? Addressed : nullptr;
}

/// Whether an expression is a row of a table of pointers, or an element of one.
bool isInRow(NodeRef Named) {
  auto IsRow = [](NodeRef Each) {
    return isA(Each, ir::Node::Element) && Each->Of->Is == ir::Type::Pointer && !Each->Of->IsAlias;
  };
  return IsRow(Named) || isA(Named, ir::Node::Dereference) ||
         (isA(Named, ir::Node::Element) && IsRow(withoutImplicit(Named->Operand)));
}

class BufferAddressRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    for (const Transfer &Side : Call.Proc->Transfers) {
      if (!isInUse(Flow, Call, Side))
        continue;
      BufferView View = viewOf(Flow, Call, Side.Buffer);
      checkContainer(Flow, Call, Side, View);
      checkPointers(Flow, Call, Side, View);
      // A datatype of absolute addresses needs no buffer.
      if (const TypeMap *Type = Flow.typeMap(Call[Side.Type]);
          Type && Type->Size.isConstant() && Side.Counts == Absent)
        checkMissing(Flow, Call, Side.Buffer, Side.Count, Flow.usesBuffer(Call, Side));
      checkShort(Flow, Call, Side, View);
      if (Call.Proc->is(Action::Bcast) &&
          Call[Role::Root].Amount == Flow.communicatorOf(Call).Rank &&
          Call[Side.Buffer].isPointer() && Flow.Now.find(Call[Side.Buffer].Id) &&
          Flow.Now.find(Call[Side.Buffer].Id)->Cells.empty())
        Broadcast.note(Flow, Call, Side);
    }
    if (int Base = Call.Proc->find(Role::Base); Call.Proc->is(Action::WinCreate) &&
                                                Base != Absent &&
                                                Call.Proc->Params[Base].Passed == Parameter::In)
      checkMissing(Flow, Call, Base, Call.Proc->find(Role::Size), 1);
  }

  void access(const Query &Flow, const Access &Made) override {
    if (const UnfilledBuffers::Use *Sent = Broadcast.readUnset(Flow, Made);
        Sent && Flow.overlap(Sent->Bytes, Made.Of))
      warn(Flow, *Sent->Call, Sent->Call->Proc->Transfers.front().Buffer,
           say("the root gives {0} the buffer {1}, which it has never filled", quoted(*Sent->Call),
               quote(*Sent->Call, Sent->Call->Proc->Transfers.front().Buffer)))
          .because("unfilled")
          .note(Made.Node->begin(), "it is read here");
  }

  void entryDone(const Evaluation &Flow) override { Broadcast.clear(); }

private:
  UnfilledBuffers Broadcast;
  void checkContainer(const Query &Flow, const MpiCall &Call, const Transfer &Side,
                      const BufferView &View) {
    NodeRef Written = Call.node(Side.Buffer);
    bool ByValue = Written && Written->Of->Is == ir::Type::Class;
    TypeRef Type = ByValue ? Written->Of : View.Pointee;
    StringRef Class = Type ? Type->standardName() : "";
    bool IsSequence = Class == "vector" || Class == "basic_string" || (ByValue && Class == "array");
    bool IsOwner = Class == "unique_ptr" || Class == "shared_ptr";
    if (!IsSequence && !IsOwner &&
        !llvm::is_contained({"list", "deque", "map", "set", "unordered_map", "valarray"}, Class))
      return;
    NodeRef Container = ByValue ? Written : addressedBy(View.Typed);
    Report &Found =
        warn(Flow, Call, Side.Buffer,
             say(Container ? "{0} is given the {1} object {2}, not its elements"
                           : "{0} is given {2}, which points to {1} objects, not to their elements",
                 quoted(Call), Class == "basic_string" ? "string" : Class,
                 quoted(Container ? Container : View.Typed)));
    Found.because(Class).ExplainsErrors = Call.Site->Node->Extent;
    if (!Container || (!IsSequence && !IsOwner))
      return;
    NodeRef Given = ByValue ? Written : View.Typed;
    if (std::optional<Proposal> Elements =
            Language.passElements(Container, Given, Written, Call.node(Side.Count)))
      Found.offer(Elements->Edits, ByValue || (Elements->IsSafe && !Side.PerProcess),
                  Given->begin(), "pass its elements, and make sure that there are enough");
  }

  /// Whether the addresses that a buffer of pointers holds may themselves be what is sent.
  bool sendsAddresses(const Query &Flow, const MpiCall &Call, const Transfer &Side,
                      const BufferView &View, const TypeMap::Run &First) const {
    TypeRef Data = innermostElement(View.Pointee);
    int64_t Word = Data->AsScalar.Bytes;
    while (Data->Is == ir::Type::Pointer)
      Data = Data->Pointee;
    bool IsOnePointer = static_cast<bool>(addressedPointer(View.Typed));
    std::optional<Term> Bytes = Flow.bytesOf(Call, Side).Bytes;
    bool FitsOnePointer = Bytes == Term(Word);
    TypeClass Class = infoOf(First.Basic).Class;
    if (First.Stride == 1 && !Data->IsChar)
      return !IsOnePointer || FitsOnePointer || !Bytes;
    if (!IsOnePointer &&
        (Data->Is == ir::Type::Void || isA(View.Typed, ir::Node::Cast) || Class == TypeClass::Raw))
      return true;
    if (First.Stride == 1)
      return FitsOnePointer;
    return Unit.Machine.sizeOf(First.Basic) == Word && Class != TypeClass::Real &&
           Class != TypeClass::Complex &&
           (First.Basic == Mpi_AINT || !Data->isInteger() ||
            !sameRepresentation(Unit.Machine, Data, First.Basic));
  }

  void checkPointers(const Query &Flow, const MpiCall &Call, const Transfer &Side,
                     const BufferView &View) {
    TypeRef Held = View.Pointee ? innermostElement(View.Pointee) : nullptr;
    const TypeMap *Type = Flow.typeMap(Call[Side.Type]);
    if (!Held || Held->Is != ir::Type::Pointer || Held->AsScalar.Handle != HandleKind::None ||
        !Type || Type->Runs.empty() || sendsAddresses(Flow, Call, Side, View, Type->Runs.front()))
      return;
    NodeRef Written = Call.node(Side.Buffer);
    if (NodeRef Pointer = addressedPointer(View.Typed)) {
      Proposal Direct = Language.passPointer(Flow.Now.top().Runs->Of, View.Typed, Written);
      warn(Flow, Call, Side.Buffer,
           say("{0} is given the address of the pointer {1}, not of the data that it points to",
               quoted(Call), quoted(Pointer)))
          .because("address of a pointer")
          .offer(Direct.Edits,
                 Direct.IsSafe && Flow.peek(Call[Side.Buffer], Pointer->Of->AsScalar).isPointer(),
                 View.Typed->begin(), "pass the pointer itself, once it points to a buffer");
      return;
    }
    warn(Flow, Call, Side.Buffer,
         say("{0} holds pointers, but {1} takes it for {2} data", quote(Call, Side.Buffer),
             quoted(Call), quoted(Type->Runs.front().Basic)))
        .note(argumentAt(Call, Side.Buffer).loc(),
              "pass one row at a time, or keep all rows in one block and pass that",
              Language.passRow(View.Typed, Written));
  }

  /// Whether the path has found some amount to be zero, for which an allocator returns null.
  static bool isForNothing(const State &Now) {
    return llvm::any_of(Now.Path.all(), [](const Guard &Each) {
      return (Each.Of->From & Opaque) && Each.Holds && Each.Tested.High <= 0 &&
             Each.Of->Parts.size() == 1;
    });
  }

  /// A collective's count is the same on all ranks, so a test of the rank cannot make it zero.
  static bool isSeldomZero(const State &Now, const MpiCall &Call, Term Count) {
    bool IsShared = Call.Proc->is(Action::Bcast, Action::Reduce, Action::Allreduce,
                                  Action::Allgather, Action::Alltoall);
    return !Count.has(Measured) && !hasGuard(Now, Opaque | Counted) &&
           (IsShared ||
            (!Call.Proc->Collective && !Count.has(Forgotten) && !hasGuard(Now, Ranked)));
  }

  void checkMissing(const Query &Flow, const MpiCall &Call, int Position, int CountAt, Term Used) {
    const Value &Buffer = Call[Position];
    const Block *Contents = Buffer.isPointer() ? Flow.Now.find(Buffer.Id) : nullptr;
    bool IsFreed = Buffer.isPointer() && !Buffer.MayBeNull &&
                   (Contents ? Contents->Dead : Flow.object(Buffer.Id).Is == Object::Local);
    if ((!Buffer.isNull() && Buffer.Is != Value::Unset && !IsFreed) || Buffer.Risk ||
        !trustsUnset(Flow.Now))
      return;
    // Unknown counts are often zero exactly when there is no buffer.
    Term Count = CountAt == Absent ? Term(1) : Flow.identity(Call[CountAt]);
    NodeRef Written = withoutCasts(argumentAt(Call, Position).Node);
    bool IsVariable = isName(Written);
    if (Flow.rangeOf(Count).Low < 1 && !(IsVariable && isSeldomZero(Flow.Now, Call, Count)))
      return;
    if ((IsVariable && Buffer.isNull() && isForNothing(Flow.Now)) || Flow.rangeOf(Count).High < 1 ||
        !onSomeRank(Flow, Used))
      return;
    StringRef Missing = Buffer.isNull() ? StringRef(Language.words().IsNull) : "has not been set";
    Report &Found = warn(Flow, Call, Position,
                         say("{0} is given the buffer {1}, which {2}", quoted(Call),
                             quote(Call, Position), IsFreed ? "no longer exists" : Missing));
    Found.because(IsFreed ? "freed" : "missing");
    if (IsFreed)
      noteOrigin(Found, Flow.object(Buffer.Id));
    else if (IsVariable)
      Found.note(declarationPlace(Written),
                 "allocate it before the call, on every rank that uses it");
  }

  /// Only where the call fills just as many elements as its count says.
  Fix resize(const Query &Flow, const MpiCall &Call, const Transfer &Side, const BufferView &View) {
    const TypeMap *Type = Flow.typeMap(Call[Side.Type]);
    if (Side.Reads || Side.PerProcess || !Call.Chain || !Call.node(Side.Buffer) ||
        !Call.node(Side.Count) || !Type || !View.Pointee || Type->Name == Constant::None ||
        Type->Size != sizeOf(View.Pointee))
      return {};
    return Language.resizeBefore(Call.Chain->Callee, Call.Site->Node, Call.node(Side.Buffer),
                                 Call.node(Side.Count));
  }

  /// Overruns whose cause is how the buffer was made.
  void checkShort(const Query &Flow, const MpiCall &Call, const Transfer &Side,
                  const BufferView &View) {
    const Value &Buffer = Call[Side.Buffer];
    const Block *Contents = Buffer.isPointer() ? Flow.Now.find(Buffer.Id) : nullptr;
    if (!Contents)
      return;
    const Object &Of = Flow.object(Buffer.Id);
    bool IsEmpty = Of.Is == Object::Elements && Contents->Extent == Term(0) &&
                   Side.Count != Absent && isUsedOnSomeRank(Flow, Call, Side) &&
                   (Flow.rangeOf(Flow.identity(Call[Side.Count])).Low > 0 ||
                    (Contents->Reserved && !Call[Side.Count].Amount.has(Forgotten | Measured)) ||
                    isSeldomZero(Flow.Now, Call, Call[Side.Count].Amount)) &&
                   Call[Side.Count].Amount != 0;
    if (IsEmpty || (Contents->Reserved && findOverrun(Flow, Call, Side))) {
      Report &Found =
          warn(Flow, Call, Side.Buffer,
               say("{0} uses elements of {1} that {2}", quoted(Call), nameOf(Of, Call, Side.Buffer),
                   Contents->Reserved ? "are only reserved" : "do not exist: it is empty"));
      if (NodeRef Reservation = Contents->Reserved)
        Found.note(Reservation->Caret, "'reserve' does not change its size; use 'resize'",
                   IsEmpty ? Language.createElements(Reservation) : Fix());
      else if (Fix Resize = resize(Flow, Call, Side, View); !Resize.empty())
        Found.note(Call.loc(), "resize it before the call", Resize);
      else
        noteOrigin(Found, Of, "resize it before the call");
      return;
    }

    if (!Of.MadeInLoop || !Contents->Extent ||
        (Of.Is != Object::Elements && !isInRow(withoutAddress(View.Typed))))
      return;
    // Rows times columns, from a row of that many columns.
    Term Bytes = Flow.bytesOf(Call, Side).Bytes.value_or(0);
    bool IsAllRows = Bytes.parts().size() == 1 && Bytes.parts()[0].Of->Is == Atom::Product &&
                     Contents->Extent->parts().size() == 1 &&
                     Contents->Extent->parts()[0].Of->isSymbol() &&
                     mentions(Bytes, Contents->Extent->parts()[0].Of);
    if (IsAllRows || findOverrun(Flow, Call, Side))
      warn(Flow, Call, Side.Buffer,
           say("{0} runs on from the row at {1} into the next, but the rows are allocated "
               "separately",
               quoted(Call), quote(Call, Side.Buffer)))
          .note(Of.Made->begin(), "each row is allocated here; allocate one block for all of them");
  }
};

} // namespace

MPILINT_RULE(BufferAddress)

} // namespace mpilint
