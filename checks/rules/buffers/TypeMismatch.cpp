//===- TypeMismatch.cpp - Does a predefined datatype fit its buffer? ------===//
//   double t;  MPI_Bcast(&t, 1, MPI_INT, ...);
// Bytes, packed data and two names for one representation fit. A char pointer
// is taken for raw storage. Derived datatypes are left to datatype-layout.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/BufferView.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace mpilint {
namespace {

class TypeMismatchRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    for (const Transfer &Side : Call.Proc->Transfers)
      if (const TypeMap *Type = Flow.typeMap(Now, Call[Side.Type]);
          Type && Type->Name != Constant::None && isInUse(Flow, Now, Call, Side))
        checkBuffer(Flow, Now, Call, Side, *Type);
    Constant Op = Call[HandleKind::Op].Name;
    if (Op == Constant::None || Call.Proc->Transfers.empty())
      return;
    int Position = Call.Proc->Transfers.front().Type;
    const TypeMap *Type = Flow.typeMap(Now, Call[Position]);
    if (Type && Type->Name != Constant::None && !isDefinedOn(Op, Type->Name))
      warn(Flow, Now, Call, Position,
           say("{0} is not defined on {1}", quoted(Op), quoted(Type->Name)));
    else if (Call[Position].handleId() && Op != Mpi_OP_NULL && !Call.Proc->isOneSided())
      warn(Flow, Now, Call, Position,
           say("{0} is not defined on the derived datatype {1}", quoted(Op), quote(Call, Position)))
          .note(Call.loc(), "reduce its elements with a predefined datatype, or make an operation "
                            "with MPI_Op_create");
  }

