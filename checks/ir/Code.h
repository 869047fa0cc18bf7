//===- Code.h - A function as a list of simple instructions ---------------===//
// A body is lowered once, so that the evaluator, which passes through it many
// times, deals with two dozen operations instead of a language.
// Scalars whose address is never taken live in registers; everything else is an
// object in memory. A class or array "value" is a pointer to its object.
// Control only moves forwards, except at LoopBack and at a backward goto.
// Code depends on its unit alone. Members marked "linked" are derived by link/.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Function.h"
#include "checks/ir/Gap.h"

namespace mpilint {

using Reg = uint32_t;
inline constexpr Reg NoReg = ~Reg{0};
/// Holds the value being returned. Parameters follow it.
inline constexpr Reg ResultReg = 0;

enum class Op : uint8_t {
  Nothing,   ///< stands first in a Once or a parallel region, where link may put a MissCode
  Constant,  ///< Dst = Constants[Imm]
  Unknown,   ///< Dst = a new unknown, which depends on A and B if they are given
  Move,      ///< Dst = A; Place is the variable that is set, if Dst holds one
  Global,    ///< Dst = address of the variable Place
  Literal,   ///< Dst = address of the string literal Node
  Declare,   ///< Dst = address of a new local object of A bytes, for Place or the temporary Node
  Expire,    ///< the scope of the object A ends
  Drop,      ///< the scope of the register A, which may hold a handle or a pointer, ends
  Load,      ///< Dst = *A; Place is the variable or member read, if there is one
  Store,     ///< *A = B; Place likewise
  Copy,      ///< Imm bytes from B to A
  Zero,      ///< Imm bytes at A
  Forget,    ///< the object at A holds something unknown from there on
  Offset,    ///< Dst = A + Imm, or A + B * Imm if B is given
  Binary,    ///< Dst = A Computes B, where the operands have the shape From
  Negate,    ///< Dst = -A
  Convert,   ///< Dst = A, from the shape From
  View,      ///< Dst = A, noting that Node is its last typed form (Imm 0) or gives it a type (1)
  Call,      ///< Dst = Calls[Imm]
  Allocate,  ///< Dst = A new bytes on the heap, for what Node points to
  Release,   ///< frees the heap object A
  Jump,      ///< to Imm
  Branch,    ///< to the next instruction if A, else to Imm
  Aside,     ///< what follows may be cut short, or not happen, and then control goes to Imm; of a
             ///< handler, Place is what it catches, or null for anything
  LoopEnter, ///< Loops[Imm] begins
  LoopBack,  ///< to the head of Loops[Imm]
  Return,    ///< Node leaves the function, whose scopes have ended
  Halt,      ///< Node throws its Operand; with no Node, control goes we cannot tell where
  MissCode,  ///< from here on we miss code, for the GapKind Imm
};

// clang-format off
enum class Operator : uint8_t {
  None, Add, Subtract, Multiply, Divide, Remainder, And, Or, Xor, ShiftLeft, ShiftRight,
  Less, Greater, LessOrEqual, GreaterOrEqual, Equal, NotEqual
};
// clang-format on
inline bool isComparison(Operator Kind) { return Kind >= Operator::Less; }

/// What the first instruction that reads a result does with it.
enum class ResultUse : uint8_t {
  None,
  Tested,    ///< By a branch.
  Kept,      ///< Assigned or returned.
  Converted, ///< To fewer than 8 bytes.
  Widened,   ///< To 8 bytes.
  Operand,   ///< Of any other instruction.
};

struct Instruction {
  Op Does = Op::Unknown;
  Operator Computes = Operator::None;
  Shape Type, From;
  Reg Dst = NoReg, A = NoReg, B = NoReg;
  int64_t Imm = 0;
  Reg InUse = 0;       ///< Registers from this one on hold leftovers.
  uint32_t Region = 0; ///< The innermost one.
  NodeRef Node;
  VariableRef Place;
  /// Where A is an element of a member that is a fixed array: its index, and the array's length.
  Reg Subscript = NoReg;
  uint32_t Elements = 0;

