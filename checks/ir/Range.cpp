#include "checks/ir/Range.h"
#include "checks/ir/Checked.h"

namespace mpilint {

Range Range::ofWidth(unsigned Bytes, bool Signed) {
  if (Bytes == 0 || Bytes >= 8)
    return {Signed ? Min : 0, Max};
  int64_t Half = int64_t{1} << (8 * Bytes - 1);
  return Signed ? Range{-Half, Half - 1} : Range{0, 2 * Half - 1};
}

Range Range::operator+(Range Other) const {
  auto Add = [](int64_t A, int64_t B, int64_t Unbounded) {
    return A == Unbounded || B == Unbounded ? Unbounded
                                            : checkedAdd(A, B).value_or(A < 0 ? Min : Max);
  };
  return {Add(Low, Other.Low, Min), Add(High, Other.High, Max)};
}

Range Range::operator*(Range Other) const {
  auto Times = [](int64_t A, int64_t B) {
    int64_t Extreme = (A < 0) != (B < 0) ? Min : Max;
    if (A == 0 || B == 0)
      return int64_t{0};
    return isUnbounded(A) || isUnbounded(B) ? Extreme : checkedMul(A, B).value_or(Extreme);
  };
  auto [Least, Most] = std::minmax({Times(Low, Other.Low), Times(Low, Other.High),
                                    Times(High, Other.Low), Times(High, Other.High)});
  return {Least, Most};
}

} // namespace mpilint
