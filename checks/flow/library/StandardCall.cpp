#include "checks/flow/library/StandardCall.h"
#include "checks/ir/Layout.h"
#include "llvm/ADT/Sequence.h"

namespace mpilint {

StandardCall::StandardCall(Evaluator &Flow, State &S, const CallSite &Site, FunctionRef Callee,
                           llvm::ArrayRef<Value> Args)
    : Component(Flow), S(S), Site(Site), Callee(Callee), Args(Args), Name(Callee->Name),
      Word(Unit.Machine.pointer()) {
  TypeRef Subject = Callee->Class || Args.empty() ? Callee->Class : typeOf(0);
  if (Subject && Subject->Members) {
    Class = Subject->standardName();
    Element = Subject->Members->FirstArgument;
  }
  if (Element && (Class == "__normal_iterator" || Element->Is == ir::Type::Array))
    Element = ir::pointeeOrElement(Element);
  Stride = ir::sizeOf(Element).value_or(0);
  if (Site.This != NoReg)
    This = asPointer(S.top()[Site.This]);
}

TypeRef StandardCall::typeOf(size_t Position) const {
  return Position < Callee->Params.size() ? ir::withoutReference(Callee->Params[Position]->Of)
                                          : Site.ArgNodes[Position]->Of;
}

bool StandardCall::isMovedFrom(size_t Position) const {
  return Callee->Params[Position]->Of->IsMoved;
}

Value StandardCall::scalar(size_t Position) {
  bool ByReference =
      Position < Callee->Params.size() && Callee->Params[Position]->Of->Is == ir::Type::Reference;
  if (!ByReference)
    return Args[Position];
  Shape Type = typeOf(Position)->AsScalar;
  Flow.Writes.announce(S, Args[Position], Type.Bytes, /*Writes=*/false, Site.Node);
  return Flow.Writes.load(S, Args[Position], Type, ir::variableOf(Site.ArgNodes[Position]));
}

Value StandardCall::returnPointer(const Value &Pointer) {
  if (Site.Into == NoReg)
    return Pointer;
  Flow.Writes.store(S, S.top()[Site.Into], Word.Bytes, Pointer);
  return S.top()[Site.Into];
}

/// The functions with which programs keep an integer in range.
std::optional<Value> StandardCall::rangeFunction() {
  Shape Type = Args.empty() ? Shape() : typeOf(0)->AsScalar;
  if (Type.Is != Shape::Int)
    return std::nullopt;

  auto Number = [&](size_t Position) { return identity(S, scalar(Position)); };
  if (Name == "in_range" && Callee->FirstArgument)
    return Value::number(Pool.within(Number(0), Callee->FirstArgument->AsScalar.range()));
  if (named({"cmp_less", "cmp_greater_equal"}))
    return Value::number(Pool.equal(Pool.less(Number(0), Number(1)), Name == "cmp_less"));
  if (named({"cmp_greater", "cmp_less_equal"}))
    return Value::number(Pool.equal(Pool.less(Number(1), Number(0)), Name == "cmp_greater"));
  Term Chosen;
  if (named({"min", "max"}) && Args.size() == 2)
    Chosen = Pool.apply(Name == "min" ? Atom::Min : Atom::Max, Number(0), Number(1));
  else if (Name == "clamp" && Args.size() == 3)
    Chosen = Pool.apply(Atom::Min, Pool.apply(Atom::Max, Number(0), Number(1)), Number(2));
  else
    return std::nullopt;
  Value Home = Flow.Writes.create(
      S, {.Is = Object::Local, .Made = Site.Node, .Type = typeOf(0), .Name = S.top().instance()},
      Type.Bytes);
  Flow.Writes.store(S, Home, Type.Bytes, Value::number(Chosen));
  return Home;
}

std::optional<Value> StandardCall::freeFunction() {
  if (Args.size() == 1 && named({"move", "forward", "addressof", "as_const"}))
    return Args[0];
  if (Args.size() == 1 && Name == "make_unique" && Site.Into != NoReg) {
    TypeRef Made = Site.Returns->Members->FirstArgument;
    if (!Made || Made->Is != ir::Type::Array)
      return std::nullopt;
    int64_t Size = Made->Element->Bytes.value_or(1);
    return returnPointer(Flow.Writes.allocate(
        S, Site.Node, Pool.multiply(identity(S, Args[0]), Size), /*Zeroed=*/true));
  }
  if (size_t Target = Name == "copy" ? 2 : 0;
      Args.size() > Target && named({"fill", "fill_n", "iota", "sort", "copy"}))
    Flow.Writes.announce(S,
                         typeOf(Target)->Is == ir::Type::Pointer
                             ? Args[Target]
                             : Flow.Reads.peek(S, Args[Target], Word),
                         std::nullopt, /*Writes=*/true, Site.Node);
  if (std::optional<Value> Result = rangeFunction())
    return Result;
  if (Args.size() != 2)
    return std::nullopt;
  Shape Type = typeOf(0)->AsScalar;

  if (Name == "exchange" && Type.Is != Shape::None) {
    Value Old = scalar(0), New = scalar(1);
    S.top().set(S.top().current().Dst, Old);
    Flow.Writes.store(S, Args[0], Type.Bytes, New);
    return Old;
  }
  if (Name != "swap")
    return std::nullopt;
  int64_t Bytes = ir::sizeOf(typeOf(0)).value_or(0);
  Snapshot First = Flow.Reads.snapshot(S, Args[0], Bytes);
  Flow.Writes.restore(S, Args[0], Flow.Reads.snapshot(S, Args[1], Bytes));
  Flow.Writes.restore(S, Args[1], First);
  return Value();
}

std::optional<Value> StandardCall::evaluate() {
  if (Shape Type = S.top().current().Type;
      Class == "numeric_limits" && Type.Is == Shape::Int && named({"max", "min", "lowest"}))
    return Value::number(Name == "max" ? Type.range().High : Type.range().Low);
  if (is(ir::Function::Free)) {
    if (Class == "__normal_iterator" && Name.starts_with("operator") && Stride > 0)
      return iterator(Args[0], Args.drop_front());
    return Callee->IsStandard ? freeFunction() : std::nullopt;
  }
  if (!This.isPointer() || Class.empty())
    return std::nullopt;
  if (llvm::is_contained({"unique_ptr", "shared_ptr", "__shared_ptr", "__shared_ptr_access"},
                         Class))
    return smartPointer();
  if (Stride == 0)
    return std::nullopt;
  if (Class == "__normal_iterator")
    return iterator(This, Args);
  if (Class == "array")
    return elementAccess(This, Callee->Class->Bytes.value_or(0) / Stride);
  if (Class == "initializer_list")
    return elementAccess(data(This), length(This));
  return (Class == "vector" && Element->Is != ir::Type::Boolean) || Class == "basic_string"
             ? sequence()
             : std::nullopt;
}

void StandardCall::forgetObject(const Value &Object, Key Seed) {
  std::optional<int64_t> Bytes = Callee->IsStatic ? std::nullopt : ir::sizeOf(Callee->Class);
  for (const Cell &Each : Flow.Reads.snapshot(S, Object, Bytes.value_or(0)))
    Flow.Outside.escape(S, Each.Holds, /*MayWrite=*/true);
  Flow.Writes.forget(S, Object, Bytes, Pool.symbol(Seed, Forgotten | Supplied));
}

} // namespace mpilint
