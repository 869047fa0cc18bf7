#include "tool/report/Links.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint::report {

std::string percentEncoded(StringRef Path) {
  std::string Encoded;
  for (char C : Path)
    Encoded += isAlnum(C) || StringRef("/-._~").contains(C) ? std::string(1, C)
                                                            : "%" + toHex(StringRef(&C, 1));
  return Encoded;
}

std::string fileUri(StringRef AbsolutePath) { return "file://" + percentEncoded(AbsolutePath); }

std::optional<std::string> linkToHelp(StringRef Check) {
  Check.consume_front("mpilint-");
  const std::string Page = StringSwitch<std::string>(Check)
                               .Case("budget", "output")
                               .Case("config", "configuration")
                               .Default(("checks/" + Check).str());
  const std::string Program = sys::fs::getMainExecutable("", nullptr);
  SmallString<256> Path;
  if (sys::fs::real_path(sys::path::parent_path(Program) + "/" MPILINT_MANUAL_FROM_PROGRAM "/" +
                             Page + ".md",
                         Path))
    return std::nullopt;
  return fileUri(Path);
}

} // namespace mpilint::report
