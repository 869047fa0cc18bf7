//===- Program.h - The functions of a unit, and what they may do ----------===//
// Answers cheap questions from syntax and from the project's knowledge (does
// this function reach MPI?), and lowers functions on demand. Functions in system
// headers and in MPI's own have no body here: they are modelled, not entered.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Code.h"
#include "checks/model/Knowledge.h"
#include "checks/model/Library.h"
#include "llvm/ADT/SetVector.h"
#include <deque>
#include <memory>

namespace mpilint {

/// What one function's body mentions.
struct Outline {
  Traits Own = 0;
  /// Its statements and operations. Comments, names and how mpi.h spells constants do not count.
  unsigned Size = 0;
  bool NamesMpiTypes = false;
  llvm::SmallVector<const clang::CXXRecordDecl *, 0> LocalClasses;
  llvm::SmallVector<const clang::FunctionDecl *, 0> Threads;    ///< The definitions that it starts.
  llvm::SmallSetVector<const clang::FunctionDecl *, 8> Callees; ///< Also those only named.
  llvm::SmallSetVector<const clang::VarDecl *, 4> Globals;
  llvm::SmallVector<const clang::Expr *, 0> MpiCalls;
  /// Integer members and globals that are assigned something other than a constant.
  llvm::SmallSetVector<const clang::ValueDecl *, 4> AssignedPlaces;
};

class Program {
public:
  Program(clang::ASTContext &Context, const Knowledge *Project);

  /// Null if there is none that we would enter.
  const clang::FunctionDecl *definitionOf(const clang::FunctionDecl *Function);
  const Outline &outlineOf(const clang::FunctionDecl *Definition);
  /// Those of the functions seen so far that assign a member or global, in no order.
  std::vector<const clang::FunctionDecl *> functionsAssigning(const clang::ValueDecl *Place) const;
  /// Everything that a call may involve; a null function is one called through a pointer.
  Traits traitsOf(const clang::FunctionDecl *Function);
  /// \p Root and the definitions that it can call.
  std::vector<const clang::FunctionDecl *> reachableFrom(const clang::FunctionDecl *Root);

  const Code &codeOf(const clang::FunctionDecl *Definition);
  /// Initialises the globals that \p Entry can rely on and calls it with its own parameters.
  std::unique_ptr<Code> startupOf(const clang::FunctionDecl *Entry);

  /// Whether a function belongs to the language's libraries, which never call MPI.
  bool isLibrary(const clang::FunctionDecl *Function);
  /// Unlisted for the project's own functions, whatever they are called.
  LibraryKind kindOf(const clang::FunctionDecl *Function);
  /// Whether this or any other unit of the project has a function's body.
  bool hasSource(const clang::FunctionDecl *Function);
  /// Whether the compiler has put this name in place of an undeclared one.
  bool isCorrectedTypo(const clang::Stmt &Node) const;
  const Summary &summaryOf(const clang::FunctionDecl *Function);
  /// The MPI procedure that a function is, or is known to wrap.
  const Procedure *procedureBehind(const clang::FunctionDecl *Function);
  /// Whether a function only hands a parameter to MPI calls that neither free nor complete it.
  bool onlyBorrows(const clang::FunctionDecl *Function, unsigned Position);
  /// What a function of another unit may involve, by the project's call graph.
  Traits projectTraitsOf(const clang::FunctionDecl *Function);
  const std::optional<Holding> &holdingOf(const clang::ValueDecl *Place);
  std::string ask(const llvm::Twine &Question);
  /// Adds a fact about this unit's own places, as though the project had supplied it.
  void assumeHolding(const clang::ValueDecl *Place, std::optional<Holding> Held);

  /// The name by which other units know a declaration.
  std::string nameOf(const clang::ValueDecl *Named) const;
  Shape shapeOf(clang::QualType Type);
  /// An integer constant of MPI, with the value that the unit's code has used for it, if any.
  Value valueOf(Constant Name) const;
  void noteValue(Constant Name, int64_t Number) { Numbers[Name] = Number; }
  /// Whether a combination of MPI_MODE_ constants includes \p Flag.
  std::optional<bool> hasFlag(const Value &Flags, Constant Flag) const;
  Value addressOf(const clang::FunctionDecl *Function);
  /// `&Referent`, for the checks to read where a wrapper takes by reference what MPI takes by
  /// address. The `&` has no text of its own.
  const clang::Expr *impliedAddressOf(const clang::Expr *Referent);
  const clang::FunctionDecl *functionAt(const Value &Address) const {
    return Addressed[Address.Id];
  }
  /// A number for a declaration that is the same in every run.
  Key keyOf(const clang::Decl *Named);

  clang::ASTContext &Context;
  MpiHeader Mpi;
  Facts Asked;

private:
  const Knowledge *Project;
  llvm::DenseMap<const clang::FunctionDecl *, std::unique_ptr<Outline>> Outlines;
  llvm::DenseMap<const clang::FunctionDecl *, std::unique_ptr<Code>> Lowered;
  llvm::DenseMap<const clang::FunctionDecl *, std::unique_ptr<Summary>> Summaries;
  llvm::DenseMap<const clang::FunctionDecl *, Traits> DeclaredTraits;
  std::map<const clang::Decl *, std::optional<Holding>> Holdings;
  llvm::DenseMap<const void *, Shape> Shapes;
  llvm::DenseMap<const clang::Decl *, Key> Keys;
  std::vector<const clang::FunctionDecl *> Addressed;
  llvm::DenseMap<const clang::Expr *, const clang::Expr *> ImpliedAddresses;
  std::map<Constant, int64_t> Numbers;
  llvm::DenseMap<const clang::ParmVarDecl *, bool> Borrowed;
};

/// Calls \p Visit on a statement and all that it runs, but not on the bodies of its lambdas.
void forEachStatement(const clang::Stmt *Root, llvm::function_ref<void(const clang::Stmt &)> Visit);
/// Also visits a constructor's initialisers.
void forEachStatement(const clang::FunctionDecl &Definition,
                      llvm::function_ref<void(const clang::Stmt &)> Visit);

/// The variable or member that an expression names, through parentheses and implicit casts.
const clang::ValueDecl *declarationOf(const clang::Expr *Expression);
/// The integer member or global that an expression names: a value there outlasts the function.
const clang::ValueDecl *integerPlace(const clang::Expr *Expression);
/// The operand of `&`, through casts; else null.
const clang::Expr *addressedBy(const clang::Expr *Expression);
bool isImpliedAddress(const clang::Stmt *Node);
/// The function that calling an object of this class runs, if there is one.
const clang::FunctionDecl *callOperatorOf(const clang::CXXRecordDecl &Class);
/// The destructor to run for an object or array, if there is work for it.
const clang::CXXDestructorDecl *destructorOf(clang::QualType Type);

} // namespace mpilint
