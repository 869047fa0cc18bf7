//===- Offsets.h - 32-bit arithmetic on the way to an offset --------------===//
#pragma once

#include "checks/rules/support/Rule.h"

namespace mpilint {

/// The common part of unsigned-offset and offset-overflow.
class OffsetRule : public Rule {
public:
  using Rule::Rule;
  void mpiCall(const Query &Flow, const MpiCall &Call) override;

protected:
  /// Is called for each argument that is a position in a file, a window or a datatype.
  virtual void checkOffset(const Query &Flow, const MpiCall &Call, int Position) = 0;
  /// Reports the first 32-bit product or sum of the given signedness that can leave its range.
  void checkWrapping(const Query &Flow, const MpiCall &Call, int Position, bool Signed);
  /// Converts the first operand of a chain of arithmetic to the offset's own type.
  Fix widen(const MpiCall &Call, int Position, const Hazard &Step) const;
  static ir::Type::Alias typeAt(const MpiCall &Call, int Position);
  llvm::StringRef typeNameAt(const MpiCall &Call, int Position) const {
    return Language.nameOf(typeAt(Call, Position));
  }
};

} // namespace mpilint
