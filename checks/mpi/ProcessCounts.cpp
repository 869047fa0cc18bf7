#include "checks/mpi/ProcessCounts.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace mpilint {

std::optional<ProcessCounts> ProcessCounts::parse(llvm::StringRef Spec) {
  ProcessCounts Counts;
  Counts.Spans.clear();
  for (llvm::StringRef Part : llvm::split(Spec, ',')) {
    auto [From, To] = Part.trim().split('-');
    int64_t Low = 0;
    if (From.getAsInteger(10, Low))
      return std::nullopt;
    int64_t High = Part.contains('-') ? Limit : Low;
    if ((!To.empty() && To.getAsInteger(10, High)) || Low < 1 || High < Low || High > Limit)
      return std::nullopt;
    Counts.Spans.emplace_back(Low, High);
  }
  if (Counts.Spans.empty())
    return std::nullopt;
  llvm::sort(Counts.Spans);
  // Neighbours become one, so that a long list is quick to search.
  size_t Last = 0;
  for (auto [Low, High] : Counts.Spans)
    if (Low <= Counts.Spans[Last].second + 1)
      Counts.Spans[Last].second = std::max(Counts.Spans[Last].second, High);
    else
      Counts.Spans[++Last] = {Low, High};
  Counts.Spans.truncate(Last + 1);
  return Counts;
}

std::optional<int64_t> ProcessCounts::firstFrom(int64_t Count) const {
  for (auto [Low, High] : Spans)
    if (Count <= High)
      return std::max(Low, Count);
  return std::nullopt;
}

int64_t ProcessCounts::largest() const {
  return *llvm::max_element(llvm::make_second_range(Spans));
}

} // namespace mpilint
