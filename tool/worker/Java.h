//===- Java.h - Reading Java in a worker ----------------------------------===//
#pragma once

#include "tool/store/Inputs.h"
#include "tool/worker/Worker.h"

namespace mpilint {

inline constexpr llvm::StringLiteral BuiltWithoutJava = "Java, in a build without its grammar";

bool readsJava();

[[noreturn]] void parseJava(Worker &Self, const store::Overlay &Edited);

} // namespace mpilint
