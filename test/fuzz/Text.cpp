//===- Text.cpp - Fuzzes the text of the instruction form -----------------===//

#include "checks/ir/text/Text.h"
#include "test/fuzz/Fuzzer.h"

void mpilint::fuzz(llvm::StringRef Input) {
  if (const auto Form = llvm::expectedToOptional(ir::parse(Input)))
    llvm::consumeError(ir::printChecked(**Form).takeError());
}
