//===- Advisor.h - Wording and fixes in Fortran ---------------------------===//
#pragma once

#include "checks/frontend/fortran/Edits.h"
#include "checks/frontend/fortran/Unit.h"
#include "checks/rules/support/Advisor.h"

namespace mpilint::fortran {

class FortranAdvisor : public Advisor {
public:
  FortranAdvisor(Unit &Parsed, const Source &Main) : Parsed(Parsed), Text(Parsed.Places, Main) {}

  void checkSyntax(mpilint::Program &Linked, const Settings &Options, Findings &Found) override;
  const Vocabulary &words() override;
  llvm::StringRef nameOf(ir::Type::Alias Wide) override;
  bool mayBeSwitched(Span Range) override;
  bool isScaled(NodeRef Count) override;
  Fix useConstant(NodeRef Written, Constant Name) override;
  Fix useVariable(NodeRef Written, VariableRef Instead) override;
  Fix passInPlace(NodeRef Buffer, llvm::ArrayRef<std::pair<NodeRef, NodeRef>> Alike) override;
  Fix widenOffset(NodeRef Arithmetic, NodeRef Argument, ir::Type::Alias To) override;
  Fix commitDatatype(FunctionRef In, NodeRef Maker, NodeRef Address) override;

private:
  /// Empty for a node of another unit.
  llvm::StringRef textOf(NodeRef Written) const;

  Unit &Parsed;
  const Editor Text;
};

} // namespace mpilint::fortran
