//===- Unit.h - A Java program as a module of the instruction form --------===//
// An array or an object is a pointer to the heap, and one of MPJ's communicators,
// datatypes or requests is a handle.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/java/Interface.h"
#include "checks/ir/Module.h"

namespace mpilint::java {

class Unit : public ir::FrontEnd {
public:
  explicit Unit(const Program &Source);

  TypeRef type(const Type &Of);
  TypeRef pointerTo(TypeRef Pointee, bool IsConst = false);
  Shape shapeOf(const Type &Of) { return type(Of)->AsScalar; }
  int64_t bytesOf(const Type &Of) { return shapeOf(Of).Bytes; }
  VariableRef variable(const Field &Declared);
  VariableRef local(Syntax Name, const Type &Of, FunctionRef In);
  FunctionRef function(const Method &Declared);
  FunctionRef function(const Procedure &Proc);
  /// One that does what the C library's function of this name does.
  FunctionRef library(llvm::StringRef Name);
  /// Gives \p Made its text, if there is any.
  NodeRef node(Syntax Written, ir::Node Made, ir::Syntax Facts = {});
  /// Missing for a node of another unit.
  Syntax syntaxOf(NodeRef Made) const { return Origins.lookup(Made); }

#define MPILINT_ADDED_AT_ONCE(Entry)                                                               \
  void describe(const void *, ir::Entry &) override { llvm_unreachable("it is never referred to"); }
  MPILINT_IR_ENTRIES(MPILINT_ADDED_AT_ONCE)
#undef MPILINT_ADDED_AT_ONCE
  std::string pathOf(llvm::StringRef File) override { return File.str(); }
  Position locate(Location Loc) override { return Source.locate(Loc); }
  std::string quote(Span Imported) override { return "it"; }

  const Program &Source;
  ir::Module Form{this};
  Syntax OpenMpiCall; ///< The first call that belongs to Open MPI's interface.

private:
  TypeRef addType(ir::Type Made, const std::string &Name);
  TypeRef classType(const Class &Declared);
  void noteOverrides(const Method &Declared);
  void summarize(FunctionRef Made, const ir::Code &Runs);

  llvm::StringMap<TypeRef> Types;
  llvm::DenseMap<std::pair<TypeRef, unsigned>, TypeRef> Pointers;
  llvm::DenseMap<const Class *, TypeRef> ClassTypes;
  llvm::DenseMap<const Field *, VariableRef> Fields;
  llvm::DenseMap<const void *, FunctionRef> Functions;
  llvm::StringMap<FunctionRef> Libraries;
  llvm::DenseMap<NodeRef, Syntax> Origins;
  std::deque<const Method *> Unlowered;
};

} // namespace mpilint::java
