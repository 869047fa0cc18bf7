#include "checks/flow/domain/KnownReals.h"
#include <cmath>

namespace mpilint {

static constexpr unsigned LongestChain = 3;

std::optional<KnownReals::Entry> KnownReals::find(const Value &Real) const {
  if (const std::optional<int64_t> Whole = Real.constant())
    return Entry{static_cast<double>(*Whole), 0};
  const auto Found = Real.isNumber() ? Known.find(Real.Amount.key()) : Known.end();
  return Found == Known.end() ? std::nullopt : std::optional(Found->second);
}

std::optional<double> KnownReals::valueOf(const Value &Real) const {
  const std::optional<Entry> Found = find(Real);
  return Found && Found->Steps ? std::optional(Found->Amount) : std::nullopt;
}

std::optional<double>
KnownReals::compute(const Value &Left, const Value &Right,
                    llvm::function_ref<double(double, double)> Compute) const {
  const std::optional<Entry> A = find(Left), B = A ? find(Right) : std::nullopt;
  if (!B || (!A->Steps && !B->Steps))
    return std::nullopt;
  constexpr double LargestExact = 1e15;
  const double Result = Compute(A->Amount, B->Amount);
  return std::abs(Result) < LargestExact ? std::optional(Result) : std::nullopt;
}

void KnownReals::note(Term Name, double Amount, const Value &Left, const Value &Right) {
  if (const unsigned Steps = *std::max(find(Left)->Steps, find(Right)->Steps) + 1;
      Steps <= LongestChain)
    Known[Name.key()] = {Amount, Steps};
}

} // namespace mpilint
