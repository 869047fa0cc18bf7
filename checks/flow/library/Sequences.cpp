//===- Sequences.cpp - Vectors, strings, arrays and initialiser lists -----===//
#include "checks/flow/library/StandardCall.h"
#include "checks/ir/Layout.h"
#include "llvm/ADT/Sequence.h"

namespace mpilint {

Term StandardCall::length(const Value &Object) {
  Value Stored = Flow.Reads.peek(S, Flow.Objects.advance(Object, Word.Bytes), Word);
  Term Known = identity(S, Stored);
  Value At = asPointer(Object);
  const Block *Contents = At.isPointer() ? S.find(At.Id) : nullptr;
  if (Contents && Contents->read(Pool, Pool.add(At.Amount, Word.Bytes), Word.Bytes).isNumber() &&
      !Known.has(Forgotten))
    return Known;
  return Pool.symbol(mix(Known.key(), Salt::Length), (Known.marks() & ~Wide) | Measured,
                     {0, Range::Max});
}

Value StandardCall::data(const Value &Object) {
  Value First = asPointer(Flow.Reads.peek(S, Object, Word));
  First.MayBeNull = false;
  return First;
}

Value StandardCall::replaceElements(Term Length) {
  // A string keeps a terminator behind its characters.
  Term Bytes = Pool.multiply(Pool.add(Length, Class == "basic_string"), Stride);
  const Object *Owner = This.isPointer() && This.Amount == 0 ? &object(This.Id) : nullptr;
  bool IsVariable = Owner && Owner->Variable && !Owner->Type->standardName().empty();
  Value First = Flow.Writes.create(S,
                                   {.Is = Object::Elements,
                                    .Variable = IsVariable ? Owner->Variable : nullptr,
                                    .Made = Site.Node,
                                    .Type = Element,
                                    .Name = S.top().instance()},
                                   Bytes);
  Flow.Writes.store(S, This, Word.Bytes, First);
  Flow.Writes.store(S, Flow.Objects.advance(This, Word.Bytes), Word.Bytes, Value::number(Length));
  return First;
}

void StandardCall::resize(Term Length) {
  Value First = data(This);
  if (!First.isPointer() || object(First.Id).Is != Object::Elements) {
    if (First.isPointer())
      Flow.Owners.giveUpHandlesIn(S, First.Id);
    Flow.Writes.forget(S, replaceElements(Length), std::nullopt,
                       Pool.symbol(S.top().instance(), Forgotten));
    return;
  }
  Flow.Writes.edit(S, First.Id).Extent =
      Pool.multiply(Pool.add(Length, Class == "basic_string"), Stride);
  Flow.Writes.store(S, Flow.Objects.advance(This, Word.Bytes), Word.Bytes, Value::number(Length));
}

void StandardCall::storeElement(const Value &At, size_t Position) {
  if (Element->Is != ir::Type::Class)
    return Flow.Writes.store(S, At, Stride, scalar(Position));
  if (llvm::is_contained({"unique_ptr", "shared_ptr"}, Element->standardName())) {
    const bool IsSmart = typeOf(Position)->Is == ir::Type::Class;
    const Value Held = IsSmart ? Flow.Reads.peek(S, Args[Position], Word) : scalar(Position);
    if (IsSmart && isMovedFrom(Position))
      Flow.Writes.store(S, Args[Position], Word.Bytes, Value::number(0));
    return Flow.Writes.store(S, At, Word.Bytes, Held);
  }
  if (typeOf(Position)->Plain == Element->Plain && Element->IsTriviallyCopyable)
    return Flow.Writes.restore(S, At, Flow.Reads.snapshot(S, Args[Position], Stride));
  // With no destructor of its own, a class is moved member by member.
  if (const FunctionRef Destructor = ir::destructorOf(Element);
      typeOf(Position)->Plain == Element->Plain && isMovedFrom(Position) &&
      (!Destructor || Destructor->IsDefaulted || Element->standardName() == "vector")) {
    Flow.Writes.restore(S, At, Flow.Reads.snapshot(S, Args[Position], Stride));
    return Flow.Writes.restore(S, Args[Position], {{0, Stride, {.Is = Value::Zeros}}});
  }
  Flow.Outside.escape(S, Args[Position],
                      /*MayWrite=*/isMovedFrom(Position));
  Flow.Writes.forget(S, At, Stride, Pool.symbol(S.top().instance(), Forgotten));
}

/// The first row stands for all, in that it is an allocation of its own.
void StandardCall::fillWithRows(const Value &First, const Value &Row) {
  Key Name = mix(S.top().instance(), Salt::Row);
  TypeRef Item = Element->Members->FirstArgument;
  Flow.Writes.forget(S, First, std::nullopt, Pool.symbol(Name, Forgotten));
  if (!Item || Item->Is == ir::Type::Boolean)
    return;
  Value Items = Flow.Writes.create(
      S,
      {.Is = Object::Elements, .Made = Site.Node, .Type = Item, .Name = Name, .MadeInLoop = true},
      Pool.multiply(length(Row), ir::sizeOf(Item).value_or(1)));
  Flow.Writes.forget(S, Items, std::nullopt, Pool.symbol(Name, Forgotten));
  Flow.Writes.store(S, First, Word.Bytes, Items);
  Flow.Writes.store(S, Flow.Objects.advance(First, Word.Bytes), Word.Bytes,
                    Value::number(length(Row)));
}

void StandardCall::fill(const Value &First, Term Count, std::optional<size_t> With) {
  bool IsScalar = Element->isScalar();
  Value Each = With && IsScalar ? scalar(*With) : Value::number(0);
  if (IsScalar && Each.isNull())
    return Flow.Writes.restore(S, First, {{0, ToTheEnd, {.Is = Value::Zeros}}});
  if (With && Element->standardName() == "vector" && First.Amount == 0)
    return fillWithRows(First, Args[*With]);
  if (!IsScalar || !Count.isConstant() || Count.Constant > budget::ReplayUnrolledTrips)
    return Flow.Writes.forget(S, First, std::nullopt,
                              Pool.symbol(mix(S.top().instance(), Each.Amount.key()), Forgotten));
  for (int64_t Index = 0; Index < Count.Constant; ++Index)
    Flow.Writes.store(S, Flow.Objects.advance(First, Index * Stride), Stride, Each);
}

/// Takes the contents of a container, an initialiser list or a string literal.
void StandardCall::copyFrom(size_t Position) {
  const Value &Source = Args[Position];
  bool IsText = typeOf(Position)->Is == ir::Type::Pointer;
  Value First = IsText ? Source : data(Source);
  NodeRef Literal =
      IsText && First.isPointer() && First.Amount == 0 ? object(First.Id).Made : nullptr;
  Term Length;
  if (!IsText)
    Length = length(Source);
  else if (ir::isA(Literal, ir::Node::Text))
    Length = Literal->Length;
  else
    Length = Pool.symbol(mix(identity(S, Source).key(), Salt::Length),
                         Measured | (identity(S, Source).marks() & (Supplied | Forgotten)),
                         {0, Range::Max});
  if (!IsText && isMovedFrom(Position)) {
    Value Target = This;
    This = Source;
    replaceElements(0);
    This = Target;
    Flow.Writes.store(S, This, Word.Bytes, First);
    Flow.Writes.store(S, Flow.Objects.advance(This, Word.Bytes), Word.Bytes, Value::number(Length));
    return;
  }
  Snapshot Contents = Flow.Reads.snapshot(
      S, First,
      Length.isConstant() ? std::min(Length.Constant, ToTheEnd / Stride) * Stride : ToTheEnd);
  if (First.isPointer() && !Length.isConstant())
    Flow.Owners.giveUpHandlesIn(S, First.Id);
  Flow.Writes.restore(S, replaceElements(Length), Contents);
}

std::optional<Value> StandardCall::constructSequence() {
  size_t Given = llvm::count_if(llvm::seq(Args.size()), [&](size_t Each) {
    return typeOf(Each)->standardName() != "allocator";
  });
  if (Given == 0) {
    replaceElements(0);
  } else if (typeOf(0)->isInteger() && Name == "operator=") {
    storeElement(replaceElements(1), 0);
  } else if (typeOf(0)->isInteger() && Given <= 2) {
    Term Length = identity(S, Args[0]);
    fill(replaceElements(Length), Length, Given == 2 ? std::optional<size_t>(1) : std::nullopt);
  } else if (Given == 1 && (typeOf(0)->Is == ir::Type::Pointer ||
                            llvm::is_contained({Class, llvm::StringRef("initializer_list")},
                                               typeOf(0)->standardName()))) {
    copyFrom(0);
  } else {
    return std::nullopt;
  }
  return Value();
}

std::optional<Value> StandardCall::changeSequence() {
  Value First = data(This);
  Term Length = length(This);
  bool Appends = named({"push_back", "emplace_back"}) && Args.size() <= 1;
  bool Replaces = is(ir::Function::Destructor) || Name == "operator=" || Name == "assign";
  // The destructors of the elements are not run, and may free handles.
  if (First.isPointer() && (Replaces || named({"clear", "pop_back"})) && Element->Members &&
      !Element->IsTriviallyCopyable &&
      (!Element->Members->IsStandard || Element->standardName().ends_with("_ptr")))
    Flow.Outside.escape(S, First, /*MayWrite=*/true);
  if (First.isPointer() && Replaces)
    Flow.Writes.endObject(S, First.Id,
                          is(ir::Function::Destructor) ? Ending::Scope : Ending::Resized, Site.Loc);
  if (is(ir::Function::Destructor))
    return Value();
  if (Replaces)
    return constructSequence() ? std::optional(This) : std::nullopt;
  if (Name == "reserve" && First.isPointer()) {
    Flow.Writes.edit(S, First.Id).Reserved = Site.Node;
    return Value();
  }
  if (!Appends && !named({"resize", "clear", "pop_back"}))
    return std::nullopt;
  Term New = Name == "clear" ? Term(0) : Pool.add(Length, Appends ? 1 : -1);
  if (Name == "resize")
    New = identity(S, Args[0]);
  const Block *Contents = First.isPointer() ? S.find(First.Id) : nullptr;
  if (!S.Loans.empty() && First.isPointer() && !(Contents && Contents->Reserved) &&
      Name != "pop_back" && Name != "clear" && !holds(S, Pool.atMost(New, Length)))
    watcher().objectEnds({Flow, S}, First.Id, Ending::Resized, Site.Loc);
  if (Contents && Name == "clear" && object(First.Id).Is == Object::Elements && Element->isScalar())
    Flow.Owners.dropHandlesIn(S, First.Id, Site.Loc);
  else if (Contents && !Appends)
    Flow.Owners.giveUpHandlesIn(S, First.Id);
  resize(New);
  Value End = Flow.Objects.advance(data(This), Pool.multiply(Length, Stride));
  if (Appends && Args.empty())
    Flow.Writes.restore(
        S, End,
        {{0, Stride,
          Element->isScalar() ? Value{.Is = Value::Zeros}
                              : unknownBytes(Pool.symbol(S.top().instance(), Forgotten))}});
  else if (Appends)
    storeElement(End, 0);
  else if (Name == "resize" && !holds(S, Pool.atMost(New, Length)))
    fill(End, Pool.subtract(New, Length),
         Args.size() == 2 ? std::optional<size_t>(1) : std::nullopt);
  return End;
}

std::optional<Value> StandardCall::elementAccess(const Value &Data, Term Length) {
  auto At = [&](Term Index) { return Flow.Objects.advance(Data, Pool.multiply(Index, Stride)); };
  if (named({"size", "length"}))
    return Value::number(Length);
  if (Name == "empty")
    return Value::number(Pool.isZero(Length));
  if (named({"data", "c_str", "front", "begin", "cbegin"}))
    return returnPointer(Data);
  if (named({"end", "cend"}))
    return returnPointer(At(Length));
  if (Name == "back")
    return At(Pool.add(Length, -1));
  if ((Name == "operator[]" || Name == "at") && Args.size() == 1)
    return At(identity(S, Args[0]));
  return std::nullopt;
}

std::optional<Value> StandardCall::sequence() {
  if (is(ir::Function::Constructor))
    return constructSequence();
  Value First = data(This);
  bool WantsAll = Name == "data" || (Name == "operator[]" && Args[0].isNull());
  if (WantsAll && Class == "vector" && First.isPointer() && object(First.Id).Is == Object::Outside)
    Flow.Writes.edit(S, First.Id).Extent = Pool.multiply(length(This), Stride);
  std::optional<Value> Result = elementAccess(First, length(This));
  return Result ? Result : changeSequence();
}

} // namespace mpilint
