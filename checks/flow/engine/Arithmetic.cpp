//===- Arithmetic.cpp - C's operators and conversions on terms ------------===//
// Constants wrap as they do in C. Other terms keep their exact value, and the
// step at which C might have lost it is noted as a Hazard.
//===----------------------------------------------------------------------===//
#include "checks/flow/Evaluator.h"

using namespace clang;

namespace mpilint {

static int64_t wrap(int64_t Exact, Shape Type) {
  if (Type.Is != Shape::Int || Type.Bytes == 0 || Type.Bytes >= 8)
    return Exact;
  unsigned Bits = 8 * Type.Bytes;
  return Type.Signed ? llvm::SignExtend64(Exact, Bits)
                     : static_cast<int64_t>(Exact & llvm::maskTrailingOnes<uint64_t>(Bits));
}

const Hazard *Evaluator::hazard(Hazard::Kind Is, const Instruction &Step, Term Exact,
                                const Hazard *Earlier) {
  const auto *At = dyn_cast_or_null<Expr>(Step.Node);
  constexpr unsigned MaxChain = 6;
  unsigned Length = 0;
  for (const Hazard *Each = Earlier; Each; Each = Each->Earlier)
    ++Length;
  return At && Length < MaxChain ? &Hazards.emplace_back(Hazard{Is, At, Exact, Step.Type, Earlier})
                                 : Earlier;
}

/// As `n >> 31 == 0` does for n.
static bool boundsUpperBits(const Guard &Test, Term Of, int64_t Limit) {
  const Atom *Upper = Term(0, Test.Of).atom();
  if (!Upper || !Test.Holds || !Upper->Right.isConstant() || !Upper->Left.atom() ||
      Upper->Left != Of)
    return false;
  const int64_t By = Upper->Right.Constant, Most = Test.Tested.High;
  if (Upper->Is == Atom::And)
    return Most == 0 && (By | Limit) == -1;
  if (Upper->Is == Atom::Shr)
    return By >= 0 && By < 63 && Most < ((Limit + 1) >> By);
  return Upper->Is == Atom::Div && By > 0 && Most < (Limit + 1) / By;
}

bool Evaluator::mayExceed(const State &S, Term Of, int64_t Limit) {
  if (rangeOf(S, Of).High <= Limit)
    return false;
  // A guard on the value itself has had its say in that range.
  const Sum *Itself = Of.Rest ? Pool.normalize(Of.Rest).second : nullptr;
  return llvm::none_of(S.Path.all(), [&](const Guard &Each) {
    if (boundsUpperBits(Each, Of, Limit))
      return true;
    bool IsPlainBound = Each.Of == Itself &&
                        llvm::all_of(Of.parts(), [](const Part &One) { return One.Factor > 0; });
    return Each.Holds && !IsPlainBound && Each.Of->Parts.size() > 1 &&
           llvm::any_of(Each.Of->Parts, [&](const Part &One) {
             bool IsBoundedAbove =
                 One.Factor > 0 ? Each.Tested.High != Range::Max : Each.Tested.Low != Range::Min;
             return IsBoundedAbove && (One.Of->From & Opaque) && mentions(Of, One.Of);
           });
  });
}

Value Evaluator::compare(State &S, const Instruction &Step, const Value &Left, const Value &Right) {
  Term A = identity(S, Left), B = identity(S, Right);
  auto Kind = static_cast<BinaryOperatorKind>(Step.Imm);
  bool TestsEquality = BinaryOperator::isEqualityOp(Kind);
  // (int)n == n asks whether n fits.
  for (const Value *Side : {&Left, &Right})
    if (TestsEquality && A == B && Side->Risk && Side->Risk->Is == Hazard::Narrowed &&
        Left.Risk != Right.Risk)
      return Value::number(Pool.equal(Pool.within(A, Side->Risk->In.range()), Kind == BO_EQ));
  // A handle that we have made is none of those that we were given.
  for (auto [Made, Given] : {std::pair(&Left, &Right), {&Right, &Left}})
    if (TestsEquality && Made->handleId() && !Made->MayBeNull && Given->isNumber() &&
        Given->Amount.has(Supplied) && !Given->Amount.has(Forgotten))
      return Value::number(Kind == BO_NE);
  auto IsOurs = [&](const Value &Each) {
    return Each.isPointer() && object(Each.Id).Is != Object::Outside && !Each.MayBeNull;
  };
  auto IsNoAddress = [&](const Value &Each) { return Each.Is == Value::Handle || Each.isNull(); };
  if (TestsEquality &&
      ((IsOurs(Left) && (IsNoAddress(Right) || (IsOurs(Right) && Left.Id != Right.Id))) ||
       (IsOurs(Right) && IsNoAddress(Left))))
    return Value::number(Kind == BO_NE);
  for (Term *Side : {&A, &B})
    if (!Step.From.Signed && Side->isConstant() && Side->Constant < 0)
      *Side = Range::Max - 1 + std::max<int64_t>(Side->Constant, -ToTheEnd);
  Term Truth = TestsEquality                    ? Pool.equal(A, B)
               : Kind == BO_LT || Kind == BO_GE ? Pool.less(A, B)
                                                : Pool.less(B, A);
  return Value::number(Kind == BO_NE || Kind == BO_GE || Kind == BO_LE ? Pool.subtract(1, Truth)
                                                                       : Truth);
}

static Atom::Kind atomFor(BinaryOperatorKind Kind) {
  switch (Kind) {
  case BO_Div:
    return Atom::Div;
  case BO_Rem:
    return Atom::Rem;
  case BO_And:
    return Atom::And;
  case BO_Or:
    return Atom::Or;
  case BO_Xor:
    return Atom::Xor;
  case BO_Shl:
    return Atom::Shl;
  default:
    return Atom::Shr;
  }
}

Value Evaluator::binary(State &S, const Instruction &Step, const Value &Left, const Value &Right) {
  auto Kind = Step.Does == Op::Negate ? BO_Sub : static_cast<BinaryOperatorKind>(Step.Imm);
  if (Step.From.Is == Shape::Real || Step.Type.Is == Shape::Real) {
    Term A = identity(S, Left), B = identity(S, Right);
    return unknown(BinaryOperator::isComparisonOp(Kind) ? Shape{Shape::Bool, 1} : Step.Type,
                   mix(Kind, A.key(), B.key()), A.marks() | B.marks() | Uninterpreted);
  }
  Value Result;
  if (BinaryOperator::isComparisonOp(Kind)) {
    Result = compare(S, Step, Left, Right);
  } else {
    Term A = identity(S, Left), B = identity(S, Right);
    Term Exact = Kind == BO_Add   ? Pool.add(A, B)
                 : Kind == BO_Sub ? Pool.subtract(A, B)
                 : Kind == BO_Mul ? Pool.multiply(A, B)
                                  : Pool.apply(atomFor(Kind), A, B);
    Result = Value::number(Exact.isConstant() ? wrap(Exact.Constant, Step.Type) : Exact);
    // A remainder or a mask brings a value back into range, on purpose.
    Result.Risk = Kind == BO_Rem || Kind == BO_And ? nullptr
                  : Left.Risk || Kind == BO_Div    ? Left.Risk
                                                   : Right.Risk;
    bool MayLeaveRange = Exact.isConstant() ? !Step.Type.range().contains(Exact.Constant) : true;
    bool IsNarrow = Step.Type.Bytes < 8;
    if (MayLeaveRange && Kind == BO_Sub && !Step.Type.Signed)
      Result.Risk = hazard(Step.Does == Op::Negate ? Hazard::Negated : Hazard::Subtracted, Step,
                           Exact, Result.Risk);
    else if (MayLeaveRange && IsNarrow &&
             (Kind == BO_Mul || Kind == BO_Shl ||
              (Kind == BO_Add && (Exact.isConstant() || Result.Risk || Exact.has(Wide)))))
      Result.Risk = hazard(Hazard::Overflows, Step, Exact, Result.Risk);
    // MPI_TAG_UB is a key, and arithmetic on it still is; flags stay flags when combined.
    for (const Value &Each : {Left, Right})
      if (Role Plays = infoOf(Each.Name).Plays;
          Plays == Role::Key || (Each.Name != Constant::None && (Kind == BO_Or || Kind == BO_Add) &&
                                 (Plays == Role::Assert || Plays == Role::AccessMode)))
        Result.Name = Each.Name;
  }
  if (Step.Node && (!Left.Amount.isConstant() || !Right.Amount.isConstant() || Result.Risk))
    Watcher->computed(*this, S, Step, Left, Right, Result);
  return Result;
}

Value Evaluator::convert(State &S, const Instruction &Step, const Value &Operand) {
  Shape From = Step.From, To = Step.Type;
  if (To.Is == Shape::Bool && From.Is != Shape::Real)
    return Value::number(Pool.isTrue(identity(S, Operand)));
  if (Operand.Is == Value::Handle || (To.Is == Shape::Pointer && From.Is == Shape::Pointer))
    return Operand;
  Term Exact = identity(S, Operand);
  // Whole numbers survive a trip through a real; every operation on reals is opaque.
  if (From.Is == Shape::Real || To.Is == Shape::Real || To.Is == Shape::None)
    return To.Is == Shape::Real && From.Is != Shape::Real ? Value::number(Exact)
           : Exact.isConstant() && To.Is == Shape::Int
               ? Value::number(wrap(Exact.Constant, To))
               : unknown(To, mix(Exact.key(), To.Is), Exact.marks() | Measured | Uninterpreted);
  Value Result = Operand.isNumber() ? Operand : Value::number(Exact);
  if (To.Is == Shape::Pointer) {
    if (Exact.has(Address)) {
      escape(S, Operand, /*MayWrite=*/true);
      return Value::number(Exact);
    }
    Result.Risk = hazard(Hazard::NumberAsPointer, Step, Exact, nullptr);
    return Result;
  }
  if (From.Is == Shape::Pointer) {
    escape(S, Operand, /*MayWrite=*/false);
    return Value::number(Exact.has(Address) || Exact.isConstant()
                             ? Exact
                             : Pool.symbol(mix(Exact.key(), 0x61), Address | Exact.marks()));
  }
  bool Narrows = To.Bytes < From.Bytes;
  if (Exact.isConstant()) {
    Result.Amount = wrap(Exact.Constant, To);
    Narrows &= Result.Amount != Exact;
  } else if (To.Bytes > From.Bytes && Exact.has(Wide | Forgotten) && Exact.atom() &&
             Exact.atom()->Bounds.High == Range::Max && !Operand.Risk) {
    S.Path.assume(Pool, Pool.within(Exact, From.range()));
  }
  if (Narrows)
    Result.Risk = hazard(Hazard::Narrowed, Step, Exact, Operand.Risk);
  if (!Exact.isConstant() || Result.Risk)
    Watcher->computed(*this, S, Step, Operand, {}, Result);
  return Result;
}

} // namespace mpilint
