//===- Module.h - One unit, in the form that all languages share ----------===//
// A module owns its entries, and is all that the analysis knows of a program.
// It is filled by a front end as it is read, or at once from the text form.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Code.h"
#include "checks/ir/Effects.h"
#include "checks/ir/FrontEnd.h"
#include "checks/ir/Syntax.h"
#include "checks/ir/Usage.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/StringSaver.h"
#include <array>
#include <map>
#include <memory>
#include <tuple>

namespace mpilint::ir {

/// What depends on the machine and on the MPI library.
struct Target {
  uint8_t PointerBytes = 8, LongBytes = 8, LongDoubleBytes = 16, WideCharBytes = 4;
  std::array<uint8_t, HandleKinds> HandleBytes{4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4};
  /// The size of MPI_Status, and where MPI_SOURCE and MPI_TAG lie in it.
  std::optional<int64_t> StatusBytes, SourceOffset, TagOffset;
  bool HasMpiHeader = false;

  Shape pointer() const { return {Shape::Pointer, PointerBytes}; }
  uint8_t sizeOf(HandleKind Kind) const { return HandleBytes[static_cast<size_t>(Kind)]; }
  /// The size of a basic datatype; for a complex, of one part.
  int64_t sizeOf(Constant Datatype) const;
  /// A private member of MPI_Status, where the evaluator keeps a message's length in bytes.
  int64_t countOffset() const { return SourceOffset == 0 ? 16 : 0; }
};

class Module {
public:
  /// An MPI call in a template as it is written. The template has code if it has no instance.
  struct GenericCall {
    Location Loc;
    FunctionRef In;
  };

  /// \p Source has to outlive every reading of the module.
  explicit Module(FrontEnd *Source = nullptr) : Source(Source) {}

  /// The entry that the front end knows as \p Origin, to be described later. Null for null.
  template <typename Entry> Ref<Entry> refer(const void *Origin) {
    assert(Source && "only a front end can describe an entry");
    return lookUp<Entry>(Source, Origin);
  }
  /// Like refer, for an entry of another unit. The module has to keep \p From.
  template <typename Entry> Ref<Entry> import(FrontEnd &From, const void *Origin) {
    return lookUp<Entry>(&From, Origin);
  }
  template <typename Other> Other &keep(std::unique_ptr<Other> From) {
    return static_cast<Other &>(*Imports.emplace_back(std::move(From)));
  }
  template <typename Entry> Ref<Entry> add(Entry Described) {
    return Ref<Entry>(new (table<Entry>().Slots.Allocate())
                          Slot<Entry>{nullptr, nullptr, std::move(Described)});
  }

  /// For a module with no front end.
  Location addLocation(Position Where);
  /// One place in the other units has one location. Its File has to come from keepFileName.
  Location importLocation(Position Where);
  llvm::StringRef keepFileName(llvm::StringRef Name) { return FileNames.save(Name); }
  /// Empty for nowhere.
  Position locate(Location Loc) const;

  /// See FrontEnd::quote.
  std::string quote(Span Imported) const { return Source ? Source->quote(Imported) : "it"; }

  /// The real path of one of its files, by which other units can find it.
  std::string pathOf(llvm::StringRef File) const {
    return Source ? Source->pathOf(File) : File.str();
  }

  std::string MainFile;
  bool IsWhole = true; ///< No code is missing because of a compile error.
  Target Machine;
  /// The project's functions, with template instances, lambdas and methods of local classes.
  std::vector<FunctionRef> Functions;
  /// For each initialiser of a global or a member that calls MPI, a function that returns it.
  std::vector<FunctionRef> Initializers;
  std::vector<GenericCall> GenericCalls;
  std::vector<VariableRef> Globals; ///< Those that the main file declares at its top level.
  /// The values of MPI's integer constants, as far as the code that is lowered has used them.
  std::map<Constant, int64_t> Numbers;

private:
  template <typename Entry> struct Table {
    llvm::SpecificBumpPtrAllocator<Slot<Entry>> Slots;
    llvm::DenseMap<const void *, Slot<Entry> *> ByOrigin;
  };
  template <typename Entry> Table<Entry> &table() { return std::get<Table<Entry>>(Tables); }

  template <typename Entry> Ref<Entry> lookUp(FrontEnd *From, const void *Origin) {
    if (!Origin)
      return nullptr;
    Slot<Entry> *&Known = table<Entry>().ByOrigin[Origin];
    if (!Known)
      Known = new (table<Entry>().Slots.Allocate()) Slot<Entry>{From, Origin, {}, From != Source};
    return Ref<Entry>(Known);
  }

  FrontEnd *Source;
  std::vector<std::unique_ptr<FrontEnd>> Imports;
#define MPILINT_TABLE(Entry) , Table<Entry>
  std::tuple<std::nullptr_t MPILINT_IR_ENTRIES(MPILINT_TABLE)> Tables;
#undef MPILINT_TABLE
  std::vector<Position> Positions, ImportedPositions;
  llvm::DenseMap<std::tuple<const char *, unsigned, unsigned>, Location> ImportedLocations;
  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver FileNames{Arena};
};

} // namespace mpilint::ir
