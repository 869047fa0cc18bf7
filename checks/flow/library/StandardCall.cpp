#include "checks/flow/library/StandardCall.h"
#include "checks/ir/Budgets.h"
#include "checks/ir/Layout.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace mpilint {

StandardCall::StandardCall(Evaluator &Flow, State &S, const CallSite &Site,
                           const FunctionDecl &Callee, ArrayRef<Value> Args)
    : Flow(Flow), S(S), Site(Site), Callee(Callee), Args(Args),
      Name(Callee.getIdentifier() ? Callee.getName() : ""),
      Operator(Callee.getOverloadedOperator()),
      Word(Flow.Unit.shapeOf(Flow.Unit.Context.VoidPtrTy)) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  const CXXRecordDecl *Record = Method         ? Method->getParent()
                                : Args.empty() ? nullptr
                                               : typeOf(0)->getAsCXXRecordDecl();
  Class = standardClassName(Record);
  Element = firstTypeArgument(Record);
  if (!Element.isNull() && (Class == "__normal_iterator" || Element->isArrayType()))
    Element = QualType(Element->getPointeeOrArrayElementType(), 0);
  Stride = sizeOf(Flow.Unit.Context, Element).value_or(0);
  if (Site.This != NoReg)
    This = Flow.asPointer(S.top()[Site.This]);
}

QualType StandardCall::typeOf(size_t Position) const {
  return Position < Callee.getNumParams()
             ? Callee.getParamDecl(Position)->getType().getNonReferenceType()
             : Site.ArgNodes[Position]->getType();
}

Value StandardCall::scalar(size_t Position) {
  bool ByReference = Position < Callee.getNumParams() &&
                     Callee.getParamDecl(Position)->getType()->isReferenceType();
  if (!ByReference)
    return Args[Position];
  Shape Type = Flow.Unit.shapeOf(typeOf(Position));
  Flow.announce(S, Args[Position], Type.Bytes, /*Writes=*/false, Site.Node);
  return Flow.load(S, Args[Position], Type, declarationOf(Site.ArgNodes[Position]));
}

Value StandardCall::returnPointer(const Value &Pointer) {
  if (Site.Into == NoReg)
    return Pointer;
  Flow.store(S, S.top()[Site.Into], Word.Bytes, Pointer);
  return S.top()[Site.Into];
}

Term StandardCall::length(const Value &Object) {
  Value Stored = Flow.peek(S, Flow.advance(Object, Word.Bytes), Word);
  Term Known = Flow.identity(S, Stored);
  Value At = Flow.asPointer(Object);
  const Block *Contents = At.isPointer() ? S.find(At.Id) : nullptr;
  if (Contents &&
      Contents->read(Flow.Pool, Flow.Pool.add(At.Amount, Word.Bytes), Word.Bytes).isNumber() &&
      !Known.has(Forgotten))
    return Known;
  return Flow.Pool.symbol(mix(Known.key(), 0x6c), (Known.marks() & ~Wide) | Measured,
                          {0, Range::Max});
}

Value StandardCall::data(const Value &Object) {
  Value First = Flow.asPointer(Flow.peek(S, Object, Word));
  First.MayBeNull = false;
  return First;
}

Value StandardCall::replaceElements(Term Length) {
  // A string keeps a terminator behind its characters.
  Term Bytes = Flow.Pool.multiply(Flow.Pool.add(Length, Class == "basic_string"), Stride);
  const Object *Owner = This.isPointer() && This.Amount == 0 ? &Flow.object(This.Id) : nullptr;
  bool IsVariable = Owner && Owner->Decl && !standardClassName(Owner->Type).empty();
  Value First = Flow.create(S,
                            {.Is = Object::Elements,
                             .Decl = IsVariable ? Owner->Decl : nullptr,
                             .Made = Site.Node,
                             .Type = Element,
                             .Name = S.top().instance()},
                            Bytes);
  Flow.store(S, This, Word.Bytes, First);
  Flow.store(S, Flow.advance(This, Word.Bytes), Word.Bytes, Value::number(Length));
  return First;
}

