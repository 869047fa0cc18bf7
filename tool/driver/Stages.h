//===- Stages.h - Which units should be analysed first? -------------------===//
// A unit is analysed again whenever it learns something new from the others, so
// those that others rely on go first. The guess is made from the text alone. It
// is the same in every run, and a wrong one only costs time.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/StringRef.h"

namespace mpilint {

enum class Stage : uint8_t {
  Basis,    ///< Defines an allocator, or is dense in aborts.
  Provider, ///< Dense in wrappers or allocations.
  Library,
  LikelyProgram, ///< Its main is under an #if, as that of a library's self-test is.
  Program,       ///< Has a main, so other units seldom call it.
};

Stage stageOf(llvm::StringRef Source);
Stage stageOfFortran(llvm::StringRef Source);

} // namespace mpilint
