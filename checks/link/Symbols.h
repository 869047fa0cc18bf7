//===- Symbols.h - Where is this name defined? ----------------------------===//
// Leads from a declaration to its definition in this unit or in a stored one.
// A name that two units define stays unresolved.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Stored.h"
#include "checks/link/Knowledge.h"

namespace mpilint {

class Symbols {
public:
  Symbols(ir::Module &Form, Inquiry &Project, bool IsProgram);

  /// The definition of a function that has none in its unit; \p Declared if there is none to have.
  FunctionRef resolve(FunctionRef Declared);
  /// Null unless the project has just one, in another unit.
  FunctionRef main();
  /// The globals of other units whose initialisers run code of the project's.
  std::vector<VariableRef> constructedGlobals();
  /// The one entry that stands for a global or a member in all units.
  VariableRef resolve(VariableRef Declared);

private:
  template <typename Entry> ir::Ref<Entry> fetch(const llvm::Twine &Question) {
    return entryAt<Entry>(Project.ask(Question));
  }
  template <typename Entry> ir::Ref<Entry> entryAt(llvm::StringRef Answer);

  ir::Module &Form;
  Inquiry &Project;
  const bool IsProgram;
  llvm::StringMap<FunctionRef> Functions;
  llvm::StringMap<VariableRef> Variables;
  llvm::DenseMap<VariableRef, VariableRef> Members;
  llvm::StringMap<ir::StoredModule *> Modules; ///< By digest; null if it cannot be read.
};

/// Stores a module, and adds to \p Learned the facts that lead other units to its definitions.
/// Gives nothing if it has none.
StoredUnit exportModule(const ir::Module &Form, Linking Extent, Facts &Learned);

} // namespace mpilint