void StandardCall::resize(Term Length) {
  Value First = data(This);
  if (!First.isPointer() || Flow.object(First.Id).Is != Object::Elements) {
    if (First.isPointer())
      Flow.giveUpHandlesIn(S, First.Id);
    Flow.forget(S, replaceElements(Length), std::nullopt,
                Flow.Pool.symbol(S.top().instance(), Forgotten));
    return;
  }
  Flow.edit(S, First.Id).Extent =
      Flow.Pool.multiply(Flow.Pool.add(Length, Class == "basic_string"), Stride);
  Flow.store(S, Flow.advance(This, Word.Bytes), Word.Bytes, Value::number(Length));
}

void StandardCall::storeElement(const Value &At, size_t Position) {
  if (!Element->isRecordType())
    return Flow.store(S, At, Stride, scalar(Position));
  if (Flow.Unit.Context.hasSameUnqualifiedType(typeOf(Position), Element) &&
      Element.isTriviallyCopyableType(Flow.Unit.Context))
    return Flow.restore(S, At, Flow.snapshot(S, Args[Position], Stride));
  Flow.escape(S, Args[Position],
              /*MayWrite=*/Callee.getParamDecl(Position)->getType()->isRValueReferenceType());
  Flow.forget(S, At, Stride, Flow.Pool.symbol(S.top().instance(), Forgotten));
}

/// The first row stands for all, in that it is an allocation of its own.
void StandardCall::fillWithRows(const Value &First, const Value &Row) {
  Key Name = mix(S.top().instance(), 0x72);
  QualType Item = firstTypeArgument(Element->getAsCXXRecordDecl());
  Flow.forget(S, First, std::nullopt, Flow.Pool.symbol(Name, Forgotten));
  if (Item.isNull() || Item->isBooleanType())
    return;
  Value Items = Flow.create(
      S,
      {.Is = Object::Elements, .Made = Site.Node, .Type = Item, .Name = Name, .MadeInLoop = true},
      Flow.Pool.multiply(length(Row), sizeOf(Flow.Unit.Context, Item).value_or(1)));
  Flow.forget(S, Items, std::nullopt, Flow.Pool.symbol(Name, Forgotten));
  Flow.store(S, First, Word.Bytes, Items);
  Flow.store(S, Flow.advance(First, Word.Bytes), Word.Bytes, Value::number(length(Row)));
}

void StandardCall::fill(const Value &First, Term Count, std::optional<size_t> With) {
  bool IsScalar = Element->isScalarType();
  Value Each = With && IsScalar ? scalar(*With) : Value::number(0);
  if (IsScalar && Each.isNull())
    return Flow.restore(S, First, {{0, ToTheEnd, {.Is = Value::Zeros}}});
  if (With && standardClassName(Element) == "vector" && First.Amount == 0)
    return fillWithRows(First, Args[*With]);
  if (!IsScalar || !Count.isConstant() || Count.Constant > budget::ReplayUnrolledTrips)
    return Flow.forget(S, First, std::nullopt,
                       Flow.Pool.symbol(mix(S.top().instance(), Each.Amount.key()), Forgotten));
  for (int64_t Index = 0; Index < Count.Constant; ++Index)
    Flow.store(S, Flow.advance(First, Index * Stride), Stride, Each);
}

/// Takes the contents of a container, an initialiser list or a string literal.
void StandardCall::copyFrom(size_t Position) {
  const Value &Source = Args[Position];
  bool IsText = typeOf(Position)->isPointerType();
  Value First = IsText ? Source : data(Source);
  const auto *Literal = IsText && First.isPointer() && First.Amount == 0
                            ? dyn_cast_or_null<StringLiteral>(Flow.object(First.Id).Made)
                            : nullptr;
  Term Length =
      !IsText ? length(Source)
      : Literal
          ? Term(Literal->getLength())
          : Flow.Pool.symbol(mix(Flow.identity(S, Source).key(), 0x6c),
                             Measured | (Flow.identity(S, Source).marks() & (Supplied | Forgotten)),
                             {0, Range::Max});
  if (!IsText && Callee.getParamDecl(Position)->getType()->isRValueReferenceType()) {
    Value Target = This;
    This = Source;
    replaceElements(0);
    This = Target;
    Flow.store(S, This, Word.Bytes, First);
    Flow.store(S, Flow.advance(This, Word.Bytes), Word.Bytes, Value::number(Length));
    return;
  }
  Snapshot Contents = Flow.snapshot(
      S, First,
      Length.isConstant() ? std::min(Length.Constant, ToTheEnd / Stride) * Stride : ToTheEnd);
  if (First.isPointer() && !Length.isConstant())
    Flow.giveUpHandlesIn(S, First.Id);
  Flow.restore(S, replaceElements(Length), Contents);
}

