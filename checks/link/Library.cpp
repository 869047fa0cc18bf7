#include "checks/link/Library.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <cmath>

namespace mpilint {

static llvm::StringMap<LibraryFunction> readTable() {
  llvm::StringMap<LibraryFunction> Table;
  auto Model = [&](llvm::StringRef Names, LibraryModelKind Is, unsigned Arguments,
                   double (*Computes)(double, double)) {
    for (llvm::StringRef Each : llvm::split(Names, ' '))
      Table[Each] = {Is == LibraryModelKind::GpuAllocate ? LibraryKind::Allocates
                                                         : Table[Each].Kind,
                     Is, Arguments, Computes};
  };
#define KIND(Is, Names)                                                                            \
  for (llvm::StringRef Each : llvm::split(Names, ' '))                                             \
    Table[Each].Kind = LibraryKind::Is;
#define MODEL(Is, Arguments, Names) Model(Names, LibraryModelKind::Is, Arguments, nullptr);
#define COMPUTES(Arguments, Result, Names)                                                         \
  Model(Names, LibraryModelKind::Compute, Arguments, [](double X, double Y) { return Result; });
#define READS(Names)                                                                               \
  for (llvm::StringRef Each : llvm::split(Names, ' '))                                             \
    Table[Each].ReadsInput = true;
#include "checks/link/Library.def"
  return Table;
}

const LibraryFunction &libraryFunction(llvm::StringRef Name) {
  static const llvm::StringMap<LibraryFunction> Table = readTable();
  static const LibraryFunction Unlisted;
  Name.consume_front("__builtin_");
  if (Name.consume_back("_chk"))
    Name.consume_front("__");
  auto Row = Table.find(Name);
  return Row == Table.end() ? Unlisted : Row->second;
}

LibraryKind libraryKindOf(FunctionRef Function) {
  return Function && Function->IsLibrary ? libraryKindOf(Function->Name) : LibraryKind::Unlisted;
}

} // namespace mpilint
