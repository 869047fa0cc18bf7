//===- Stored.h - A module as bytes, for other units to link --------------===//
// It holds what the unit exports, and all that leads on from there. Any entry
// can be read by itself, so a unit pays only for the functions that it enters.
// Of most nodes' Syntax only the quotation is to be had, from the source.
// Only the build that wrote the bytes can read them.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Module.h"
#include <memory>

namespace mpilint::ir {

struct Exported {
  struct Symbol {
    std::string Name;
    unsigned Entry = 0;
  };
  std::string Bytes;
  std::vector<Symbol> Functions, Variables; ///< Those that the unit defines for others.
  std::vector<unsigned> Constructed; ///< The globals whose initialisers call the project's code.
};

/// Whether other units have nothing but a declaration of this definition.
inline bool isExported(FunctionRef Definition) {
  return Definition->IsExternal && !Definition->IsMain && !Definition->IsInline &&
         !Definition->IsInstance;
}

/// Unlike its link name, this tells a const method from its twin.
inline std::string symbolOf(FunctionRef Function) {
  if (Function->IsMain)
    return "main";
  return Function->LongNames->Link + (Function->IsConst ? " const" : "");
}

/// A definition that \p Keeps refuses becomes a declaration.
Exported store(const Module &Form, llvm::function_ref<bool(FunctionRef)> Keeps);

/// Adds the entries of a stored module to another module, as they are read.
class StoredModule : public FrontEnd {
public:
  /// Null unless this build has written \p Bytes, which have to outlive every reading of \p Into.
  static std::unique_ptr<StoredModule> open(llvm::StringRef Bytes, Module &Into);

  template <typename Entry> Ref<Entry> entry(unsigned Number) {
    return Into.import<Entry>(*this, originOf(Number));
  }

#define MPILINT_DECLARE(Entry) void describe(const void *Origin, Entry &Described) override;
  MPILINT_IR_ENTRIES(MPILINT_DECLARE)
#undef MPILINT_DECLARE
  Position locate(Location Loc) override { return Into.locate(Loc); }
  std::string pathOf(llvm::StringRef File) override { return File.str(); }
  std::string quote(Span Imported) override { return Into.quote(Imported); }

private:
  class Reader;
  explicit StoredModule(Module &Into) : Into(Into) {}
  const void *originOf(unsigned Number) const;
  template <typename Entry> void read(const void *Origin, Entry &Described);

  Module &Into;
  std::vector<llvm::StringRef> Files;
  llvm::StringRef Offsets, Entries;
  llvm::SpecificBumpPtrAllocator<Span> Unquoted; ///< The origins of the Syntax that was not stored.
};

} // namespace mpilint::ir
