//===- Advisor.h - Remedies, written in C and C++ -------------------------===//
// The remedies themselves are in fixes/, and the checks of syntax in rules/.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/clang/Unit.h"
#include "checks/frontend/clang/fixes/Source.h"
#include "checks/rules/support/Advisor.h"

namespace mpilint {

class ClangAdvisor : public Advisor {
public:
  explicit ClangAdvisor(ClangUnit &Parsed) : Parsed(Parsed), Text(Parsed.Context) {}

  void checkSyntax(Program &Unit, const Settings &Options, Findings &Found) override;
  void vetFixes(Program &Unit, llvm::MutableArrayRef<Report> Standing) override;

  bool hasProcedure(llvm::StringRef Name) override;
  bool mayBeSwitched(Span Written) override;
  bool isScaled(NodeRef Count) override;
  VariableRef initializedBy(FunctionRef In, NodeRef Value) override;

  Fix useConstant(NodeRef Written, Constant Name) override;
  Fix useVariable(NodeRef Written, VariableRef Instead) override;
  Fix passInPlace(NodeRef Buffer, llvm::ArrayRef<std::pair<NodeRef, NodeRef>> Alike) override;

  std::optional<Fix> takeAddress(NodeRef Scalar, NodeRef Conversion) override;
  std::optional<Proposal> passElements(NodeRef Container, NodeRef Given, NodeRef Argument,
                                       NodeRef Count) override;
  Proposal passPointer(FunctionRef In, NodeRef Address, NodeRef Argument) override;
  Fix passRow(NodeRef Address, NodeRef Argument) override;
  Fix createElements(NodeRef Reservation) override;

  Fix countElements(NodeRef Count, TypeRef Pointee, int64_t ElementBytes) override;
  Fix keepFactor(NodeRef Product, NodeRef Factor) override;
  Fix countShare(NodeRef Count, NodeRef Share) override;
  Fix useLargeForm(NodeRef Call, llvm::StringRef Name, NodeRef Count, NodeRef Narrowing) override;
  Fix useLargeResult(NodeRef Call, llvm::StringRef Name, VariableRef Result) override;

  Fix widen(VariableRef Variable, ir::Type::Alias To) override;
  Fix widenOffset(NodeRef Arithmetic, NodeRef Argument, ir::Type::Alias To) override;
  Fix widenProduct(FunctionRef In, NodeRef Product, bool IsWidened) override;

  Fix commitDatatype(FunctionRef In, NodeRef Maker, NodeRef Address) override;
  Fix resizeBefore(FunctionRef In, NodeRef Call, NodeRef Buffer, NodeRef Count) override;
  Fix joinAsSendrecv(FunctionRef In, NodeRef Send) override;
  std::optional<Insertion> insertGuard(FunctionRef In, NodeRef Before, Refusal Refused,
                                       llvm::function_ref<bool(NodeRef)> Suits) override;

private:
  /// The text of another unit is not at hand, so nothing that involves it can be edited.
  template <typename... Refs> static bool isImported(Refs... Any) {
    return (Any.isImported() || ...);
  }
  ClangUnit &Parsed;
  Source Text;
};

} // namespace mpilint
