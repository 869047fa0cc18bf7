//===- Lowering.h - From a Fortran procedure to Code ----------------------===//
// Short lists of integers and handles are followed element by element, since they
// are counts, ranks and requests. Any other operation on an array reads its
// operands and makes its target unknown. The members are grouped by their files.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/fortran/Unit.h"
#include "checks/frontend/fortran/lowering/Notes.h"
#include "checks/ir/Builder.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mpilint::fortran {

struct MpiArguments;

class Lowering : ir::Builder {
public:
  Lowering(Unit &Owner, Lowered &Into)
      : Builder(Owner.Form, Into.Instructions), Owner(Owner), Seen(Owner, Into) {}
  void lowerRoutine(const Routine &Definition);
  /// Leaves the code empty if nothing is known of the variable's first value.
  void lowerInitializer(const Entity &Named);

private:
  struct Dimension {
    Reg Lower = NoReg, Extent = NoReg;
  };
  using Dimensions = llvm::SmallVector<Dimension, 2>;
  /// Where a variable, or a part of one, is.
  struct Place {
    Reg Address = NoReg; ///< Of its first element; none if it lives in a register only.
    Reg Value = NoReg;   ///< The register that holds it, if one does.
    VariableRef Named;   ///< Of a scalar that is a whole variable or component.
    Dimensions Shape;
    /// Of a section that may not be contiguous: what is above 0 if it leaves elements out.
    Reg Gap = NoReg;
  };
  /// What has to happen to an argument when its call returns.
  struct Aftermath {
    Reg Copy = NoReg, Original = NoReg;
    bool IsWritten = false;
  };
  struct Call {
    CallSite Site;
    llvm::SmallVector<Aftermath> After;
  };
  struct Construct {
    const Stmt *Of = nullptr;
    Label Exit = 0, Next = 0;
  };

  // Lowering.cpp
  Reg unknown(Shape Type, NodeRef Node = nullptr, Reg A = NoReg);
  Reg unknownAddress() { return unknown(Owner.Form.Machine.pointer()); }
  /// Arithmetic on bounds and addresses, which never overflows.
  Reg exact(Operator Kind, Reg Left, Reg Right) { return compute(Kind, LongShape, Left, Right); }
  void bindParameters();
  void bindDummy(const Entity &Dummy);
  Dimensions declaredShape(const Entity &Named);
  void declare(const Entity &Local);
  void initialize(const Entity &Named, Reg Address);
  void initializeElements(Type Of, Reg Address, std::optional<int64_t> Count);
  void endVariable(const Entity &Local, NodeRef Node);
  void leave(NodeRef Node);

  // LowerPlaces.cpp
  /// Of a variable or component itself, which for an allocatable or a pointer is its descriptor.
  Place storage(const Expr &Whole);
  Place place(const Expr &Designator);
  Place element(const Expr &Designator);
  Place readDescriptor(Reg Descriptor, const Entity &Named);
  void writeDescriptor(Reg Descriptor, const Entity &Named, const Place &Data);
  Reg sizeOfElement(Type Of);
  Reg elementsIn(const Place &Array);
  Reg bytesIn(const Place &Array, Type Of) {
    return exact(Operator::Multiply, elementsIn(Array), sizeOfElement(Of));
  }
  Reg load(const Place &From, const Expr &Designator);
  void store(const Place &To, const Expr &Designator, Reg Stored);
  /// Nothing if the shape of an array expression is not that of one of its variables.
  std::optional<Dimensions> shapeOf(const Expr &Array);

