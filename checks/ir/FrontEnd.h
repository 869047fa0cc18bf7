//===- FrontEnd.h - What a language has to supply -------------------------===//
// A front end fills a module's own lists, and then describes each entry that it
// has referred to when that is first read. It must not read entries itself while
// it describes one, and what it says depends on its unit alone.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Location.h"
#include "checks/ir/Ref.h"

namespace mpilint::ir {

class FrontEnd {
public:
  virtual ~FrontEnd() = default;

  /// \p Origin is what the front end gave to Module::refer.
#define MPILINT_DECLARE(Entry) virtual void describe(const void *Origin, Entry &Into) = 0;
  MPILINT_IR_ENTRIES(MPILINT_DECLARE)
#undef MPILINT_DECLARE

  virtual Position locate(Location Loc) = 0;
  virtual std::string pathOf(llvm::StringRef File) = 0;
  /// Like Syntax::Quoted, for a piece of another unit's source.
  virtual std::string quote(Span Imported) = 0;
};

} // namespace mpilint::ir