std::optional<Value> StandardCall::constructSequence() {
  size_t Given = llvm::count_if(llvm::seq(Args.size()), [&](size_t Each) {
    return standardClassName(typeOf(Each)) != "allocator";
  });
  if (Given == 0) {
    replaceElements(0);
  } else if (typeOf(0)->isIntegerType() && Operator == OO_Equal) {
    storeElement(replaceElements(1), 0);
  } else if (typeOf(0)->isIntegerType() && Given <= 2) {
    Term Length = Flow.identity(S, Args[0]);
    fill(replaceElements(Length), Length, Given == 2 ? std::optional<size_t>(1) : std::nullopt);
  } else if (Given == 1 && (typeOf(0)->isPointerType() ||
                            llvm::is_contained({Class, StringRef("initializer_list")},
                                               standardClassName(typeOf(0))))) {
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
  bool Replaces = isa<CXXDestructorDecl>(Callee) || Operator == OO_Equal || Name == "assign";
  if (First.isPointer() && Replaces)
    Flow.endObject(S, First.Id, isa<CXXDestructorDecl>(Callee) ? Ending::Scope : Ending::Resized,
                   Site.Loc);
  if (Replaces)
    return isa<CXXDestructorDecl>(Callee) ? Value()
           : constructSequence()          ? std::optional(This)
                                          : std::nullopt;
  if (Name == "reserve" && First.isPointer()) {
    Flow.edit(S, First.Id).Reserved = Site.Node;
    return Value();
  }
  if (!Appends && !named({"resize", "clear", "pop_back"}))
    return std::nullopt;
  Term New = Name == "resize"  ? Flow.identity(S, Args[0])
             : Name == "clear" ? Term(0)
                               : Flow.Pool.add(Length, Appends ? 1 : -1);
  const Block *Contents = First.isPointer() ? S.find(First.Id) : nullptr;
  if (!S.Loans.empty() && First.isPointer() && !(Contents && Contents->Reserved) &&
      Name != "pop_back" && Name != "clear" && !Flow.holds(S, Flow.Pool.atMost(New, Length)))
    Flow.Watcher->objectEnds(Flow, S, First.Id, Ending::Resized, Site.Loc);
  if (Contents && Name == "clear" && Flow.object(First.Id).Is == Object::Elements &&
      Element->isScalarType())
    Flow.dropHandlesIn(S, First.Id, Site.Loc);
  else if (Contents && !Appends)
    Flow.giveUpHandlesIn(S, First.Id);
  resize(New);
  Value End = Flow.advance(data(This), Flow.Pool.multiply(Length, Stride));
  if (Appends && Args.empty())
    Flow.restore(S, End,
                 {{0, Stride,
                   Element->isScalarType() ? Value{.Is = Value::Zeros}
                                           : unknownBytes(Flow.Pool.symbol(S.top().instance(), Forgotten))}});
  else if (Appends)
    storeElement(End, 0);
  else if (Name == "resize" && !Flow.holds(S, Flow.Pool.atMost(New, Length)))
    fill(End, Flow.Pool.subtract(New, Length),
         Args.size() == 2 ? std::optional<size_t>(1) : std::nullopt);
  return End;
}

std::optional<Value> StandardCall::elementAccess(const Value &Data, Term Length) {
  auto At = [&](Term Index) { return Flow.advance(Data, Flow.Pool.multiply(Index, Stride)); };
  if (named({"size", "length"}))
    return Value::number(Length);
  if (Name == "empty")
    return Value::number(Flow.Pool.isZero(Length));
  if (named({"data", "c_str", "front", "begin", "cbegin"}))
    return returnPointer(Data);
  if (named({"end", "cend"}))
    return returnPointer(At(Length));
  if (Name == "back")
    return At(Flow.Pool.add(Length, -1));
  if ((Operator == OO_Subscript || Name == "at") && Args.size() == 1)
    return At(Flow.identity(S, Args[0]));
  return std::nullopt;
}

std::optional<Value> StandardCall::sequence() {
  if (isa<CXXConstructorDecl>(Callee))
    return constructSequence();
  Value First = data(This);
  bool WantsAll = Name == "data" || (Operator == OO_Subscript && Args[0].isNull());
  if (WantsAll && Class == "vector" && First.isPointer() &&
      Flow.object(First.Id).Is == Object::Outside)
    Flow.edit(S, First.Id).Extent = Flow.Pool.multiply(length(This), Stride);
  std::optional<Value> Result = elementAccess(First, length(This));
  return Result ? Result : changeSequence();
}

std::optional<Value> StandardCall::iterator(const Value &Self, ArrayRef<Value> Rest) {
  Value At = Flow.peek(S, Self, Word);
  if (Operator == OO_Star || Operator == OO_Arrow)
    return At;
  if (Operator == OO_PlusPlus || Operator == OO_MinusMinus) {
    Flow.store(S, Self, Word.Bytes, Flow.advance(At, Operator == OO_PlusPlus ? Stride : -Stride));
    return Rest.empty() ? Self : returnPointer(At);
  }
  if (Rest.size() != 1)
    return std::nullopt;
  if (typeOf(Args.size() - 1)->isIntegerType() &&
      (Operator == OO_Plus || Operator == OO_Minus || Operator == OO_Subscript))
    return returnPointer(
        Flow.advance(At, Flow.Pool.multiply(Flow.identity(S, Rest[0]),
                                            Operator == OO_Minus ? -Stride : Stride)));
  Value Other = Flow.peek(S, Rest[0], Word);
  if (isa<CXXConstructorDecl>(Callee)) {
    Flow.store(S, Self, Word.Bytes, Other);
    return Value();
  }
  if (Operator != OO_EqualEqual && Operator != OO_ExclaimEqual)
    return std::nullopt;
  Term Same = Flow.Pool.equal(Flow.identity(S, At), Flow.identity(S, Other));
  return Value::number(Operator == OO_EqualEqual ? Same : Flow.Pool.subtract(1, Same));
}

/// Whether a unique_ptr ends its object in a way of the program's own.
static bool hasOwnDeleter(const CXXRecordDecl *Pointer) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Pointer);
  return Instance && standardClassName(Pointer) == "unique_ptr" &&
         standardClassName(Instance->getTemplateArgs().asArray().back().getAsType()) !=
             "default_delete";
}

