//===- Module.h - One unit, in the form that all languages share ----------===//
// A module owns its entries, and is all that the analysis knows of a program.
// It is filled by a front end as it is read, or at once from the text form.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Code.h"
#include "checks/ir/FrontEnd.h"
#include "checks/ir/Syntax.h"
#include "checks/ir/Usage.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/StringSaver.h"
#include <array>
#include <map>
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
  /// An MPI call in a template as it is written.
  struct GenericCall {
    Location Loc;
    FunctionRef In;
  };

  /// \p Source has to outlive every reading of the module.
  explicit Module(FrontEnd *Source = nullptr) : Source(Source) {}

  /// The entry that the front end knows as \p Origin, to be described later. Null for null.
  template <typename Entry> Ref<Entry> refer(const void *Origin) {
    if (!Origin)
      return nullptr;
    assert(Source && "only a front end can describe an entry");
    Slot<Entry> *&Known = table<Entry>().ByOrigin[Origin];
    if (!Known)
      Known = new (table<Entry>().Slots.Allocate()) Slot<Entry>{Source, Origin, {}};
    return Ref<Entry>(Known);
  }
  template <typename Entry> Ref<Entry> add(Entry Described) {
    return Ref<Entry>(new (table<Entry>().Slots.Allocate())
                          Slot<Entry>{nullptr, nullptr, std::move(Described)});
  }

  /// For a module with no front end.
  Location addLocation(Position Where);
  /// Empty for nowhere.
  Position locate(Location Loc) const;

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

  FrontEnd *Source;
#define MPILINT_TABLE(Entry) , Table<Entry>
  std::tuple<std::nullptr_t MPILINT_IR_ENTRIES(MPILINT_TABLE)> Tables;
#undef MPILINT_TABLE
  std::vector<Position> Positions;
  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver FileNames{Arena};
};

} // namespace mpilint::ir
