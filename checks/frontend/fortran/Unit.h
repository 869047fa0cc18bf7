//===- Unit.h - A Fortran tree as a module of the instruction form --------===//
// A dummy argument is a pointer, unless it is passed by value. The extents of
// assumed-shape dummies, and then the variables that an internal procedure needs
// of its host, are further parameters. An allocatable or a pointer is a
// descriptor: an address, and a lower bound and an extent for each dimension.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/fortran/Habits.h"
#include "checks/frontend/fortran/Locations.h"
#include "checks/ir/Module.h"
#include "llvm/ADT/StringMap.h"

namespace mpilint::fortran {

inline constexpr int64_t AddressBytes = 8, BoundBytes = 4;
inline int64_t descriptorBytes(const Entity &Named) {
  return AddressBytes + 2 * BoundBytes * std::ssize(Named.Dimensions);
}
/// Whether its bounds travel beside its address, since no constant or descriptor has them.
inline bool hasLooseBounds(const Entity &Named) {
  return !Named.isIndirect() && !elementsOf(Named);
}
/// Whether a function's result is written to where its caller says.
inline bool isReturnedInPlace(const Entity *Result) {
  return Result && Result->Of.Is == Type::Structure && Result->Of.Bytes && Result->isScalar() &&
         !Result->isIndirect();
}

/// All that one walk through a procedure gives.
struct Lowered {
  ir::Code Instructions;
  ir::Outline Mentions;
  ir::Usage Uses;
  ir::Effects Changes;
};

class Unit : public ir::FrontEnd {
public:
  Unit(Reading &Read, llvm::StringRef MainFile);

  // Unit.cpp
  VariableRef variable(const Entity &Named);
  /// A COMMON block, whose variables are its members.
  VariableRef block(const Derived &Layout);
  FunctionRef function(const Routine &Called);
  FunctionRef mpiFunction(const Procedure &Proc);
  /// One that does what the C library's function of this name does.
  FunctionRef library(llvm::StringRef Name);

  // Types.cpp
  TypeRef type(Type Of);
  /// Of one element, with the kind of handle that the variable holds.
  TypeRef elementType(const Entity &Named);
  TypeRef elementType(const Expr &Value);
  TypeRef pointerTo(TypeRef Pointee, bool IsConst = false);
  /// Of what a variable's own place holds.
  TypeRef storageType(const Entity &Named);
  Shape shapeOf(const Expr &Value);

  // Nodes.cpp
  NodeRef node(const Expr &Value);
  NodeRef node(const Stmt &Statement);
  /// Of an argument that is passed by address.
  NodeRef addressNode(const Expr &Given);
  NodeRef temporaryNode(const Expr &Given);
  NodeRef conversionNode(const Expr &Converted, TypeRef To);
  /// An expression with no text.
  NodeRef blankNode(TypeRef Of);
  /// Null unless this unit has made the node from one.
  const Expr *expressionOf(NodeRef Made) const { return Origins.lookup(Made); }
  const Routine *routineOf(FunctionRef Made) const { return Definitions.lookup(Made); }
  /// Keeps an expression that the source does not spell.
  const Expr &keep(Expr Implied) { return Kept.emplace_back(std::move(Implied)); }

#define MPILINT_DECLARE(Entry) void describe(const void *Origin, ir::Entry &Into) override;
  MPILINT_IR_ENTRIES(MPILINT_DECLARE)
#undef MPILINT_DECLARE
  Position locate(Location Loc) override;
  std::string pathOf(llvm::StringRef File) override;
  std::string quote(Span Imported) override;

  const Tree &Program;
  const Habits Usage;
  Locations Places;
  ir::Module Form{this};
  /// The text of another unit between two positions, for messages.
  std::function<std::string(Position First, Position Last)> QuoteImported;

private:
  void addParameters(const Routine &Called, FunctionRef Into);
  Lowered &lowered(const void *Origin);
  TypeRef addType(ir::Type Made, const std::string &Name);
  TypeRef arrayOf(TypeRef Element, std::optional<int64_t> Count);
  RecordRef record(const Derived &Layout);
  NodeRef addNode(const Expr &From, ir::Node Made);
  ir::Node describeNode(const Expr &Value);

  llvm::DenseMap<const void *, VariableRef> Variables;
  llvm::StringMap<VariableRef> CommonMembers;
  llvm::DenseMap<const void *, FunctionRef> Functions;
  llvm::StringMap<FunctionRef> Libraries;
  llvm::DenseMap<FunctionRef, const Routine *> Definitions;
  std::map<const Routine *, Lowered> Bodies;
  std::map<std::tuple<Type::Kind, int64_t, const Derived *, HandleKind>, TypeRef> Types;
  llvm::DenseMap<std::pair<TypeRef, unsigned>, TypeRef> Pointers;
  llvm::DenseMap<std::pair<TypeRef, int64_t>, TypeRef> Arrays;
  llvm::DenseMap<const Derived *, RecordRef> Records;
  llvm::DenseMap<const void *, NodeRef> Nodes;
  llvm::DenseMap<TypeRef, NodeRef> Blanks;
  llvm::DenseMap<NodeRef, const Expr *> Origins;
  llvm::DenseMap<const void *, const Stmt *> Statements;
  std::deque<Expr> Kept;
};

} // namespace mpilint::fortran
