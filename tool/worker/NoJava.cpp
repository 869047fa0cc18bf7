//===- NoJava.cpp - In place of Java.cpp, in a build without the grammar --===//

#include "tool/worker/Java.h"

namespace mpilint {

bool readsJava() { return false; }
void parseJava(Worker &, const store::Overlay &) {
  llvm_unreachable("the driver skips such units");
}

} // namespace mpilint
