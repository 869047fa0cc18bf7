//===- Code.h - A function as a list of simple instructions ---------------===//
// The AST is lowered once, so that the evaluator, which passes through a
// function many times, deals with a dozen operations instead of two languages.
// Scalars whose address is never taken live in registers; everything else is an
// object in memory. A class or array "value" is a pointer to its object.
// Control only moves forwards, except at LoopBack and at a backward goto.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Gap.h"
#include "checks/flow/Value.h"
#include "checks/model/MpiHeader.h"
#include "checks/model/Summary.h"
#include "llvm/ADT/BitVector.h"

namespace mpilint {

using Reg = uint32_t;
inline constexpr Reg NoReg = ~Reg{0};
/// Holds the value being returned. Parameters follow it.
inline constexpr Reg ResultReg = 0;

enum class Op : uint8_t {
  Constant,  ///< Dst = Constants[Imm]
  Unknown,   ///< Dst = a new unknown, which depends on A and B if they are given
  Move,      ///< Dst = A
  Global,    ///< Dst = address of the variable Decl
  Literal,   ///< Dst = address of the string literal Node
  Declare,   ///< Dst = address of a new local object of A bytes, for Decl or the temporary Node
  Expire,    ///< the scope of the object A ends
  Drop,      ///< the scope of the register A, which may hold a handle or a pointer, ends
  Load,      ///< Dst = *A; Decl is the variable or member read, if there is one
  Store,     ///< *A = B
  Copy,      ///< Imm bytes from B to A
  Zero,      ///< Imm bytes at A
  Forget,    ///< the object at A holds something unknown from there on
  Offset,    ///< Dst = A + Imm, or A + B * Imm if B is given
  Binary,    ///< Dst = A op B, where Imm is a BinaryOperatorKind
  Negate,    ///< Dst = -A
  Convert,   ///< Dst = A, from the shape From
  View,      ///< Dst = A, noting that Node is its last typed form (Imm 0) or gives it a type (1)
  Call,      ///< Dst = Calls[Imm]
  Allocate,  ///< Dst = A new bytes on the heap
  Release,   ///< frees the heap object A
  Jump,      ///< to Imm
  Branch,    ///< to the next instruction if A, else to Imm
  Aside,     ///< what follows may be cut short, or not happen, and then control goes to Imm
  LoopEnter, ///< Loops[Imm] begins
  LoopBack,  ///< to the head of Loops[Imm]
  Return,    ///< Node leaves the function, whose scopes have ended
  Halt,      ///< throws, or jumps we cannot tell where
  Broken,    ///< from here on we miss code, for the GapKind Imm
};

struct Instruction {
  Op Does = Op::Unknown;
  Shape Type, From;
  bool IsJoin = false;      ///< The target of a jump.
  bool IsRevisited = false; ///< The target of a backward goto.
  Reg Dst = NoReg, A = NoReg, B = NoReg;
  int64_t Imm = 0;
  Reg InUse = 0;       ///< Registers from this one on hold leftovers.
  uint32_t Region = 0; ///< The innermost one.
  const clang::Stmt *Node = nullptr;
  const clang::ValueDecl *Decl = nullptr;
};

/// A conditional or a loop, with all that it controls.
struct Region {
  unsigned Begin = 0, End = 0;
  unsigned Parent = 0;
  Traits Involves = 0;
  const clang::Stmt *Node = nullptr;
};

struct Loop {
  unsigned Region = 0;
  unsigned Head = 0, Body = 0, Exit = 0; ///< The test lies from Head to Body.
  llvm::SmallVector<Reg, 4> Assigned;
  /// For `i < n; i += 2`: the register that steps once per trip and the comparison that ends it.
  Reg Counter = NoReg;
  int64_t Step = 0;
  std::optional<unsigned> Comparison;
};

struct CallSite {
  const clang::Expr *Node = nullptr; ///< Null for the implicit call of a destructor.
  clang::SourceLocation Loc;
  const clang::FunctionDecl *Callee = nullptr; ///< Null if it is in the register Target.
  Reg Target = NoReg, This = NoReg;
  Reg Into = NoReg; ///< Where a class is returned.
  bool IsVirtual = false;
  llvm::SmallVector<Reg, 6> Args;
  llvm::SmallVector<const clang::Expr *, 6> ArgNodes;
  clang::QualType Returns;
};

struct Code {
  const clang::FunctionDecl *Function = nullptr;
  Key Name = 0;
  std::vector<Instruction> Body;
  std::vector<Value> Constants;
  std::vector<CallSite> Calls;
  std::vector<Region> Regions; ///< The first is the whole function.
  std::vector<Loop> Loops;
  unsigned Registers = 1;
  Reg This = NoReg, Into = NoReg;
  llvm::SmallVector<Reg, 6> Params;
  bool TooDeep = false;

  /// At each join: the registers still to be read, and those of them that can reach MPI.
  struct Liveness {
    llvm::BitVector Read, Relevant;
  };
  llvm::DenseMap<unsigned, Liveness> Live;

  unsigned end() const { return Body.size(); }
};

class Program;
/// Fills in Code::Live.
void computeLiveness(Program &Unit, Code &Lowered);

} // namespace mpilint
