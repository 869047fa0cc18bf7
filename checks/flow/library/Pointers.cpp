//===- Pointers.cpp - Iterators and smart pointers ------------------------===//
#include "checks/flow/library/StandardCall.h"
#include "checks/ir/Layout.h"
#include "llvm/ADT/Sequence.h"

namespace mpilint {

std::optional<Value> StandardCall::iterator(const Value &Self, llvm::ArrayRef<Value> Rest) {
  Value At = Flow.Reads.peek(S, Self, Word);
  if (Name == "operator*" || Name == "operator->")
    return At;
  if (Name == "operator++" || Name == "operator--") {
    Flow.Writes.store(S, Self, Word.Bytes,
                      Flow.Objects.advance(At, Name == "operator++" ? Stride : -Stride));
    return Rest.empty() ? Self : returnPointer(At);
  }
  if (Rest.size() != 1)
    return std::nullopt;
  if (typeOf(Args.size() - 1)->isInteger() &&
      (Name == "operator+" || Name == "operator-" || Name == "operator[]"))
    return returnPointer(Flow.Objects.advance(
        At, Pool.multiply(identity(S, Rest[0]), Name == "operator-" ? -Stride : Stride)));
  Value Other = Flow.Reads.peek(S, Rest[0], Word);
  if (is(ir::Function::Constructor)) {
    Flow.Writes.store(S, Self, Word.Bytes, Other);
    return Value();
  }
  if (Name != "operator==" && Name != "operator!=")
    return std::nullopt;
  Term Same = Pool.equal(identity(S, At), identity(S, Other));
  return Value::number(Name == "operator==" ? Same : Pool.subtract(1, Same));
}

/// Whether a unique_ptr ends its object in a way of the program's own.
static bool hasOwnDeleter(TypeRef Pointer) {
  TypeRef Deleter = Pointer->Members->LastArgument;
  return Pointer->standardName() == "unique_ptr" && Deleter &&
         Deleter->standardName() != "default_delete";
}

/// Neither the destructor nor the deleter is entered, and either may free handles or end MPI.
void StandardCall::dispose(const Value &Held, Ending How) {
  bool HasDeleter = hasOwnDeleter(Callee->Class);
  bool RunsCode = HasDeleter || (Element && ir::destructorOf(Element));
  if (Held.isPointer() && Class == "unique_ptr" && !RunsCode)
    Flow.Writes.endObject(S, Held.Id, How, Site.Loc);
  else
    Flow.Outside.escape(S, Held, /*MayWrite=*/Class == "unique_ptr");
  S.MayFinalizeElsewhere |= RunsCode;
  if (HasDeleter)
    Flow.Outside.forgetOutside(S, /*Statics=*/true);
}

std::optional<Value> StandardCall::smartPointer() {
  bool Sets = is(ir::Function::Constructor) || Name == "reset" || Name == "operator=";
  if (Sets && Args.size() <= 1) {
    bool FromOther = !Args.empty() && typeOf(0)->Is == ir::Type::Class;
    Value New = Args.empty() ? Value::number(0) : Args[0];
    if (FromOther)
      New = Flow.Reads.peek(S, Args[0], Word);
    if (FromOther && Class == "unique_ptr")
      Flow.Writes.store(S, Args[0], Word.Bytes, Value::number(0));
    if (Value Old = Flow.Reads.peek(S, This, Word);
        !is(ir::Function::Constructor) && !Old.isNull() && !(Old == New))
      dispose(Old, Ending::Freed);
    Flow.Writes.store(S, This, Word.Bytes, New);
    return This;
  }
  Value Held = Flow.Reads.peek(S, This, Word);
  if (is(ir::Function::Destructor)) {
    dispose(Held, Ending::Scope);
    return Value();
  }
  if (Name == "operator[]" && Args.size() == 1)
    return Flow.Objects.advance(Held, Pool.multiply(identity(S, Args[0]), Stride));
  if (is(ir::Function::Conversion))
    return Value::number(Pool.isTrue(identity(S, Held)));
  return Name == "get" || Name == "operator*" || Name == "operator->" ? std::optional(Held)
                                                                      : std::nullopt;
}

} // namespace mpilint