  // LowerExpressions.cpp
  void branch(const Expr &Condition, Label Else, bool Wanted = true);
  Reg choose(const Expr &Whole, const Expr &Condition, llvm::function_ref<Reg(bool)> Arm);
  Reg convert(Reg Operand, const Expr &From, Type To, NodeRef Node = nullptr);
  Reg valueAs(const Expr &Whole, Type To) { return convert(value(Whole), Whole, To); }
  Reg binary(const Expr &Whole);
  Reg power(const Expr &Whole);
  Reg literal(const Expr &Whole);
  Reg series(const Expr &Whole);
  /// An unknown value that depends on what is read in \p Parts.
  Reg inspect(const Expr &Whole, llvm::ArrayRef<const Expr *> Parts,
              llvm::StringRef Function = "inspect");
  /// Of a scalar number or logical. For anything else it stands for the contents.
  Reg value(const Expr &Whole);

  // LowerIntrinsics.cpp
  Reg callLibrary(llvm::StringRef Name, llvm::ArrayRef<Reg> Args, NodeRef Node = nullptr,
                  Shape Result = IntShape);
  /// Calls a library function that reads \p Uses and writes \p Sets.
  Reg transfer(llvm::StringRef Name, llvm::ArrayRef<const Expr *> Uses,
               llvm::ArrayRef<const Expr *> Sets, NodeRef Node, Shape Result = IntShape);
  Reg inquiry(const Expr &Whole);
  Reg arithmetic(const Expr &Whole);
  Reg sum(const Expr &Whole);
  Reg intrinsic(const Expr &Whole);
  bool callSystem(const Expr &Whole, Reg &Result);

  // LowerArrays.cpp
  void forEachElement(Reg Count, NodeRef Node, llvm::function_ref<void(Reg Index)> Visit);
  Reg valueAt(const Expr &Array, Reg Index, Type As);
  void overwrite(const Place &Target, const Expr &Designator);
  void assignArray(const Place &To, const Expr &Target, const Expr &Source);
  void handOver(const Expr &Source);
  void assignStructure(const Place &To, const Expr &Target, const Expr &Source);
  void forgetAllocatables(Reg Address, const Derived &Layout);
  Place reallocate(const Expr &Target, const Expr &Source);
  void assign(const Expr &Target, const Expr &Source);
  void point(const Stmt &Statement);
  void allocate(const Expr &Object, const Expr *Source);
  void deallocate(const Expr &Object, NodeRef Node);
  void moveAllocation(const Expr &From, const Expr &To, NodeRef Node);
  void pointAtAddress(const Expr &Address, const Expr &Pointer, const Expr *Extents);

  // LowerCalls.cpp
  void add(Call &Into, Reg Argument, NodeRef Node);
  Place passByAddress(Call &Into, const Expr &Given, bool IsWritten);
  void passCaptures(Call &Into, const Routine &Internal);
  Reg emitCall(Call Made, const Expr &Whole, Shape Result);
  Reg callMpi(const Expr &Whole, const MpiArguments &Arguments);
  Reg callElemental(const Expr &Whole);
  Reg call(const Expr &Whole);

  // LowerStatements.cpp
  Label labelOf(fortran::Label Written);
  void ifStatement(const Stmt &If);
  void loopBody(const Stmt &Loop, Label Exit);
  void countingLoop(const Stmt &Loop);
  /// With no condition, it runs until something leaves it.
  void whileLoop(const Stmt &Loop, const Expr *Condition);
  void blockConstruct(const Stmt &Block);
  void directive(const Stmt &Directive);
  void leaveConstruct(const Stmt &Jump);
  void jumpTo(const Stmt &Goto);
  void miss(GapKind Why, const Stmt &At);
  void statement(const Stmt &Statement);
  void block(const std::vector<Stmt> &Statements);

  Unit &Owner;
  Notes Seen;
  const Routine *Current = nullptr;
  llvm::DenseMap<const Entity *, Place> Homes;
  llvm::DenseMap<fortran::Label, Label> Labels;
  std::vector<Construct> Constructs;
  unsigned Conditionals = 0; ///< Around the current statement.
  Reg AtElement = NoReg;     ///< While it is set, an array of rank 1 stands for this element of it.
};

/// Whether the elements of an expression of rank 1 can be computed one by one.
bool isElementwise(const Expr &Array);

} // namespace mpilint::fortran
