//===- Lowering.h - From the AST to Code ----------------------------------===//
// What is not understood becomes an unknown value. A throw ends a path. Nothing
// here depends on what a callee does. The members are grouped by their files.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/Unit.h"
#include "checks/ir/Builder.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace clang {
class OMPExecutableDirective;
} // namespace clang

namespace mpilint {

class Lowering : ir::Builder {
public:
  Lowering(ClangUnit &Unit, ir::Code &Out);
  void lowerFunction(const clang::FunctionDecl &Definition);
  /// Leaves the code empty if the variable gets its value only when its function runs.
  void lowerInitializer(const clang::VarDecl &Variable);

private:
  /// A register, or memory at the address in a register.
  struct Place {
    Reg Where = NoReg;
    bool InMemory = true;
    const clang::ValueDecl *Decl = nullptr;
  };
  /// What leaving a scope has to do for one variable or temporary.
  struct Cleanup {
    Place Of;
    clang::QualType Type;
    bool Destroys = false, Expires = true;
    const clang::FunctionDecl *Calls = nullptr; ///< Named by the cleanup attribute.
    bool IsDependent = false;                   ///< Its destructor may do anything.
  };
  struct JumpTarget {
    Label To = 0;
    size_t Cleanups = 0;
  };

  struct LoopParts {
    const clang::Stmt *Node = nullptr, *Declaration = nullptr;
    const clang::Expr *Test = nullptr, *Next = nullptr;
    const clang::Stmt *Element = nullptr, *Body = nullptr;
    bool TestsLast = false;
  };

  // Lowering.cpp
  NodeRef node(const clang::Stmt *Statement) { return Unit.node(Statement); }
  void amend(Instruction &Step) const override;
  Reg unknown(const clang::Expr *Node, Reg A = NoReg, Reg B = NoReg);
  void missCode(GapKind Why, const clang::Stmt *Node);
  void beginRegion(Region Made, const clang::Stmt *Node) {
    openRegion(std::move(Made), node(Node));
  }
  void findAddressTaken();
  void bindParameters();

  // LowerScopes.cpp
  void callCleanup(const Cleanup &Each, const clang::Stmt *Node);
  void runCleanups(size_t Keep, const clang::Stmt *Node);
  void popCleanups(size_t Keep, const clang::Stmt *Node);
  void leaveTo(JumpTarget Target, const clang::Stmt *Node);
  void scoped(const clang::Stmt *Node);
  void compound(const clang::CompoundStmt &Block);
  void initializeStatic(const clang::VarDecl &Variable);
  void declare(const clang::VarDecl &Variable);

  // LowerStatements.cpp
  /// Continues if the condition is \p Wanted, and otherwise jumps to \p Else.
  void branch(const clang::Expr *Condition, Label Else, bool Wanted = true);
  void ifStatement(const clang::IfStmt &If);
  void switchStatement(const clang::SwitchStmt &Switch);
  void tryStatement(const clang::CXXTryStmt &Try);
  void returnStatement(const clang::Stmt *Node, const clang::Expr *Result);
  void directive(const clang::OMPExecutableDirective &Directive);
  void statement(const clang::Stmt *Node);

  // LowerLoops.cpp
  bool canMirror(const clang::ForStmt &For, const clang::ValueDecl *Counter) const;
  void forStatement(const clang::ForStmt &For);
  void doStatement(const clang::DoStmt &Do);
  void findCounter(Loop &Made, const LoopParts &Parts, unsigned NextBegin);
  void loop(const LoopParts &Parts);

  // LowerPlaces.cpp
  void measure(clang::QualType Type);
  Reg sizeInBytes(clang::QualType Type, const clang::Expr *Node);
  Reg self();
  Place member(Reg Object, const clang::FieldDecl *Field, const clang::Expr *Node);
  Place variable(const clang::ValueDecl *Named, const clang::Expr *Node);
  Reg element(Reg Base, Reg Index, clang::QualType Type, int64_t Sign, const clang::Expr *Node);
  Place place(const clang::Expr *Node);
  Reg address(const clang::Expr *Node);
  Reg load(Place From, const clang::Expr *Node);
  void store(Place To, Reg Stored, clang::QualType Type, const clang::Stmt *Node);
  Place assign(const clang::BinaryOperator &Assignment);
  Place step(const clang::UnaryOperator &Step, Reg *Before);

