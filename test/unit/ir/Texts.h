// Shorthands for tests that are written in the text form.
#pragma once

#include "checks/ir/Verify.h"
#include "checks/ir/text/Text.h"
#include <gmock/gmock.h>

namespace mpilint::ir {

/// An empty module, and a failure of the test, if the text does not parse.
inline std::unique_ptr<Module> parsed(llvm::StringRef Text) {
  llvm::Expected<std::unique_ptr<Module>> Form = parse(Text);
  if (Form)
    return std::move(*Form);
  ADD_FAILURE() << llvm::toString(Form.takeError());
  return std::make_unique<Module>();
}

/// A function whose first line of \p Code is line 3.
inline std::string functionWith(const std::string &Code) {
  return "function @f\ncode\n" + Code + "\nend\n";
}

} // namespace mpilint::ir