/// Neither the destructor nor the deleter is entered, and either may free handles or end MPI.
void StandardCall::dispose(const Value &Held, Ending How) {
  bool HasDeleter = hasOwnDeleter(cast<CXXMethodDecl>(Callee).getParent());
  bool RunsCode = HasDeleter || (!Element.isNull() && destructorOf(Element));
  if (Held.isPointer() && Class == "unique_ptr" && !RunsCode)
    Flow.endObject(S, Held.Id, How, Site.Loc);
  else
    Flow.escape(S, Held, /*MayWrite=*/Class == "unique_ptr");
  S.MayFinalizeElsewhere |= RunsCode;
  if (HasDeleter)
    Flow.forgetOutside(S, /*Statics=*/true);
}

std::optional<Value> StandardCall::smartPointer() {
  bool Sets = isa<CXXConstructorDecl>(Callee) || Name == "reset" || Operator == OO_Equal;
  if (Sets && Args.size() <= 1) {
    bool FromOther = !Args.empty() && typeOf(0)->isRecordType();
    Value New = Args.empty() ? Value::number(0) : FromOther ? Flow.peek(S, Args[0], Word) : Args[0];
    if (FromOther && Class == "unique_ptr")
      Flow.store(S, Args[0], Word.Bytes, Value::number(0));
    if (Value Old = Flow.peek(S, This, Word);
        !isa<CXXConstructorDecl>(Callee) && !Old.isNull() && !(Old == New))
      dispose(Old, Ending::Freed);
    Flow.store(S, This, Word.Bytes, New);
    return This;
  }
  Value Held = Flow.peek(S, This, Word);
  if (isa<CXXDestructorDecl>(Callee)) {
    dispose(Held, Ending::Scope);
    return Value();
  }
  if (Operator == OO_Subscript && Args.size() == 1)
    return Flow.advance(Held, Flow.Pool.multiply(Flow.identity(S, Args[0]), Stride));
  if (isa<CXXConversionDecl>(Callee))
    return Value::number(Flow.Pool.isTrue(Flow.identity(S, Held)));
  return Name == "get" || Operator == OO_Star || Operator == OO_Arrow ? std::optional(Held)
                                                                      : std::nullopt;
}

