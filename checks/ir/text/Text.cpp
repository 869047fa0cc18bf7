#include "checks/ir/text/Text.h"
#include "checks/ir/Verify.h"

using namespace llvm;

namespace mpilint::ir {

static Error compare(StringRef Printed, StringRef Reprinted) {
  for (unsigned Line = 1; !Printed.empty() || !Reprinted.empty(); ++Line) {
    StringRef Before, After;
    std::tie(Before, Printed) = Printed.split('\n');
    std::tie(After, Reprinted) = Reprinted.split('\n');
    if (Before != After)
      return createStringError("line " + Twine(Line) + ": '" + Before + "' becomes '" + After +
                               "'");
  }
  return Error::success();
}

static Error checkRoundTrip(StringRef Printed) {
  Expected<std::unique_ptr<Module>> Copy = parse(Printed);
  return Copy ? compare(Printed, print(**Copy)) : Copy.takeError();
}

Expected<std::string> printChecked(const Module &Form) {
  if (Error Invalid = verify(Form))
    return createStringError("its module is not valid: " + toString(std::move(Invalid)));
  std::string Printed = print(Form);
  if (Error Changed = checkRoundTrip(Printed))
    return createStringError("its module does not read back: " + toString(std::move(Changed)));
  return Printed;
}

} // namespace mpilint::ir
