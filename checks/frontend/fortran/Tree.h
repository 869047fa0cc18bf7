//===- Tree.h - A Fortran unit, with its names resolved -------------------===//
// Flang's headers take a minute to compile, so flang/ copies what matters into
// this small tree, and the rest of the front end knows no parser. The many forms
// of a branch all become If and Goto. Each Text lies in Flang's normalised
// source, and Reading::spotOf leads from there to the user's file.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Code.h"
#include <deque>

namespace mpilint::fortran {

struct Derived;
struct Entity;
struct Expr;
struct Routine;

struct Type {
  enum Kind : uint8_t {
    Unknown, ///< Also type(*), class(*), and what is declared with an error.
    Integer, ///< Also a handle of mpi_f08.
    Real,
    Complex,
    Logical,
    Character,
    Address, ///< type(c_ptr)
    Structure,
  };
  Kind Is = Unknown;
  int64_t Bytes = 0; ///< 0 if that is not known before the program runs.
  const Derived *Of = nullptr;
  HandleKind Handle = HandleKind::None;

  /// Whether a value fits in a register.
  bool isSimple() const { return Is != Unknown && Is != Character && Is != Structure; }
};

struct Derived {
  llvm::StringRef Name;
  std::string Link;
  int64_t Bytes = 0;
  std::vector<const Entity *> Components; ///< The parent is the first.
  const Routine *Finalizer = nullptr;
};

/// A variable, a component, or a named constant that is no plain integer.
struct Entity {
  enum Storage : uint8_t {
    Untracked, ///< Shares its memory, as by EQUIVALENCE, or comes from code with no source.
    Local,
    Dummy,
    Saved,
    Global, ///< Of a module.
    Common,
    Component,
    Associate,
  };
  enum Form : uint8_t {
    Explicit,     ///< Also a scalar, and an assumed size, which has no last Upper.
    AssumedShape, ///< The caller passes the extents.
    Allocatable,
    Pointer,
  };
  struct Bounds {
    const Expr *Lower = nullptr, *Upper = nullptr; ///< A null Lower is 1.
  };

  Storage Kept = Untracked;
  Form Laid = Explicit;
  llvm::StringRef Name;
  std::string Link;
  Type Of;
  std::vector<Bounds> Dimensions;
  const Routine *Owner = nullptr;  ///< Of a local, a dummy, an associate or a saved variable.
  const Derived *Within = nullptr; ///< The type of a component, or the layout of a COMMON block.
  int64_t Offset = 0;              ///< In that.
  std::vector<int64_t> Values;     ///< Its first ones, if they are few integers or logicals.
  bool HasInitializer = false, IsConstant = false, IsImplicit = false;
  bool IsIn = false, IsOut = false, IsOptional = false, IsValue = false;
  bool IsAliased = false; ///< A target, volatile, asynchronous or in a namelist.
  bool IsPerThread = false;

  bool isIndirect() const { return Laid == Allocatable || Laid == Pointer; }
  bool isScalar() const { return Dimensions.empty(); }
};

struct Expr {
  enum Kind : uint8_t {
    Unknown,   ///< Some function of its Operands.
    Rejected,  ///< By Flang, so it may do anything.
    Integer,   ///< Value; also a logical.
    Real,      ///< Value holds the bits of a double.
    String,    ///< A literal.
    Special,   ///< One of MPI's constants that are not numbers, such as MPI_IN_PLACE.
    Name,      ///< Of Named.
    Component, ///< Named, of the operand.
    Element,   ///< Or a section: the array, and then its subscripts.
    Triplet,   ///< Lower, upper and stride; any may be null.
    Substring, ///< The string, and a Triplet.
    Parentheses,
    Negate,
    Not,
    Binary, ///< On logicals, And and Or need not evaluate both operands.
    Power,
    List,      ///< An array constructor of scalars.
    Series,    ///< An array constructor of one scalar, its index, and the first and last of that.
    Structure, ///< A constructor; each operand has the name of its component as its Keyword.
    Call,      ///< Of Callee, or else of something unknown. An absent argument is null.
    Intrinsic, ///< Of the procedure Called.
    Procedure, ///< Callee, as an argument.
  };

  Kind Is = Unknown;
  llvm::StringRef Text, Keyword, Called;
  Type Of;
  int Rank = 0;
  Operator Computes = Operator::None;
  int64_t Value = 0;
  Constant Spells = Constant::None; ///< It has the value of this constant of MPI.
  const Entity *Named = nullptr;
  const Routine *Callee = nullptr;
  std::vector<const Expr *> Operands;
  bool IsConstant = false;
  bool IsByValue = false;   ///< Of an argument: %VAL.
  bool IsStatement = false; ///< Of a call: it is that of a subroutine.