/// The functions with which programs keep an integer in range.
std::optional<Value> StandardCall::rangeFunction() {
  Shape Type = Args.empty() ? Shape() : Flow.Unit.shapeOf(typeOf(0));
  if (Type.Is != Shape::Int)
    return std::nullopt;
  TermPool &Pool = Flow.Pool;
  auto Number = [&](size_t Position) { return Flow.identity(S, scalar(Position)); };
  if (Name == "in_range")
    return Value::number(Pool.within(
        Number(0),
        Flow.Unit.shapeOf(Callee.getTemplateSpecializationArgs()->get(0).getAsType()).range()));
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
  Value Home = Flow.create(
      S, {.Is = Object::Local, .Made = Site.Node, .Type = typeOf(0), .Name = S.top().instance()},
      Type.Bytes);
  Flow.store(S, Home, Type.Bytes, Value::number(Chosen));
  return Home;
}

std::optional<Value> StandardCall::freeFunction() {
  if (Args.size() == 1 && named({"move", "forward", "addressof", "as_const"}))
    return Args[0];
  if (Args.size() == 1 && Name == "make_unique" && Site.Into != NoReg) {
    QualType Made = firstTypeArgument(Site.Returns->getAsCXXRecordDecl());
    if (Made.isNull() || !Made->isArrayType())
      return std::nullopt;
    int64_t Size =
        sizeOf(Flow.Unit.Context, QualType(Made->getArrayElementTypeNoTypeQual(), 0)).value_or(1);
    return returnPointer(Flow.allocate(
        S, Site.Node, Flow.Pool.multiply(Flow.identity(S, Args[0]), Size), /*Zeroed=*/true));
  }
  if (size_t Target = Name == "copy" ? 2 : 0;
      Args.size() > Target && named({"fill", "fill_n", "iota", "sort", "copy"}))
    Flow.announce(S,
                  typeOf(Target)->isPointerType() ? Args[Target] : Flow.peek(S, Args[Target], Word),
                  std::nullopt, /*Writes=*/true, Site.Node);
  if (std::optional<Value> Result = rangeFunction())
    return Result;
  if (Args.size() != 2)
    return std::nullopt;
  Shape Type = Flow.Unit.shapeOf(typeOf(0));

  if (Name == "exchange" && Type.Is != Shape::None) {
    Value Old = scalar(0), New = scalar(1);
    S.top().set(S.top().current().Dst, Old);
    Flow.store(S, Args[0], Type.Bytes, New);
    return Old;
  }
  if (Name != "swap")
    return std::nullopt;
  int64_t Bytes = sizeOf(Flow.Unit.Context, typeOf(0)).value_or(0);
  Snapshot First = Flow.snapshot(S, Args[0], Bytes);
  Flow.restore(S, Args[0], Flow.snapshot(S, Args[1], Bytes));
  Flow.restore(S, Args[1], First);
  return Value();
}

std::optional<Value> StandardCall::evaluate() {
  if (Shape Type = Flow.Unit.shapeOf(Site.Returns);
      Class == "numeric_limits" && Type.Is == Shape::Int && named({"max", "min", "lowest"}))
    return Value::number(Name == "max" ? Type.range().High : Type.range().Low);
  if (!isa<CXXMethodDecl>(Callee)) {
    if (Class == "__normal_iterator" && Operator != OO_None && Stride > 0)
      return iterator(Args[0], Args.drop_front());
    return Callee.isInStdNamespace() ? freeFunction() : std::nullopt;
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
    return elementAccess(This, sizeOf(Flow.Unit.Context,
                                      cast<CXXMethodDecl>(Callee).getFunctionObjectParameterType())
                                       .value_or(0) /
                                   Stride);
  if (Class == "initializer_list")
    return elementAccess(data(This), length(This));
  return (Class == "vector" && !Element->isBooleanType()) || Class == "basic_string" ? sequence()
                                                                                     : std::nullopt;
}

void StandardCall::forgetObject(const Value &Object, Key Seed) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  std::optional<int64_t> Bytes =
      Method && Method->isInstance()
          ? sizeOf(Flow.Unit.Context, Method->getFunctionObjectParameterType())
          : std::nullopt;
  for (const Cell &Each : Flow.snapshot(S, Object, Bytes.value_or(0)))
    Flow.escape(S, Each.Holds, /*MayWrite=*/true);
  Flow.forget(S, Object, Bytes, Flow.Pool.symbol(Seed, Forgotten | Supplied));
}

} // namespace mpilint
