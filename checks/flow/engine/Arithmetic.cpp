#include "checks/flow/Evaluator.h"

namespace mpilint {

static int64_t wrap(int64_t Exact, Shape Type) {
  if (Type.Is != Shape::Int || Type.Bytes == 0 || Type.Bytes >= 8)
    return Exact;
  unsigned Bits = 8 * Type.Bytes;
  return Type.Signed ? llvm::SignExtend64(Exact, Bits)
                     : static_cast<int64_t>(Exact & llvm::maskTrailingOnes<uint64_t>(Bits));
}

const Hazard *Arithmetic::hazard(Hazard::Kind Is, const Instruction &Step, Term Exact,
                                 const Hazard *Earlier) {
  NodeRef At = Step.Node;
  constexpr unsigned MaxChain = 6;
  unsigned Length = 0;
  for (const Hazard *Each = Earlier; Each; Each = Each->Earlier)
    ++Length;
  return At && Length < MaxChain ? &Hazards.emplace_back(Hazard{Is, At, Exact, Step.Type, Earlier})
                                 : Earlier;
}

Value Arithmetic::compare(State &S, const Instruction &Step, const Value &Left,
                          const Value &Right) {
  Term A = identity(S, Left), B = identity(S, Right);
  Operator Kind = Step.Computes;
  bool TestsEquality = Kind == Operator::Equal || Kind == Operator::NotEqual;
  // (int)n == n asks whether n fits.
  for (const Value *Side : {&Left, &Right})
    if (TestsEquality && A == B && Side->Risk && Side->Risk->Is == Hazard::Narrowed &&
        Left.Risk != Right.Risk)
      return Value::number(
          Pool.equal(Pool.within(A, Side->Risk->In.range()), Kind == Operator::Equal));
  // A handle that we have made is none of those that we were given.
  for (auto [Made, Given] : {std::pair(&Left, &Right), {&Right, &Left}})
    if (TestsEquality && Made->handleId() && !Made->MayBeNull && Given->isNumber() &&
        Given->Amount.has(Supplied) && !Given->Amount.has(Forgotten))
      return Value::number(Kind == Operator::NotEqual);
  auto IsOurs = [&](const Value &Each) {
    return Each.isPointer() && object(Each.Id).Is != Object::Outside && !Each.MayBeNull;
  };
  auto IsNoAddress = [&](const Value &Each) { return Each.Is == Value::Handle || Each.isNull(); };
  if (TestsEquality &&
      ((IsOurs(Left) && (IsNoAddress(Right) || (IsOurs(Right) && Left.Id != Right.Id))) ||
       (IsOurs(Right) && IsNoAddress(Left))))
    return Value::number(Kind == Operator::NotEqual);
  for (Term *Side : {&A, &B})
    if (!Step.From.Signed && Side->isConstant() && Side->Constant < 0)
      *Side = Range::Max - 1 + std::max<int64_t>(Side->Constant, -ToTheEnd);
  if (Kind == Operator::Greater || Kind == Operator::LessOrEqual)
    std::swap(A, B);
  Term Truth = TestsEquality ? Pool.equal(A, B) : Pool.less(A, B);
  return Value::number(Kind == Operator::NotEqual || Kind == Operator::GreaterOrEqual ||
                               Kind == Operator::LessOrEqual
                           ? Pool.subtract(1, Truth)
                           : Truth);
}

static Term apply(TermPool &Pool, Operator Kind, Term A, Term B) {
  switch (Kind) {
  case Operator::Add:
    return Pool.add(A, B);
  case Operator::Subtract:
    return Pool.subtract(A, B);
  case Operator::Multiply:
    return Pool.multiply(A, B);
  case Operator::Divide:
    return Pool.apply(Atom::Div, A, B);
  case Operator::Remainder:
    return Pool.apply(Atom::Rem, A, B);
  case Operator::And:
    return Pool.apply(Atom::And, A, B);
  case Operator::Or:
    return Pool.apply(Atom::Or, A, B);
  case Operator::Xor:
    return Pool.apply(Atom::Xor, A, B);
  case Operator::ShiftLeft:
    return Pool.apply(Atom::Shl, A, B);
  default:
    assert(Kind == Operator::ShiftRight);
    return Pool.apply(Atom::Shr, A, B);
  }
}

Value Arithmetic::compute(State &S, const Instruction &Step, Operator Kind, const Value &Left,
                          const Value &Right) {
  Term A = identity(S, Left), B = identity(S, Right);
  Term Exact = apply(Pool, Kind, A, B);
  Value Result = Value::number(Exact.isConstant() ? wrap(Exact.Constant, Step.Type) : Exact);
  // A remainder or a mask brings a value back into range, on purpose.
  if (Kind != Operator::Remainder && Kind != Operator::And)
    Result.Risk = Left.Risk || Kind == Operator::Divide ? Left.Risk : Right.Risk;
  bool MayLeaveRange = !Exact.isConstant() || !Step.Type.range().contains(Exact.Constant);
  bool Grows = Kind == Operator::Multiply || Kind == Operator::ShiftLeft ||
               (Kind == Operator::Add && (Exact.isConstant() || Result.Risk || Exact.has(Wide)));
  if (MayLeaveRange && Kind == Operator::Subtract && !Step.Type.Signed)
    Result.Risk = hazard(Step.Does == Op::Negate ? Hazard::Negated : Hazard::Subtracted, Step,
                         Exact, Result.Risk);
  else if (MayLeaveRange && Step.Type.Bytes < 8 && Grows)
    Result.Risk = hazard(Hazard::Overflows, Step, Exact, Result.Risk);
  // MPI_TAG_UB is a key, and arithmetic on it still is; flags stay flags when combined.
  for (const Value &Each : {Left, Right})
    if (Role Plays = infoOf(Each.Name).Plays;
        Plays == Role::Key || ((Kind == Operator::Or || Kind == Operator::Add) &&
                               (Plays == Role::Assert || Plays == Role::AccessMode)))
      Result.Name = Each.Name;
  return Result;
}

static Marks originOf(Term Operand) {
  bool HasRank = false;
  if (Operand.has(Ranked))
    for (const Part &Each : Operand.parts())
      HasRank |=
          Each.Of->Is == Atom::Rank ||
          (Each.Of->Is == Atom::Product && (originOf(Each.Of->Left) || originOf(Each.Of->Right)));
  return HasRank ? Coordinate : 0;
}

static double apply(Operator Kind, double A, double B) {
  switch (Kind) {
  case Operator::Add:
    return A + B;
  case Operator::Subtract:
    return A - B;
  case Operator::Multiply:
    return A * B;
  case Operator::Divide:
    return A / B;
  case Operator::Less:
  case Operator::GreaterOrEqual:
    return (A < B) == (Kind == Operator::Less);
  case Operator::Greater:
  case Operator::LessOrEqual:
    return (A > B) == (Kind == Operator::Greater);
  default:
    return (A == B) == (Kind == Operator::Equal);
  }
}

Value Arithmetic::onReals(State &S, const Instruction &Step, Operator Kind, const Value &Left,
                          const Value &Right) {
  KnownReals &Reals = Flow.Objects.Reals;
  const std::optional<double> Known = Reals.compute(Left, Right, [&](double A, double B) {
    const double Exact = apply(Kind, A, B);
    return Step.Type.Bytes == 4 ? static_cast<float>(Exact) : Exact;
  });
  if (Known && isComparison(Kind))
    return Value::number(*Known != 0);
  Term A = identity(S, Left), B = identity(S, Right);
  const Marks OfLeft = A.marks() | originOf(A), OfRight = B.marks() | originOf(B);
  // Two coordinates may cancel, as in the width of a slab.
  const Marks Cancelled = Kind == Operator::Subtract ? OfLeft & OfRight & Coordinate : 0;
  const Value Result = Flow.Objects.unknown(isComparison(Kind) ? Shape{Shape::Bool, 1} : Step.Type,
                                            mix(A.key(), B.key(), Kind),
                                            (OfLeft | OfRight | Uninterpreted) & ~Cancelled);
  if (Known)
    Reals.note(Result.Amount, *Known, Left, Right);
  return Result;
}

Value Arithmetic::binary(State &S, const Instruction &Step, const Value &Left, const Value &Right) {
  Operator Kind = Step.Does == Op::Negate ? Operator::Subtract : Step.Computes;

  if (Step.From.Is == Shape::Real || Step.Type.Is == Shape::Real)
    return onReals(S, Step, Kind, Left, Right);
  Value Result =
      isComparison(Kind) ? compare(S, Step, Left, Right) : compute(S, Step, Kind, Left, Right);
  if (Step.Node && (!Left.Amount.isConstant() || !Right.Amount.isConstant() || Result.Risk))
    watcher().computed({Flow, S}, Step, Left, Right, Result);
  return Result;
}

Value Arithmetic::convert(State &S, const Instruction &Step, const Value &Operand) {
  Shape From = Step.From, To = Step.Type;
  if (To.Is == Shape::Bool && From.Is != Shape::Real)
    return Value::number(Pool.isTrue(identity(S, Operand)));
  if (Operand.Is == Value::Handle || (To.Is == Shape::Pointer && From.Is == Shape::Pointer))
    return Operand;
  Term Exact = identity(S, Operand);
  // Whole numbers survive a trip through a real; every operation on reals is opaque.
  if (To.Is == Shape::Real && From.Is != Shape::Real)
    return Value::number(Exact);
  if (const std::optional<double> Known = From.Is == Shape::Real && To.Is == Shape::Int
                                              ? Flow.Objects.Reals.valueOf(Operand)
                                              : std::nullopt)
    Exact = static_cast<int64_t>(*Known);
  if (From.Is == Shape::Real || To.Is == Shape::None)
    return Exact.isConstant() && To.Is == Shape::Int
               ? Value::number(wrap(Exact.Constant, To))
               : Flow.Objects.unknown(To, mix(Exact.key(), To.Is),
                                      Exact.marks() | Measured | Uninterpreted);
  Value Result = Operand.isNumber() ? Operand : Value::number(Exact);
  if (To.Is == Shape::Pointer) {
    if (Exact.has(Address)) {
      Flow.Outside.escape(S, Operand, /*MayWrite=*/true);
      return Value::number(Exact);
    }
    Result.Risk = hazard(Hazard::NumberAsPointer, Step, Exact, nullptr);
    return Result;
  }
  if (From.Is == Shape::Pointer) {
    Flow.Outside.escape(S, Operand, /*MayWrite=*/false);
    return Value::number(
        Exact.has(Address) || Exact.isConstant()
            ? Exact
            : Pool.symbol(mix(Exact.key(), Salt::AddressOf), Address | Exact.marks()));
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
    watcher().computed({Flow, S}, Step, Operand, {}, Result);
  return Result;
}

} // namespace mpilint
