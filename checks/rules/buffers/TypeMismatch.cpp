//===- TypeMismatch.cpp - Does a predefined datatype fit its buffer? ------===//
//   double t;  MPI_Bcast(&t, 1, MPI_INT, ...);
// Bytes, packed data and two names for one representation fit. A char pointer
// is taken for raw storage. Derived datatypes are left to datatype-layout.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/BufferView.h"

using namespace llvm;

namespace mpilint {
namespace {

class TypeMismatchRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    checkResults(Flow, Call);
    for (const Transfer &Side : Call.Proc->Transfers)
      if (const TypeMap *Type = Flow.typeMap(Call[Side.Type]);
          Type && Type->Name != Constant::None && isInUse(Flow, Call, Side))
        checkBuffer(Flow, Call, Side, *Type);
    Constant Op = Call[HandleKind::Op].Name;
    if (const TypeMap *Type = Flow.typeMap(Call[Role::Type]);
        Type && Call.Proc->is(Action::Accumulate) && Call.Proc->find(HandleKind::Op) == Absent &&
        (Type->Made || is_contained({TypeClass::Real, TypeClass::Complex, TypeClass::Pair},
                                    infoOf(Type->Name).Class)))
      warn(Flow, Call, Call.Proc->find(Role::Type),
           say("{0} is not defined on {1}: it takes only integers, logicals and bytes",
               quoted(Call), quote(Call, Call.Proc->find(Role::Type))));
    if (Op == Constant::None || Call.Proc->Transfers.empty())
      return;
    int Position = Call.Proc->Transfers.front().Type;
    const TypeMap *Type = Flow.typeMap(Call[Position]);
    if (Type && Type->Name != Constant::None && !isDefinedOn(Op, Type->Name))
      warn(Flow, Call, Position, say("{0} is not defined on {1}", quoted(Op), quoted(Type->Name)));
    else if (Call[Position].handleId() && Op != Mpi_OP_NULL && !Call.Proc->isOneSided())
      warn(Flow, Call, Position,
           say("{0} is not defined on the derived datatype {1}", quoted(Op), quote(Call, Position)))
          .note(Call.loc(), "reduce its elements with a predefined datatype, or make an operation "
                            "with MPI_Op_create");
  }

private:
  /// A cast lets MPI write an int into part of a wider variable, or past a narrower one.
  void checkResults(const Query &Flow, const MpiCall &Call) {
    const FunctionRef Callee = Call.Site->Callee;
    if (!procedureOf(Callee) || Callee->Params.size() != Call.Proc->Params.size())
      return;
    for (auto [Position, Param] : llvm::enumerate(Call.Proc->Params)) {
      const int At = static_cast<int>(Position);
      const NodeRef Set = addressedBy(Call.node(At));
      if (Param.Passed != Parameter::Out || Param.IsArray || Param.Handle != HandleKind::None ||
          !Set || !Set->Of->isInteger() || Set->Of->IsChar)
        continue;
      const TypeRef Due = Callee->Params[Position]->Of->Pointee;
      // On the usual byte order, a variable that starts at zero gets the right value.
      if (Due && Due->isInteger() && sizeOf(Due) == IntShape.Bytes && sizeOf(Set->Of) &&
          sizeOf(Due) != sizeOf(Set->Of) &&
          (sizeOf(Due) > sizeOf(Set->Of) ||
           Flow.peek(Call[At], Set->Of->AsScalar).Is == Value::Unset))
        warn(Flow, Call, At,
             say("{0} writes {1} to {2}, which has {3}", quoted(Call),
                 counted(*sizeOf(Due), "byte"), quoted(Set), *sizeOf(Set->Of)));
    }
  }

  /// Whether a one-byte datatype is being used to move bytes, as MPI_CHAR often is.
  bool movesBytes(const Query &Flow, const MpiCall &Call, const Transfer &Side, TypeRef Element) {
    if (Side.Count == Absent || !Call[Side.Count].isNumber())
      return true;
    int64_t Size = sizeOf(Element).value_or(1);
    Term Count = Call[Side.Count].Amount;
    Value Buffer = Flow.asPointer(Call[Side.Buffer]);
    std::optional<Term> Extent = Buffer.isPointer() ? Flow.extentOf(Buffer.Id) : std::nullopt;

    // A count that changes from trip to trip may hit any value by chance.
    NodeRef Passed = argumentAt(Call, Side.Count).Node;
    bool MayChange = Call.InLoop && Count.isConstant() && Passed && !isConstant(Passed);
    bool CountsElements = (Count.isConstant() && Count.Constant % Size != 0) ||
                          (!MayChange && Extent == Flow.terms().multiply(Count, Size));
    return !CountsElements || (Passed && Passed->Written->MentionsSize);
  }

