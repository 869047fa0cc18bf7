//===- Patterns.h - The shapes of counts and buffers, as matchers ---------===//
#pragma once

#include "clang/ASTMatchers/ASTMatchers.h"

namespace mpilint::patterns {

using namespace clang::ast_matchers;

/// An expression that is, or has a part that is, \p Part.
inline auto containing(const StatementMatcher &Part) {
  return expr(anyOf(Part, hasDescendant(Part)));
}

inline auto anySize() { return sizeOfExpr(anything()); }
inline auto sizeOfClass() { return sizeOfExpr(hasArgumentOfType(hasCanonicalType(recordType()))); }

/// `sizeof a`
inline auto wholeSize() { return expr(ignoringParenCasts(anySize())); }
/// `n * sizeof(T)`, with `n` bound as "elements".
inline auto timesSize() {
  return expr(ignoringParenCasts(binaryOperator(
      hasOperatorName("*"), hasOperands(ignoringParenCasts(anySize()), expr().bind("elements")))));
}
inline auto product() { return expr(ignoringParenCasts(binaryOperator(hasOperatorName("*")))); }
/// `2 * n`, `n / 8`, `n << 1`
inline auto scaledByLiteral() {
  return binaryOperator(hasAnyOperatorName("*", "/", "<<", ">>"),
                        hasEitherOperand(ignoringParenCasts(integerLiteral())));
}

inline auto literalCount() { return expr(ignoringParenCasts(integerLiteral())); }
/// `v.size()`, or a call of any other method, with `v` bound as "object".
inline auto lengthOfObject() {
  return expr(ignoringParenCasts(cxxMemberCallExpr(on(expr().bind("object")))));
}

/// `*p`, with `p` bound as "pointer".
inline auto dereference() {
  return unaryOperator(hasOperatorName("*"), hasUnaryOperand(expr().bind("pointer")));
}
/// `v.reserve(n)`, or a call of any other method, with `v.reserve` bound as "method".
inline auto methodCall() { return cxxMemberCallExpr(callee(memberExpr().bind("method"))); }

} // namespace mpilint::patterns
