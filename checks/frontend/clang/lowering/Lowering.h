//===- Lowering.h - From the AST to Code ----------------------------------===//
// Statements are in LowerStatements.cpp, expressions in LowerExpressions.cpp,
// and calls and the making of objects in LowerObjects.cpp. What is not
// understood becomes an unknown value. A throw ends a path.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/link/Program.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace clang {
class OMPExecutableDirective;
} // namespace clang

namespace mpilint {

class Lowering {
public:
  Lowering(Program &Unit, const clang::FunctionDecl *Function);
  std::unique_ptr<Code> lowerFunction();
  std::unique_ptr<Code> lowerStartup(llvm::ArrayRef<const clang::VarDecl *> Globals);

private:
  using Label = unsigned;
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
  };
  struct JumpTarget {
    Label To = 0;
    size_t Cleanups = 0;
  };
  /// Counts recursion, so that absurdly deep code cannot overflow the stack.
  struct Deeper {
    explicit Deeper(Lowering &Owner);
    ~Deeper() { --Owner.Depth; }
    Lowering &Owner;
  };

  Reg newRegister();
  Reg emit(Instruction Step);
  /// Emits an instruction with a new register as its result.
  Reg compute(Instruction Step);
  Reg constant(Value Known);
  Reg number(int64_t Known) { return constant(Value::number(Known)); }
  Reg unknown(const clang::Expr *Node, Reg A = NoReg, Reg B = NoReg);
  Reg offset(Reg Base, int64_t Bytes);
  Label newLabel();
  void bind(Label Here);
  void jump(Label To) { emit({.Does = Op::Jump, .Imm = To}); }
  void missCode(GapKind Why, const clang::Stmt *Node);
  void beginRegion(const clang::Stmt *Node);
  void endRegion();
  void addTraits(Traits More);
  std::unique_ptr<Code> finish();
  void findAddressTaken();
  void bindParameters();

  void statement(const clang::Stmt *Node);
  void scoped(const clang::Stmt *Node);
  void compound(const clang::CompoundStmt &Block);
  void declare(const clang::VarDecl &Variable);
  void ifStatement(const clang::IfStmt &If);
  void switchStatement(const clang::SwitchStmt &Switch);
  void tryStatement(const clang::CXXTryStmt &Try);
  void forStatement(const clang::ForStmt &For);
  bool canMirror(const clang::ForStmt &For, const clang::ValueDecl *Counter) const;
  void doStatement(const clang::DoStmt &Do);
  void initializeStatic(const clang::VarDecl &Variable);
  void callCleanup(const Cleanup &Each, const clang::Stmt *Node);
  struct LoopParts {
    const clang::Stmt *Node = nullptr, *Declaration = nullptr;
    const clang::Expr *Test = nullptr, *Next = nullptr;
    const clang::Stmt *Element = nullptr, *Body = nullptr;
    bool TestsLast = false;
  };
  void loop(const LoopParts &Parts);
  void findCounter(Loop &Made, const LoopParts &Parts, unsigned NextBegin);
  void directive(const clang::OMPExecutableDirective &Directive);
  void returnStatement(const clang::Stmt *Node, const clang::Expr *Result);
  void leaveTo(JumpTarget Target, const clang::Stmt *Node);
  void runCleanups(size_t Keep, const clang::Stmt *Node);
  void popCleanups(size_t Keep, const clang::Stmt *Node);
  /// Continues if the condition is \p Wanted, and otherwise jumps to \p Else.
  void branch(const clang::Expr *Condition, Label Else, bool Wanted = true);

  void discard(const clang::Expr *Node);
  /// The value of a scalar; the address of anything else.
  Reg value(const clang::Expr *Node);
  Reg scalar(const clang::Expr *Node);
  Place place(const clang::Expr *Node);
  Place variable(const clang::ValueDecl *Named, const clang::Expr *Node);
  Place member(Reg Object, const clang::FieldDecl *Field, const clang::Expr *Node);
  Reg address(const clang::Expr *Node);
  Reg load(Place From, const clang::Expr *Node);
  void store(Place To, Reg Stored, clang::QualType Type, const clang::Stmt *Node);
  Reg cast(const clang::CastExpr &Cast);
  Reg toBase(Reg Object, const clang::CastExpr &Cast);
  Reg convert(Reg Operand, clang::QualType From, clang::QualType To, const clang::Expr *Node);
  Reg unary(const clang::UnaryOperator &Unary);
  Reg binary(const clang::BinaryOperator &Binary);
  Reg arithmetic(clang::BinaryOperatorKind Kind, Reg Left, clang::QualType LeftType, Reg Right,
                 clang::QualType RightType, const clang::Expr *Node);
  Reg element(Reg Base, Reg Index, clang::QualType Type, int64_t Sign, const clang::Expr *Node);
  Place assign(const clang::BinaryOperator &Assignment);
  Place step(const clang::UnaryOperator &Step, Reg *Before);
  Reg choose(const clang::Expr *Node, const clang::Expr *Condition,
             llvm::function_ref<Reg(bool)> Arm);
  Reg sizeInBytes(clang::QualType Type, const clang::Expr *Node);
  void measure(clang::QualType Type);

  Reg temporary(const clang::Expr *Node, bool Destroys);
  void initialize(Reg Object, clang::QualType Type, const clang::Expr *Init);
  void initializeList(Reg Object, clang::QualType Type, const clang::Expr &List,
                      llvm::ArrayRef<const clang::Expr *> Inits);
  void initializeMembers(const clang::CXXConstructorDecl &Constructor);
  void construct(Reg Object, const clang::CXXConstructExpr &Construct);
  void destroy(Reg Object, clang::QualType Type, const clang::Stmt *Node);
  void destroyMembers(const clang::CXXRecordDecl &Class);
  Reg call(const clang::Expr &Node, Reg Into = NoReg);
  bool callUndeclared(const clang::Expr &Node);
  Reg emitCall(CallSite Site, llvm::ArrayRef<const clang::Expr *> Args);
  Reg allocate(const clang::CXXNewExpr &New);
  void release(const clang::CXXDeleteExpr &Delete);
  int64_t offsetOf(const clang::FieldDecl *Field) const;
  int64_t offsetOf(const clang::CXXRecordDecl *Class, clang::QualType Base) const;
  Reg self();

  Program &Unit;
  clang::ASTContext &Context;
  const clang::FunctionDecl *Function;
  std::unique_ptr<Code> Out;
  Reg NextRegister = ResultReg + 1;
  unsigned Depth = 0, CurrentRegion = 0;
  std::vector<unsigned> LabelPositions;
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
