//===- HiddenCode.h - Could another value of a macro bring in other code? -===//
// Nearly every project tests NDEBUG, but most only to switch off a check:
//   #ifdef NDEBUG
//   #define CHECK(x) ((void)0)
// That is told from the text, which spares a parse. In doubt, the answer is yes.
// Macros that such an #if defines are followed to the #ifs that test them.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/worker/Conditionals.h"

namespace mpilint {

bool mayHideCode(const Conditionals &Record, llvm::StringRef Macro);

} // namespace mpilint
