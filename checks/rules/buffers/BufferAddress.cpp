//===- BufferAddress.cpp - A pointer that does not lead to the data -------===//
//   double *field = ...;  MPI_Send(&field, n, MPI_DOUBLE, ...);   // meant field
// Also container objects, tables of rows, and null, unset or freed buffers.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/BufferView.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace mpilint {
namespace {

class BufferAddressRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    for (const Transfer &Side : Call.Proc->Transfers) {
      if (!isInUse(Flow, Now, Call, Side))
        continue;
      BufferView View = viewOf(Flow, Call, Side.Buffer);
      checkContainer(Flow, Now, Call, Side, View);
      checkPointers(Flow, Now, Call, Side, View);
      // A datatype of absolute addresses needs no buffer.
      if (const TypeMap *Type = Flow.typeMap(Now, Call[Side.Type]);
          Type && Type->Size.isConstant() && Side.Counts == Absent)
        checkMissing(Flow, Now, Call, Side.Buffer, Side.Count, Flow.usesBuffer(Now, Call, Side));
      checkShort(Flow, Now, Call, Side, View);
    }
    if (int Base = Call.Proc->find(Role::Base); Call.Proc->is(Action::WinCreate) &&
                                                Base != Absent &&
                                                Call.Proc->Params[Base].Passed == Parameter::In)
      checkMissing(Flow, Now, Call, Base, Call.Proc->find(Role::Size), 1);
  }