  // Linked.
  bool IsJoin = false;      ///< The target of a jump.
  bool IsRevisited = false; ///< The target of a backward goto.
  ResultUse Use = ResultUse::None;
  bool IsUsedAtOnce = false; ///< Nothing else is computed before that use.
  /// The result is assigned or returned, after any conversions.
  bool IsKept = false;
  VariableRef KeptIn;

  bool computes(Operator Kind) const { return Computes == Kind; }
  bool divides() const { return computes(Operator::Divide) || computes(Operator::Remainder); }
};

/// A value that is known before the program runs.
struct Literal {
  enum Kind : uint8_t {
    Unset,
    Number,
    Named,    ///< A predefined handle, or a pointer such as MPI_IN_PLACE.
    Function, ///< The address of Callee.
  };
  Kind Is = Unset;
  int64_t Amount = 0;
  Constant Name = Constant::None; ///< Also of a Number that one of MPI's constants spells.
  NodeRef Source;
  FunctionRef Callee;
};

/// A construct, with all that it controls.
struct Region {
  enum Kind : uint8_t {
    Whole, ///< The function.
    If,    ///< With no else.
    IfElse,
    Switch,
    Choice, ///< Within an expression.
    Loop,
    Once,      ///< A static local's initialiser: Nothing, an Aside to it, and a Jump past it.
    Try,       ///< An Aside to each handler, and the block that they guard.
               // OpenMP.
    Directive, ///< Of no kind below.
    Single,
    Master,
    Critical,
    Sections,
    Section,
    Task,
  };
  Kind Is = Whole;
  bool IsParallel = false;       ///< It starts threads. It runs here once, in order.
  bool MayHaveOneThread = false; ///< Its clauses ask for one, or make the threads conditional.
  bool Waits = false;            ///< It is, or ends in, a barrier or a wait for tasks.
  bool Signals = false; ///< An atomic read or a flush, as a thread makes that waits for a flag.
  bool HasDependences = false; ///< Its clauses may order a task, or make it run at once.
  bool HasReturnOrContinue = false;
  unsigned Begin = 0, End = 0;
  unsigned Parent = 0;
  NodeRef Node;
  /// The variables of which its clauses give each thread a copy, and those whose copy has no value.
  std::vector<VariableRef> Copies, UnsetCopies;

  Traits Involves = 0; ///< Linked.
};

struct Loop {
  unsigned Region = 0;
  unsigned Head = 0, Body = 0, Exit = 0; ///< The test lies from Head to Body.
  /// For `i < n; i += 2`: the register that steps once per trip and the comparison that ends it.
  Reg Counter = NoReg;
  int64_t Step = 0;
  std::optional<unsigned> Comparison;
  llvm::SmallVector<Reg, 4> Assigned; ///< Of the registers that are in use before it.
};

struct CallSite {
  NodeRef Node; ///< Null for an implicit call, such as that of a destructor.
  Location Loc;
  FunctionRef Callee; ///< Null if it is in the register Target; with neither, it is unknown.
  Reg Target = NoReg, This = NoReg;
  Reg Into = NoReg; ///< Where a class is returned.
  bool IsVirtual = false;
  llvm::SmallVector<Reg, 6> Args;
  llvm::SmallVector<NodeRef, 6> ArgNodes; ///< One for each of Args; null where it has no text.
  TypeRef Returns;                        ///< Null for nothing.
  FunctionRef Starts; ///< The definition that it hands to a new thread, if it does.
};

namespace ir {

struct Code {
  FunctionRef Of; ///< Null for an initialiser.
  std::vector<Instruction> Body;
  std::vector<Literal> Constants;
  std::vector<CallSite> Calls;
  std::vector<Region> Regions; ///< The first is the whole; each comes after its parent.
  std::vector<Loop> Loops;
  unsigned Registers = 1;
  Reg This = NoReg, Into = NoReg;
  llvm::SmallVector<Reg, 6> Params;
  bool TooDeep = false; ///< It nests too deeply to be lowered, and is then incomplete.

  unsigned end() const { return Body.size(); }
};

} // namespace ir
} // namespace mpilint
