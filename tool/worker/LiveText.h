//===- LiveText.h - Which text of the project gives code that acts? -------===//
// A release build defines its assertion macros away, in many spellings:
//   #define CHECK(x) ((void)sizeof(x))     #define CHECK(x) do {} while (0)
// Such text is not live, and nor is a macro that is never used.
//===----------------------------------------------------------------------===//
#pragma once

#include "clang/AST/ASTContext.h"
#include <map>
#include <set>

namespace mpilint {

class LiveText {
public:
  explicit LiveText(clang::ASTContext &Context);

  /// \p Path has its links resolved; the others are offsets.
  bool isAnyBetween(const std::string &Path, unsigned Begin, unsigned End) const;

private:
  std::map<std::string, std::set<unsigned>> ByPath;
};

} // namespace mpilint