  void checkBuffer(const Query &Flow, const MpiCall &Call, const Transfer &Side,
                   const TypeMap &Type) {
    BufferView View = viewOf(Flow, Call, Side.Buffer);
    const ConstantInfo &Info = infoOf(Type.Name);
    if (!View.Pointee || Info.Class == TypeClass::Raw)
      return;
    TypeRef Element = innermostElement(View.Pointee);
    bool IsPair = Info.Class == TypeClass::Pair;
    bool IsDeclared = View.Typed && (View.Typed->Of->Is == ir::Type::Array ||
                                     isA(addressedBy(View.Typed), ir::Node::Name));
    if (Element->IsChar && Type.Size != 1 && !(IsDeclared && findOverrun(Flow, Call, Side)))
      return;
    if (Type.Size == 1 && sizeOf(Element) != 1 && movesBytes(Flow, Call, Side, Element))
      return;
    // Complex numbers may go as twice as many reals, but not as one each.
    if (const Value Buffer = Flow.asPointer(Call[Side.Buffer]);
        Element->Is == ir::Type::Complex && Info.Class == TypeClass::Real && !Side.PerProcess &&
        Side.Count != Absent && Buffer.isPointer() && Buffer.Amount == 0 &&
        Call[Side.Count].constant() != 1 &&
        Flow.extentOf(Buffer.Id) ==
            Flow.terms().multiply(Flow.identity(Call[Side.Count]), sizeOf(Element).value_or(0)) &&
        !Language.isScaled(argumentAt(Call, Side.Count).Node)) {
      report(Flow, Call, Side, Element, Type.Name, /*IsForeign=*/false);
      return;
    }
    for (const TypeMap::Run &Each : Type.Runs) {
      ir::Leaf There =
          IsPair ? leafAt(View.Whole, View.Offset + Each.Offset) : leafAt(View.Pointee, 0);
      if (There.Is == ir::Leaf::Unknown ||
          (There.Is == ir::Leaf::Scalar && There.Of->Is == ir::Type::Pointer))
        return;
      bool Fits =
          There.Is == ir::Leaf::Scalar && sameRepresentation(Unit.Machine, There.Of, Each.Basic);
      // Fortran's integers are C's only by the accident of compiler flags.
      bool IsForeign = Fits && Each.Basic == Mpi_INTEGER && There.Of->Called != ir::Type::MpiFint &&
                       !infoOf(There.Of->Datatype).IsFortran &&
                       !mayBeConfigured(Call, Side, Element);
      // A datatype that is chosen elsewhere for its width moves the bits of either signedness.
      bool OnlySignDiffers =
          There.Is == ir::Leaf::Scalar && There.Of->isInteger() &&
          sizeOf(There.Of) == Each.Stride &&
          llvm::is_contained({TypeClass::Signed, TypeClass::Unsigned}, Info.Class);
      bool IsBitwise = llvm::is_contained({Mpi_BAND, Mpi_BOR, Mpi_BXOR}, Call[HandleKind::Op].Name);
      if (OnlySignDiffers && !IsForeign && (IsBitwise || !isSpelledOut(Call, Side.Type)) &&
          !llvm::is_contained({Mpi_MIN, Mpi_MAX}, Call[HandleKind::Op].Name))
        continue;
      if (Fits && !IsForeign)
        continue;
      bool ReadsSignedAsUnsigned = OnlySignDiffers && Info.Class == TypeClass::Unsigned;
      report(Flow, Call, Side, Element, Type.Name, IsForeign)
          .pedanticIf(OnlySignDiffers &&
                      pedantic::sameWidth(ReadsSignedAsUnsigned, Call[HandleKind::Op].Name));
      return;
    }
  }

  /// Whether another configuration may give the buffer another type.
  static bool mayBeConfigured(const MpiCall &Call, const Transfer &Side, TypeRef Element) {
    NodeRef Buffer = argumentAt(Call, Side.Buffer).Node;
    return Element->IsProjectAlias ||
           (Buffer && Element->Is != ir::Type::Boolean && Buffer->Written->MentionsMacroType);
  }

  /// Whether the count is in the buffer's elements, and not in those of the wrong datatype.
  bool countsElements(const Query &Flow, const MpiCall &Call, const Transfer &Side,
                      TypeRef Element) {
    const int64_t Old = Flow.typeMap(Call[Side.Type])->Size.Constant,
                  New = sizeOf(Element).value_or(0);
    Term Count = Call[Side.Count].Amount;
    if (Old == New || Side.Count == Absent)
      return Old == New;

    Value Buffer = Flow.asPointer(Call[Side.Buffer]);
    BufferView View = viewOf(Flow, Call, Side.Buffer);
    bool IsWhole = Buffer.isPointer() && Buffer.Amount == 0 && View.Whole == View.Pointee;
    std::optional<Term> Extent = IsWhole ? Flow.extentOf(Buffer.Id) : std::nullopt;
    if (Extent == Flow.terms().multiply(Count, New))
      return true;
    return !Language.isScaled(argumentAt(Call, Side.Count).Node) &&
           Extent != Flow.terms().multiply(Count, Old) &&
           !findOverrun(Flow, Call, Side.Buffer, Flow.terms().multiply(Count, New));
  }