  // LowerExpressions.cpp
  /// The operand of a node that changes nothing about it, if \p Node is one.
  static const clang::Expr *transparentOperand(const clang::Expr *Node);
  Reg convert(Reg Operand, clang::QualType From, clang::QualType To, const clang::Expr *Node);
  Reg toBase(Reg Object, const clang::CastExpr &Cast);
  Reg cast(const clang::CastExpr &Cast);
  Reg arithmetic(clang::BinaryOperatorKind Kind, Reg Left, clang::QualType LeftType, Reg Right,
                 clang::QualType RightType, const clang::Expr *Node);
  Reg unary(const clang::UnaryOperator &Unary);
  Reg choose(const clang::Expr *Node, const clang::Expr *Condition,
             llvm::function_ref<Reg(bool)> Arm);
  Reg binary(const clang::BinaryOperator &Binary);
  Reg scalar(const clang::Expr *Node);
  /// The value of a scalar; the address of anything else.
  Reg value(const clang::Expr *Node);
  void discard(const clang::Expr *Node);

  // LowerObjects.cpp
  Reg temporary(const clang::Expr *Node, bool Destroys);
  void initializeList(Reg Object, clang::QualType Type, const clang::Expr &List,
                      llvm::ArrayRef<const clang::Expr *> Inits);
  void construct(Reg Object, const clang::CXXConstructExpr &Construct);
  void initialize(Reg Object, clang::QualType Type, const clang::Expr *Init);
  void initializeMembers(const clang::CXXConstructorDecl &Constructor);
  void destroy(Reg Object, clang::QualType Type, const clang::Stmt *Node);
  void destroyMembers(const clang::CXXRecordDecl &Class);
  Reg allocate(const clang::CXXNewExpr &New);
  void deleteObject(Reg Object, clang::QualType Type, const clang::Stmt *Node);
  void release(const clang::CXXDeleteExpr &Delete);

  // LowerCalls.cpp
  Reg emitCall(CallSite Site, llvm::ArrayRef<const clang::Expr *> Args);
  bool callUndeclared(const clang::Expr &Node);
  void forgetReachable(Reg Given, clang::QualType Type, const clang::Expr *Node);
  Reg launch(const clang::CUDAKernelCallExpr &Launch);
  Reg call(const clang::Expr &Node, Reg Into = NoReg);

  // LowerTemplates.cpp
  bool isDependent(const clang::Expr *Node) const {
    return IsTemplate && Node->isInstantiationDependent();
  }
  static void forEachNameIn(const clang::LambdaExpr &Lambda,
                            llvm::function_ref<void(const clang::DeclRefExpr &)> Visit);
  static bool isCallOfMpi(const clang::Expr &Node);
  void perhaps(const clang::Stmt *Node);
  void addOperands(const clang::Expr &Node, const clang::Expr *Whole, CallSite &Site);
  /// Gives an unknown value. \p Changed is the address of an object that the expression sets.
  Reg callDependent(const clang::Expr &Node, Reg Changed = NoReg);

  ClangUnit &Unit;
  clang::ASTContext &Context;
  const clang::FunctionDecl *Function = nullptr; ///< Null for an initialiser.
  bool IsTemplate = false;
  std::vector<Cleanup> Cleanups;
  std::vector<JumpTarget> Breaks, Continues;
  llvm::DenseMap<const clang::Stmt *, Label> Labels;
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> LabelScopes;
  std::vector<std::pair<const clang::Stmt *, size_t>> OpenBlocks;
  llvm::DenseMap<const clang::Decl *, Place> Variables;
  llvm::DenseMap<const clang::Expr *, Reg> Bound; ///< Opaque values and the lengths of arrays.
  llvm::DenseSet<const clang::Decl *> AddressTaken;
  /// Of those, the ones whose address goes anywhere but to an MPI call that is soon done with it.
  llvm::DenseSet<const clang::Decl *> Aliased;
  llvm::DenseSet<const clang::Stmt *> ReceivedInto;
  /// Loop counters that are kept in a register for now, with their places in memory.
  llvm::DenseMap<const clang::Decl *, Place> Mirrored;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *CapturedThis = nullptr;
  Reg InitializedObject = NoReg; ///< What `this` means in a default member initialiser.
};

/// Classes and arrays, which are handled by address.
inline bool isAggregate(clang::QualType Type) {
  return Type->isRecordType() || Type->isArrayType();
}

} // namespace mpilint
