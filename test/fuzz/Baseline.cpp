//===- Baseline.cpp - Fuzzes the reader of baselines ----------------------===//

#include "tool/report/Baseline.h"
#include "test/fuzz/Fuzzer.h"

void mpilint::fuzz(llvm::StringRef Input) {
  if (const auto Read = llvm::expectedToOptional(report::Baseline::read(InputFile(Input).path())))
    std::ignore = Read->unusedIn({});
}