private:
  /// Whether a one-byte datatype is being used to move bytes, as MPI_CHAR often is.
  bool movesBytes(Evaluator &Flow, const State &Now, const MpiCall &Call, const Transfer &Side,
                  QualType Element) {
    if (Side.Count == Absent || !Call[Side.Count].isNumber())
      return true;
    int64_t Size = sizeOf(Unit.Context, Element).value_or(1);
    Term Count = Call[Side.Count].Amount;
    Value Buffer = Flow.asPointer(Call[Side.Buffer]);
    std::optional<Term> Extent = Buffer.isPointer() ? Flow.extentOf(Now, Buffer.Id) : std::nullopt;
    static const auto UsesSizeof =
        expr(anyOf(sizeOfExpr(anything()), hasDescendant(sizeOfExpr(anything())))).bind("it");
    // A count that changes from trip to trip may hit any value by chance.
    const Expr *Written = argumentAt(Call, Side.Count).Node;
    bool MayChange = Call.InLoop && Count.isConstant() && Written && !Written->containsErrors() &&
                     !Written->isEvaluatable(Unit.Context);
    bool CountsElements = (Count.isConstant() && Count.Constant % Size != 0) ||
                          (!MayChange && Extent == Flow.Pool.multiply(Count, Size));
    return !CountsElements || Text.find(UsesSizeof, Written);
  }

  void checkBuffer(Evaluator &Flow, const State &Now, const MpiCall &Call, const Transfer &Side,
                   const TypeMap &Type) {
    BufferView View = viewOf(Flow, Call, Side.Buffer);
    const ConstantInfo &Info = infoOf(Type.Name);
    if (View.Pointee.isNull() || Info.Class == TypeClass::Raw)
      return;
    QualType Element = Unit.Context.getBaseElementType(View.Pointee);
    bool IsPair = Info.Class == TypeClass::Pair;
    bool IsDeclared = View.Typed && (View.Typed->getType()->isArrayType() ||
                                     isa_and_nonnull<DeclRefExpr>(addressedBy(View.Typed)));
    if (Element->isCharType() && Type.Size != 1 &&
        !(IsDeclared && findOverrun(Flow, Now, Call, Side)))
      return;
    if (Type.Size == 1 && sizeOf(Unit.Context, Element) != 1 &&
        movesBytes(Flow, Now, Call, Side, Element))
      return;
    for (const TypeMap::Run &Each : Type.Runs) {
      Leaf There = IsPair ? leafAt(Unit.Context, View.Whole, View.Offset + Each.Offset)
                          : leafAt(Unit.Context, View.Pointee, 0);
      if (There.Is == Leaf::Unknown || (There.Is == Leaf::Scalar && There.Type->isPointerType()))
        return;
      bool Fits = There.Is == Leaf::Scalar &&
                  sameRepresentation(Unit.Context, Unit.Mpi, There.Type, Each.Basic);
      // Fortran's integers are C's only by the accident of compiler flags.
      bool IsForeign = Fits && Each.Basic == Mpi_INTEGER && !hasTypedef(There.Type, "MPI_Fint") &&
                       !mayBeConfigured(Call, Side, Element);
      // A datatype that is chosen elsewhere for its width moves the bits of either signedness.
      bool OnlySignDiffers =
          There.Is == Leaf::Scalar && There.Type->isIntegerType() &&
          sizeOf(Unit.Context, There.Type) == Each.Stride &&
          llvm::is_contained({TypeClass::Signed, TypeClass::Unsigned}, Info.Class);
      bool IsBitwise = llvm::is_contained({Mpi_BAND, Mpi_BOR, Mpi_BXOR}, Call[HandleKind::Op].Name);
      if (OnlySignDiffers && !IsForeign && (IsBitwise || !isSpelledOut(Call, Side.Type)) &&
          !llvm::is_contained({Mpi_MIN, Mpi_MAX}, Call[HandleKind::Op].Name))
        continue;
      if (Fits && !IsForeign)
        continue;
      bool ReadsSignedAsUnsigned = OnlySignDiffers && Info.Class == TypeClass::Unsigned;
      report(Flow, Now, Call, Side, Element, Type.Name, IsForeign)
          .pedanticIf(OnlySignDiffers &&
                      pedantic::sameWidth(ReadsSignedAsUnsigned, Call[HandleKind::Op].Name));
      return;
    }
  }

  /// Whether another configuration may give the buffer another type.
  bool mayBeConfigured(const MpiCall &Call, const Transfer &Side, QualType Element) {
    const auto *Alias = Element->getAs<TypedefType>();
    bool Found = Alias && !Unit.Mpi.isForeign(Alias->getDecl()->getLocation());
    forEachStatement(argumentAt(Call, Side.Buffer).Node, [&](const Stmt &Node) {
      const auto *Named = isa<DeclRefExpr, MemberExpr>(Node)
                              ? dyn_cast<DeclaratorDecl>(declarationOf(cast<Expr>(&Node)))
                              : nullptr;
      Found |= Named && !Unit.Mpi.isForeign(Named->getLocation()) &&
               Named->getTypeSpecStartLoc().isMacroID() && !Element->isBooleanType();
    });
    return Found;
  }

  /// Whether the count is in the buffer's elements, and not in those of the wrong datatype.
  bool countsElements(Evaluator &Flow, const State &Now, const MpiCall &Call, const Transfer &Side,
                      QualType Element) {
    const int64_t Old = Flow.typeMap(Now, Call[Side.Type])->Size.Constant,
                  New = sizeOf(Unit.Context, Element).value_or(0);
    Term Count = Call[Side.Count].Amount;
    if (Old == New || Side.Count == Absent)
      return Old == New;
    static const auto Scaled = expr(
        findAll(expr(anyOf(sizeOfExpr(anything()),
                           binaryOperator(hasAnyOperatorName("*", "/", "<<", ">>"),
                                          hasEitherOperand(ignoringParenCasts(integerLiteral())))))
                    .bind("it")));
    Value Buffer = Flow.asPointer(Call[Side.Buffer]);
    BufferView View = viewOf(Flow, Call, Side.Buffer);
    bool IsWhole = Buffer.isPointer() && Buffer.Amount == 0 && View.Whole == View.Pointee;
    std::optional<Term> Extent = IsWhole ? Flow.extentOf(Now, Buffer.Id) : std::nullopt;
    if (Extent == Flow.Pool.multiply(Count, New))
      return true;
    return !Text.find(Scaled, argumentAt(Call, Side.Count).Node) &&
           Extent != Flow.Pool.multiply(Count, Old) &&
           !findOverrun(Flow, Now, Call, Side.Buffer, Flow.Pool.multiply(Count, New));
  }

  /// Whether no other call can be this one's other side, and nothing else can be its buffer: all
  /// ranks of a program pass a variable of main to one collective.
  bool isItsOwnPartner(Evaluator &Flow, const State &Now, const MpiCall &Call, const Transfer &Side,
                       QualType Element) {
    if (!Flow.isWholeProgram() || Flow.Replaying || Now.Frames.size() != 2 || Now.IsAside ||
        hasGuard(Now, Ranked | Opaque) ||
        !Call.Proc->is(Action::Bcast, Action::Reduce, Action::Allreduce, Action::Scan,
                       Action::Exscan))
      return false;
    bool IsExact =
        !Element->getAs<TypedefType>() ||
        datatypeFor(Unit.Context, Element) != datatypeFor(Unit.Context, Element.getCanonicalType());
    const Expr *Count = Call.node(Side.Count);
    if (!IsExact || !Count || !isa<IntegerLiteral>(Count->IgnoreParenImpCasts()))
      return false;
    return llvm::all_of(Call.Proc->Transfers, [&](const Transfer &Each) {
      const Expr *Written = Call.node(Each.Buffer);
      const auto *Variable = dyn_cast_or_null<VarDecl>(
          declarationOf(addressedBy(Written) ? addressedBy(Written) : Written));
      std::optional<int64_t> Size = Variable && !Variable->getType()->isPointerType()
                                        ? sizeOf(Unit.Context, Variable->getType())
                                        : std::nullopt;
      return Call[Each.Buffer].Name == Mpi_IN_PLACE ||
             (Size && Variable->isLocalVarDecl() &&
              Size == Flow.Pool.multiply(Call[Side.Count].Amount, *sizeOf(Unit.Context, Element))
                          .constant() &&
              !Text.hasDirective(Unit.Context.getSourceManager().getExpansionRange(
                  {Variable->getLocation(), Call.loc()})));
    });
  }

  Report &report(Evaluator &Flow, const State &Now, const MpiCall &Call, const Transfer &Side,
                 QualType Element, Constant Datatype, bool IsForeign) {
    Argument Written = argumentAt(Call, Side.Type), Buffer = argumentAt(Call, Side.Buffer);
    // A function that takes any buffer and fixes the datatype is misused by its caller.
    const Expr *Inner = Call.node(Side.Buffer);
    bool BlameBuffer =
        !Written.Node || (Written.Site == Call.Site && Buffer.Site != Call.Site &&
                          Inner->IgnoreParenImpCasts()->getType()->isVoidPointerType());
    Report &Found = warn(Flow, Now, Call, BlameBuffer ? Side.Buffer : Side.Type,
                         say("{0} describes {1}, which holds {2}, as {3}{4}", quoted(Call),
                             quote(Call, Side.Buffer), Text.quote(Element),
                             IsForeign ? "Fortran's " : "", quoted(Datatype)));
    const Expr *Origin = Call[Side.Type].Source;
    Constant Right = datatypeFor(Unit.Context, Element);
    // A datatype that serves two buffers has to suit both.
    bool SuitsAll = llvm::all_of(Call.Proc->Transfers, [&](const Transfer &Other) {
      QualType Held = viewOf(Flow, Call, Other.Buffer).Pointee;
      return Other.Type != Side.Type || Held.isNull() || datatypeFor(Unit.Context, Held) == Right;
    });
    SuitsAll &= isDefinedOn(Call[HandleKind::Op].Name, Right);
    bool IsSpelledOut = isSpelledOut(Call, Side.Type);
    // One wrong choice is one mistake, wherever it is used.
    if (Origin && !BlameBuffer && Right != Constant::None && !IsSpelledOut)
      Found.about(Origin->getBeginLoc());
    Found.because(Element.getCanonicalType().getUnqualifiedType().getAsString(),
                  infoOf(Datatype).Name);
    bool CanReplace = Right != Constant::None && IsSpelledOut && SuitsAll && !BlameBuffer &&
                      Written.Site == Buffer.Site && !mayBeConfigured(Call, Side, Element) &&
                      countsElements(Flow, Now, Call, Side, Element);
    Fix Edit = CanReplace ? Text.replace(Written.Node, infoOf(Right).Name) : Fix();
    if (!Origin || (IsSpelledOut && Right == Constant::None))
      return Found;
    std::string Advice = "the datatype is chosen here";
    if (Right != Constant::None)
      Advice += say("; {0} is {1}", Text.quote(Element), quoted(Right));
    return Found.offer(Edit,
                       CanReplace && infoOf(Datatype).Class != TypeClass::Pair &&
                           isItsOwnPartner(Flow, Now, Call, Side, Element),
                       Origin->getBeginLoc(), Advice);
  }
};

} // namespace

MPILINT_RULE(TypeMismatch)

} // namespace mpilint
