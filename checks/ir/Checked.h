//===- Checked.h - Arithmetic that gives nothing on overflow --------------===//
// LLVM's functions of these names go through APInt, which is far slower.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/Support/MathExtras.h"
#include <optional>

namespace mpilint {

inline std::optional<int64_t> checkedAdd(int64_t A, int64_t B) {
  int64_t Sum = 0;
  return llvm::AddOverflow(A, B, Sum) ? std::nullopt : std::optional(Sum);
}

inline std::optional<int64_t> checkedMul(int64_t A, int64_t B) {
  int64_t Product = 0;
  return llvm::MulOverflow(A, B, Product) ? std::nullopt : std::optional(Product);
}

inline std::optional<int64_t> checkedMulAdd(int64_t A, int64_t B, int64_t Addend) {
  const std::optional<int64_t> Product = checkedMul(A, B);
  return Product ? checkedAdd(*Product, Addend) : std::nullopt;
}

} // namespace mpilint
