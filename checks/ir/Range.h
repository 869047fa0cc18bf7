//===- Range.h - The integers between two bounds --------------------------===//
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace mpilint {

/// The extreme values of int64_t stand for "no bound".
struct Range {
  static constexpr int64_t Min = std::numeric_limits<int64_t>::min();
  static constexpr int64_t Max = std::numeric_limits<int64_t>::max();
  int64_t Low = Min, High = Max;

  static Range ofWidth(unsigned Bytes, bool Signed);
  bool empty() const { return Low > High; }
  bool contains(int64_t Value) const { return Low <= Value && Value <= High; }
  bool contains(Range Inner) const { return Low <= Inner.Low && Inner.High <= High; }
  Range meet(Range Other) const { return {std::max(Low, Other.Low), std::min(High, Other.High)}; }
  Range hull(Range Other) const { return {std::min(Low, Other.Low), std::max(High, Other.High)}; }
  Range operator+(Range Other) const;
  Range operator*(Range Other) const;
  bool operator==(const Range &Other) const { return Low == Other.Low && High == Other.High; }
};

inline bool isUnbounded(int64_t End) { return End == Range::Min || End == Range::Max; }

/// A length that stands for "to the end of the object".
inline constexpr int64_t ToTheEnd = Range::Max / 4;

} // namespace mpilint