  /// Whether no other call can be this one's other side, and nothing else can be its buffer: all
  /// ranks of a program pass a variable of main to one collective.
  bool isItsOwnPartner(const Query &Flow, const MpiCall &Call, const Transfer &Side,
                       TypeRef Element) {
    if (!Flow.isWholeProgram() || Flow.knowsRanks() || Flow.Now.Frames.size() != 2 ||
        Flow.Now.IsAside || hasGuard(Flow.Now, Ranked | Opaque) ||
        !Call.Proc->is(Action::Bcast, Action::Reduce, Action::Allreduce, Action::Scan,
                       Action::Exscan))
      return false;
    bool IsExact = !Element->IsAlias || Element->Datatype != Element->Plain->Datatype;
    if (!IsExact || !isA(withoutImplicit(Call.node(Side.Count)), ir::Node::Integer))
      return false;
    Term Bytes = Flow.terms().multiply(Call[Side.Count].Amount, sizeOf(Element).value_or(0));
    return llvm::all_of(Call.Proc->Transfers, [&](const Transfer &Each) {
      VariableRef Variable = variableOf(withoutAddress(Call.node(Each.Buffer)));
      return Call[Each.Buffer].Name == Mpi_IN_PLACE ||
             (isLocal(Variable) && Variable->Of->Is != ir::Type::Pointer && sizeOf(Variable->Of) &&
              sizeOf(Variable->Of) == Bytes.constant() &&
              !Language.mayBeSwitched({Variable->Loc, Call.loc()}));
    });
  }

  Report &report(const Query &Flow, const MpiCall &Call, const Transfer &Side, TypeRef Element,
                 Constant Datatype, bool IsForeign) {
    Argument Written = argumentAt(Call, Side.Type), Buffer = argumentAt(Call, Side.Buffer);
    // A function that takes any buffer and fixes the datatype is misused by its caller.
    NodeRef Inner = Call.node(Side.Buffer);
    bool BlameBuffer = !Written.Node || (Written.Site == Call.Site && Buffer.Site != Call.Site &&
                                         withoutImplicit(Inner)->Of->isVoidPointer());
    Report &Found = warn(Flow, Call, BlameBuffer ? Side.Buffer : Side.Type,
                         say("{0} describes {1}, which holds {2}, as {3}{4}", quoted(Call),
                             quote(Call, Side.Buffer), quoted(Element),
                             IsForeign ? "Fortran's " : "", quoted(Datatype)));
    NodeRef Origin = Call[Side.Type].Source;
    Constant Right = Element->Datatype;
    // A datatype that serves two buffers has to suit both.
    bool SuitsAll = llvm::all_of(Call.Proc->Transfers, [&](const Transfer &Other) {
      TypeRef Held = viewOf(Flow, Call, Other.Buffer).Pointee;
      return Other.Type != Side.Type || !Held || Held->Datatype == Right;
    });
    SuitsAll &= isDefinedOn(Call[HandleKind::Op].Name, Right);
    bool IsSpelledOut = isSpelledOut(Call, Side.Type);
    // One wrong choice is one mistake, wherever it is used.
    if (Origin && !BlameBuffer && Right != Constant::None && !IsSpelledOut)
      Found.about(Origin->begin());
    Found.because(Element->Plain->Name->Canonical, infoOf(Datatype).Name);
    bool CanReplace = Right != Constant::None && IsSpelledOut && SuitsAll && !BlameBuffer &&
                      Written.Site == Buffer.Site && !mayBeConfigured(Call, Side, Element) &&
                      countsElements(Flow, Call, Side, Element);
    Fix Replacement = CanReplace ? Language.useConstant(Written.Node, Right) : Fix();
    if (!Origin || (IsSpelledOut && Right == Constant::None))
      return Found;
    std::string Advice = "the datatype is chosen here";
    if (Right != Constant::None)
      Advice += say("; {0} is {1}", quoted(Element), quoted(Right));
    return Found.offer(Replacement,
                       CanReplace && infoOf(Datatype).Class != TypeClass::Pair &&
                           isItsOwnPartner(Flow, Call, Side, Element),
                       Origin->begin(), Advice);
  }
};

} // namespace

MPILINT_RULE(TypeMismatch)

} // namespace mpilint
