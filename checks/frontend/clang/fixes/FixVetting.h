//===- FixVetting.h - Edits that would reach further than their fault -----===//
// A check sees one instance of a template, one expansion of a macro and one
// configuration, but an edit changes them all. Such edits are withdrawn here, for
// every check alike.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/clang/Definitions.h"
#include "checks/rules/support/Findings.h"

namespace mpilint {

void vetFixes(Program &Unit, const Definitions &Defined, llvm::MutableArrayRef<Report> Standing);

} // namespace mpilint
