//===- Program.h - The functions of a unit, and what they may do ----------===//
// A module says only what its own unit shows. This adds what follows from the
// call graph and from the project's other units: does this function reach MPI?
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Module.h"
#include "checks/link/Borrowing.h"
#include "checks/link/CallGraph.h"
#include "checks/link/Knowledge.h"
#include "checks/link/Library.h"
#include "checks/link/LinkedCode.h"
#include "checks/link/Summary.h"
#include "checks/link/Symbols.h"
#include <memory>

namespace mpilint {

class Program {
public:
  /// A unit with a main is linked with the stored modules of the project, if it has any. So is any
  /// other with \p JoinsMain, which takes its main from there. In a linked library, a unit enters
  /// only those functions of the others that reach MPI, since it is parsed again to do so.
  Program(ir::Module &Form, const Knowledge *Known, bool JoinsMain = false);

  /// Null in a library.
  FunctionRef main() const { return Main; }
  /// The globals of this and other units that are set up before main, whoever names them.
  std::vector<VariableRef> startupGlobals();

  /// The definition that a name stands for, which may be in another unit. A function that the user
  /// has described, or that has no stored code, stands for itself. Null for null.
  FunctionRef resolve(FunctionRef Function);
  VariableRef resolve(VariableRef Global) { return Linker ? Linker->resolve(Global) : Global; }

  const ir::Outline &outlineOf(FunctionRef Definition) { return *notesOn(Definition).Mentions; }
  /// The calls in a body that are MPI's, directly or through a known wrapper.
  llvm::ArrayRef<ir::Outline::Call> mpiCallsOf(FunctionRef Definition) {
    return notesOn(Definition).MpiCalls;
  }
  /// Those of the functions seen so far that assign a member or global.
  std::vector<FunctionRef> functionsAssigning(VariableRef Place) const;
  /// Everything that a call may involve; a null function is one called through a pointer.
  Traits traitsOf(FunctionRef Function) { return Calls.traitsOf(Function); }
  /// Those of a function that has no body here.
  Traits declaredTraits(FunctionRef Function);
  const LinkedCode &codeOf(FunctionRef Definition);

  /// Whether this or any other unit of the project has a function's body.
  bool hasSource(FunctionRef Function);
  /// Whether a function is declared to take a way to reach MPI, and the project lacks its source.
  bool isMissing(FunctionRef Function);
  /// Empty for null.
  const Summary &summaryOf(FunctionRef Function);
  /// The MPI procedure that a function is, or is known to wrap.
  const Procedure *procedureBehind(FunctionRef Function);

  /// What a function of another unit may involve, by the project's call graph.
  Traits projectTraitsOf(FunctionRef Function);
  const std::optional<Holding> &holdingOf(VariableRef Place);
  /// Whether some function stores in a place the rank in the communicator of this name, whatever
  /// others store there.
  bool mayHoldRank(VariableRef Place, llvm::StringRef Comm);
  void noteRank(VariableRef Place, llvm::StringRef Comm);
  /// The facts for what noteRank was told.
  const Facts &ranks() const { return Ranks; }
  /// Adds a fact about this unit's own places, as though the project had supplied it.
  void assumeHolding(VariableRef Place, std::optional<Holding> Held);

  /// The value that the unit's code has used for an integer constant of MPI.
  std::optional<int64_t> numberOf(Constant Name) const;
  /// Whether a combination of MPI_MODE_ constants includes \p Flag; nothing if it is unknown.
  std::optional<bool> hasFlag(std::optional<int64_t> Flags, Constant Flag) const;
  /// A small number for a function or a variable, which is the same in every run.
  template <typename Entry> uint32_t numberFor(ir::Ref<Entry> Named) {
    return Numbering.try_emplace(Named.slot(), Numbering.size()).first->second;
  }

  const ir::Module &Form;
  const ir::Target &Machine;
  Inquiry Project;
  CallGraph Calls{*this};
  Borrowing Loans{*this};

private:
  struct Notes {
    const ir::Outline *Mentions = nullptr;
    std::vector<ir::Outline::Call> MpiCalls;
    std::unique_ptr<LinkedCode> Linked;
  };
  Notes &notesOn(FunctionRef Definition);
  bool isSourceless(FunctionRef Function);

  FunctionRef Main;
  std::optional<Symbols> Linker;
  llvm::DenseMap<FunctionRef, FunctionRef> Resolved;
  llvm::DenseMap<FunctionRef, std::unique_ptr<Notes>> Definitions;
  llvm::DenseMap<FunctionRef, std::unique_ptr<Summary>> Summaries;

  llvm::DenseMap<VariableRef, std::unique_ptr<std::optional<Holding>>> Holdings;

  Facts Ranks;
  llvm::DenseMap<const void *, uint32_t> Numbering;
};

} // namespace mpilint
