//===- Module.cpp - Fuzzes the reader of stored modules -------------------===//
// An input is a module's entry in the cache. Its checksum is passed over, or no
// mutation would reach the reader.
//===----------------------------------------------------------------------===//

#include "checks/ir/Stored.h"
#include "test/fuzz/Fuzzer.h"

void mpilint::fuzz(llvm::StringRef Input) {
  constexpr unsigned EntriesRead = 64;
  ir::Module Form;
  const auto Stored = ir::StoredModule::open(Input.split('\n').second, Form);
  for (unsigned Number = 1; Stored && Number <= EntriesRead; ++Number) {
#define MPILINT_READ(Entry)                                                                        \
  if (const auto Found = Stored->entry<ir::Entry>(Number))                                         \
    std::ignore = *Found;
    MPILINT_IR_ENTRIES(MPILINT_READ)
#undef MPILINT_READ
  }
}
