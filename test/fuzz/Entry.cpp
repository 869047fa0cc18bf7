//===- Entry.cpp - Where libFuzzer enters a target ------------------------===//

#include "test/fuzz/Fuzzer.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Bytes, size_t Size) {
  mpilint::fuzz({Bytes, Size});
  return 0;
}