private:
  void checkContainer(Evaluator &Flow, const State &Now, const MpiCall &Call, const Transfer &Side,
                      const BufferView &View) {
    const Expr *Written = Call.node(Side.Buffer);
    bool ByValue = Written && Written->getType()->isRecordType();
    QualType Type = ByValue ? Written->getType() : View.Pointee;
    StringRef Class = standardClassName(Type);
    bool IsSequence = Class == "vector" || Class == "basic_string" || (ByValue && Class == "array");
    bool IsOwner = Class == "unique_ptr" || Class == "shared_ptr";
    if (!IsSequence && !IsOwner &&
        !llvm::is_contained({"list", "deque", "map", "set", "unordered_map", "valarray"}, Class))
      return;
    const Expr *Container = ByValue ? Written : addressedBy(View.Typed);
    Report &Found =
        warn(Flow, Now, Call, Side.Buffer,
             say(Container ? "{0} is given the {1} object {2}, not its elements"
                           : "{0} is given {2}, which points to {1} objects, not to their elements",
                 quoted(Call), Class == "basic_string" ? "string" : Class,
                 Text.quote(Container ? Container : View.Typed)));
    Found.because(Class).ExplainsErrors = Call.Site->Node->getSourceRange();
    // A count that measures the object has to change with it.
    static const auto UsesSizeof =
        expr(anyOf(sizeOfExpr(hasArgumentOfType(hasCanonicalType(recordType()))),
                   hasDescendant(sizeOfExpr(hasArgumentOfType(hasCanonicalType(recordType()))))))
            .bind("it");
    if (!Container || Text.find(UsesSizeof, Call.node(Side.Count)) || (!IsSequence && !IsOwner) ||
        firstTypeArgument(Type->getAsCXXRecordDecl())->isBooleanType() ||
        !standardClassName(firstTypeArgument(Type->getAsCXXRecordDecl())).empty())
      return;
    // Before C++17 a string's data() is const.
    bool NeedsIndex = Class == "basic_string" && !Unit.Context.getLangOpts().CPlusPlus17;
    Fix Edit = Text.surround(Container, NeedsIndex ? "&" : "",
                             NeedsIndex ? "[0]"
                             : IsOwner  ? ".get()"
                                        : ".data()");
    // The count may measure the object too, unless it is a number or the container's own size.
    static const auto OwnSize = ignoringParenCasts(
        expr(anyOf(integerLiteral(), cxxMemberCallExpr(on(expr().bind("of"))))).bind("it"));
    const Expr *Measured = Text.find(expr(OwnSize), Call.node(Side.Count), "of");
    bool CountsElements = Measured ? Text.text(Measured) == Text.text(Container)
                                   : Text.find(expr(OwnSize), Call.node(Side.Count)) != nullptr;
    const Expr *Given = ByValue ? Written : View.Typed;
    if (!Edit.empty())
      Found.offer(Text.replace(Given, Edit.front().CodeToInsert),
                  ByValue || (isWithin(Given, Written) && CountsElements && !Side.PerProcess),
                  Given->getBeginLoc(), "pass its elements, and make sure that there are enough");
  }

  void checkPointers(Evaluator &Flow, const State &Now, const MpiCall &Call, const Transfer &Side,
                     const BufferView &View) {
    QualType Held =
        View.Pointee.isNull() ? View.Pointee : Unit.Context.getBaseElementType(View.Pointee);
    const TypeMap *Type = Flow.typeMap(Now, Call[Side.Type]);
    if (Held.isNull() || !Held->isPointerType() || Unit.shapeOf(Held).Handle != HandleKind::None ||
        !Type || Type->Runs.empty())
      return;
    static const auto OnePointer = ignoringParenCasts(
        unaryOperator(hasOperatorName("&"),
                      hasUnaryOperand(ignoringParens(expr(anyOf(declRefExpr(), memberExpr()),
                                                          hasType(hasCanonicalType(pointerType())))
                                                         .bind("it")))));
    const Expr *Pointer = Text.find(expr(OnePointer), View.Typed);
    QualType Data = Held->getPointeeType();
    while (Data->isPointerType())
      Data = Data->getPointeeType();
    Constant Basic = Type->Runs.front().Basic;
    int64_t Word = Unit.shapeOf(Held).Bytes;
    std::optional<Term> Bytes = Flow.bytesOf(Now, Call, Side).Bytes;
    bool FitsOnePointer = Bytes == Term(Word);
    if (Type->Runs.front().Stride == 1 && !Data->isCharType()) {
      if (!Pointer || FitsOnePointer || !Bytes)
        return;
    } else if (!Pointer && (Data->isVoidType() || isa_and_nonnull<ExplicitCastExpr>(View.Typed) ||
                            infoOf(Basic).Class == TypeClass::Raw)) {
      return;
    } else if (Type->Runs.front().Stride == 1
                   ? FitsOnePointer
                   : Unit.Mpi.sizeOf(Basic) == Word && infoOf(Basic).Class != TypeClass::Real &&
                         infoOf(Basic).Class != TypeClass::Complex &&
                         (Basic == Mpi_AINT || !Data->isIntegerType() ||
                          !sameRepresentation(Unit.Context, Unit.Mpi, Data, Basic))) {
      return; // The addresses themselves are what is sent.
    }
    const Expr *Row = addressedBy(View.Typed);
    if (Pointer)
      warn(Flow, Now, Call, Side.Buffer,
           say("{0} is given the address of the pointer {1}, not of the data that it points to",
               quoted(Call), Text.quote(Pointer)))
          .because("address of a pointer")
          .offer(Text.replace(View.Typed, Text.text(Pointer)),
                 isWithin(View.Typed, Call.node(Side.Buffer)) &&
                     isAlwaysAllocated(Flow, Now, Call[Side.Buffer], Pointer),
                 View.Typed->getBeginLoc(), "pass the pointer itself, once it points to a buffer");
    else
      warn(Flow, Now, Call, Side.Buffer,
           say("{0} holds pointers, but {1} takes it for {2} data", quote(Call, Side.Buffer),
               quoted(Call), quoted(Basic)))
          .note(argumentAt(Call, Side.Buffer).loc(),
                "pass one row at a time, or keep all rows in one block and pass that",
                Row && isWithin(Row, Call.node(Side.Buffer)) && !Row->getType()->isArrayType()
                    ? Text.replace(View.Typed, Text.text(Row))
                    : Fix());
  }

  /// Whether a pointer is a local that keeps the buffer with which it is initialised.
  bool isAlwaysAllocated(Evaluator &Flow, const State &Now, const Value &Address,
                         const Expr *Pointer) {
    const auto *Variable = dyn_cast_or_null<VarDecl>(declarationOf(Pointer));
    const Expr *Init = Variable && Variable->isLocalVarDecl() && Variable->hasInit()
                           ? Variable->getInit()->IgnoreParenCasts()
                           : nullptr;
    const auto *Maker = dyn_cast_or_null<CallExpr>(Init);
    bool IsBuffer =
        Init && (isa<CXXNewExpr>(Init) || Init->getType()->isArrayType() ||
                 (Maker && Unit.kindOf(Maker->getDirectCallee()) == LibraryKind::Allocates));
    return IsBuffer && !isAssigned(*Variable, *Now.top().Runs->Function) &&
           Flow.peek(Now, Address, Unit.shapeOf(Variable->getType())).isPointer();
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
           (IsShared || (!Call.Proc->Collective && !Count.has(Forgotten) && !hasGuard(Now, Ranked)));
  }

  void checkMissing(Evaluator &Flow, const State &Now, const MpiCall &Call, int Position,
                    int CountAt, Term Used) {
    const Value &Buffer = Call[Position];
    const Block *Contents = Buffer.isPointer() ? Now.find(Buffer.Id) : nullptr;
    bool IsFreed = Buffer.isPointer() && !Buffer.MayBeNull &&
                   (Contents ? Contents->Dead : Flow.object(Buffer.Id).Is == Object::Local);
    if ((!Buffer.isNull() && Buffer.Is != Value::Unset && !IsFreed) || Buffer.Risk ||
        !trustsUnset(Now))
      return;
    // Unknown counts are often zero exactly when there is no buffer.
    Term Count = CountAt == Absent ? Term(1) : Flow.identity(Now, Call[CountAt]);
    const Expr *Written = argumentAt(Call, Position).Node;
    bool IsVariable = declarationOf(Written ? Written->IgnoreParenCasts() : nullptr);
    if (Flow.rangeOf(Now, Count).Low < 1 && !(IsVariable && isSeldomZero(Now, Call, Count)))
      return;
    if ((IsVariable && Buffer.isNull() && isForNothing(Now)) || Flow.rangeOf(Now, Count).High < 1 ||
        !onSomeRank(Flow, Now, Used))
      return;
    Report &Found =
        warn(Flow, Now, Call, Position,
             say("{0} is given the buffer {1}, which {2}", quoted(Call), quote(Call, Position),
                 IsFreed           ? "no longer exists"
                 : Buffer.isNull() ? "is null"
                                   : "has not been set"));
    Found.because(IsFreed ? "freed" : "missing");
    if (IsFreed)
      noteOrigin(Found, Flow.object(Buffer.Id));
    else if (IsVariable)
      Found.note(declarationOf(Written->IgnoreParenCasts())->getLocation(),
                 "allocate it before the call, on every rank that uses it");
  }

  /// Overruns whose cause is how the buffer was made.
  void checkShort(Evaluator &Flow, const State &Now, const MpiCall &Call, const Transfer &Side,
                  const BufferView &View) {
    const Value &Buffer = Call[Side.Buffer];
    const Block *Contents = Buffer.isPointer() ? Now.find(Buffer.Id) : nullptr;
    if (!Contents)
      return;
    const Object &Of = Flow.object(Buffer.Id);
    bool IsEmpty = Of.Is == Object::Elements && Contents->Extent == Term(0) &&
                   Side.Count != Absent &&
                   onSomeRank(Flow, Now, Flow.usesBuffer(Now, Call, Side)) &&
                   (Flow.rangeOf(Now, Flow.identity(Now, Call[Side.Count])).Low > 0 ||
                    (Contents->Reserved && !Call[Side.Count].Amount.has(Forgotten | Measured)) ||
                    isSeldomZero(Now, Call, Call[Side.Count].Amount)) &&
                   Call[Side.Count].Amount != 0;
    if (IsEmpty || (Contents->Reserved && findOverrun(Flow, Now, Call, Side))) {
      Report &Found =
          warn(Flow, Now, Call, Side.Buffer,
               say("{0} uses elements of {1} that {2}", quoted(Call), nameOf(Of, Call, Side.Buffer),
                   Contents->Reserved ? "are only reserved" : "do not exist: it is empty"));
      static const auto Reserve = cxxMemberCallExpr(callee(memberExpr().bind("it")));
      if (const auto *Method = Text.find<MemberExpr>(Reserve, Contents->Reserved))
        Found.note(Method->getMemberLoc(), "'reserve' does not change its size; use 'resize'",
                   IsEmpty ? Text.replace(Method->getMemberLoc(), "resize") : Fix());
      else
        noteOrigin(Found, Of, "resize it before the call");
      return;
    }
    static const auto FirstRow =
        anyOf(arraySubscriptExpr(
                  hasBase(ignoringParenImpCasts(arraySubscriptExpr(hasType(pointerType()))))),
              arraySubscriptExpr(hasType(pointerType())), unaryOperator(hasOperatorName("*")));
    const Expr *Named = addressedBy(View.Typed) ? addressedBy(View.Typed) : View.Typed;
    if (!Of.MadeInLoop || !Contents->Extent ||
        (Of.Is != Object::Elements && !Text.find(expr(FirstRow).bind("it"), Named)))
      return;
    // Rows times columns, from a row of that many columns.
    Term Bytes = Flow.bytesOf(Now, Call, Side).Bytes.value_or(0);
    bool IsAllRows = Bytes.parts().size() == 1 && Bytes.parts()[0].Of->Is == Atom::Product &&
                     Contents->Extent->parts().size() == 1 &&
                     Contents->Extent->parts()[0].Of->isSymbol() &&
                     mentions(Bytes, Contents->Extent->parts()[0].Of);
    if (IsAllRows || findOverrun(Flow, Now, Call, Side))
      warn(Flow, Now, Call, Side.Buffer,
           say("{0} runs on from the row at {1} into the next, but the rows are allocated "
               "separately",
               quoted(Call), quote(Call, Side.Buffer)))
          .note(Of.Made->getBeginLoc(),
                "each row is allocated here; allocate one block for all of them");
  }
};

} // namespace

MPILINT_RULE(BufferAddress)

} // namespace mpilint
