//===- StandardCall.h - The standard library's containers and helpers -----===//
// They are modelled, not entered. A vector or string is a pointer to its
// elements followed by their number; an iterator or a smart pointer is a pointer.
// A method that is not modelled makes the whole object unknown.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Evaluator.h"

namespace mpilint {

class StandardCall : Component {
public:
  StandardCall(Evaluator &Flow, State &S, const CallSite &Site, FunctionRef Callee,
               llvm::ArrayRef<Value> Args);

  /// Nothing if the function is not modelled.
  std::optional<Value> evaluate();
  void forgetObject(const Value &Object, Key Name);

private:
  std::optional<Value> freeFunction();
  std::optional<Value> rangeFunction();
  std::optional<Value> sequence();
  std::optional<Value> constructSequence();
  std::optional<Value> changeSequence();
  std::optional<Value> elementAccess(const Value &Data, Term Length);
  std::optional<Value> iterator(const Value &Self, llvm::ArrayRef<Value> Rest);
  std::optional<Value> smartPointer();
  void dispose(const Value &Held, Ending How);

  Value data(const Value &Object);
  Term length(const Value &Object);
  /// Gives the container new, unset elements.
  Value replaceElements(Term Length);
  void resize(Term Length);
  void copyFrom(size_t Position);
  void fill(const Value &First, Term Count, std::optional<size_t> With);
  void fillWithRows(const Value &First, const Value &Row);
  void storeElement(const Value &At, size_t Position);
  /// An argument as a scalar, loaded if it is passed by reference.
  Value scalar(size_t Position);
  TypeRef typeOf(size_t Position) const;
  bool isMovedFrom(size_t Position) const;
  bool is(ir::Function::Kind Kind) const { return Callee->Is == Kind; }
  Value returnPointer(const Value &Pointer);
  bool named(std::initializer_list<llvm::StringRef> Names) const {
    return llvm::is_contained(Names, Name);
  }

  State &S;
  const CallSite &Site;
  FunctionRef Callee;
  llvm::ArrayRef<Value> Args;
  llvm::StringRef Name, Class;

  Value This;
  Shape Word;
  TypeRef Element;
  int64_t Stride = 0;
};

} // namespace mpilint