  bool isVariable() const {
    return Is == Name || Is == Component || Is == Element || Is == Substring;
  }
};

using Label = uint64_t;

struct Stmt {
  enum Kind : uint8_t {
    Nothing,
    Rejected,
    Assign,    ///< Sets[0] = Uses[0]
    Point,     ///< Sets[0] => Uses[0]; with more Uses, its bounds are not the target's.
    Overwrite, ///< Sets get unknown values from Uses, as by WHERE or INQUIRE.
    Call,      ///< Uses[0]
    If,        ///< Uses[0]
    Count,     ///< Sets[0] runs from Uses[0] to Uses[1], by Uses[2] if that is not null.
    While,     ///< Uses[0], or for ever if there is none. With a Target, see Loops.h.
    Block,     ///< Each of Sets names an associate of the same position in Uses.
    Directive, ///< Of OpenMP. Sets are private, and Uses start as copies.
    Goto,      ///< Target
    Exit,      ///< The construct Name, the loop of Target, or else the innermost DO.
    Cycle,     ///< Likewise.
    Return,
    Stop,       ///< With the status Uses[0].
    Allocate,   ///< Each of Sets, an Element of Triplets if it has bounds, from the source Uses[0].
    Deallocate, ///< Sets
    Read,       ///< Sets, from the string Uses[0] or else from a file.
    Write,      ///< Uses
  };

  Kind Is = Nothing;
  llvm::StringRef Text, Name;
  llvm::StringRef End; ///< The last statement of a construct.
  Label Labelled = 0, Target = 0;
  std::vector<const Expr *> Sets, Uses;
  std::vector<Stmt> Body, Else;
  Region Threads;         ///< Of a directive.
  bool Complains = false; ///< It writes to the standard error stream, or stops with an error.
};

struct Routine {
  /// How its caller has come by the name of one of MPI's procedures.
  enum Binding : uint8_t { NotMpi, External, Modern, Unsure };

  llvm::StringRef Name, End;
  std::string Link, Qualified;
  Binding Mpi = NotMpi;
  const Routine *Host = nullptr;       ///< Of an internal procedure.
  std::vector<const Entity *> Dummies; ///< If it HasInterface.
  const Entity *Result = nullptr;
  std::vector<const Entity *> Locals; ///< Those that some code or bound names.
  std::vector<Stmt> Body;
  bool HasBody = false, HasInterface = false;
  bool IsMain = false, IsInMainFile = false, IsLibrary = false, IsElemental = false;
  bool IsContained = false; ///< In a module or a host, so that every caller sees its interface.
};

/// The files of one parse: a source, and the modules that it uses.
struct Tree {
  std::deque<Derived> Types;
  std::deque<Entity> Entities;
  std::deque<Expr> Expressions;
  std::deque<Routine> Routines;
  int64_t IntegerBytes = 4;
  bool AsksAboutSubarrays = false;
  bool LacksNames = false; ///< A module or an included file is missing.
};

/// The variable or component that a designator ends in; null for any other expression.
inline const Entity *lastEntityOf(const Expr *Whole) {
  while (Whole && (Whole->Is == Expr::Element || Whole->Is == Expr::Substring))
    Whole = Whole->Operands.front();
  return Whole && Whole->isVariable() ? Whole->Named : nullptr;
}

/// The variable that a designator starts with; null for any other expression.
inline const Entity *firstEntityOf(const Expr *Whole) {
  while (Whole && Whole->isVariable() && Whole->Is != Expr::Name)
    Whole = Whole->Operands.front();
  return Whole && Whole->Is == Expr::Name ? Whole->Named : nullptr;
}

/// Nothing unless the bound is a constant.
inline std::optional<int64_t> extentOf(const Entity::Bounds &Given) {
  if (!Given.Upper || Given.Upper->Is != Expr::Integer ||
      (Given.Lower && Given.Lower->Is != Expr::Integer))
    return std::nullopt;
  return std::max<int64_t>(0, Given.Upper->Value - (Given.Lower ? Given.Lower->Value : 1) + 1);
}

/// Nothing unless all bounds are constants.
std::optional<int64_t> elementsOf(const Entity &Named);

/// Visits an expression and all its parts. It may be null.
void forEachPart(const Expr *Whole, llvm::function_ref<void(const Expr &)> Visit);
/// With all their parts, but not the bounds of its variables.
void forEachExpression(const Routine &Within, llvm::function_ref<void(const Expr &)> Visit);
void forEachStatement(const std::vector<Stmt> &Block, llvm::function_ref<void(const Stmt &)> Visit);

} // namespace mpilint::fortran
