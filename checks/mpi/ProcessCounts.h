//===- ProcessCounts.h - Which process counts must a program be right for? ===//
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace mpilint {

class ProcessCounts {
public:
  static constexpr int64_t Limit = int64_t{1} << 24;

  /// Reads "4", "2-64", "2-" or a list of these; nothing if malformed or outside 1 to Limit.
  static std::optional<ProcessCounts> parse(llvm::StringRef Spec);

  bool contains(int64_t Count) const { return firstFrom(Count) == Count; }
  /// The smallest count that is not below \p Count.
  std::optional<int64_t> firstFrom(int64_t Count) const;
  int64_t smallest() const { return Spans.front().first; }
  int64_t largest() const;
  /// The first and last count of each range, in order.
  llvm::ArrayRef<std::pair<int64_t, int64_t>> spans() const { return Spans; }

private:
  llvm::SmallVector<std::pair<int64_t, int64_t>, 2> Spans{{1, Limit}};
};

} // namespace mpilint
