//===- Advisor.h - Wording and fixes in Java ------------------------------===//
#pragma once

#include "checks/frontend/java/Unit.h"
#include "checks/rules/support/Advisor.h"

namespace mpilint::java {

class JavaAdvisor : public Advisor {
public:
  explicit JavaAdvisor(const Unit &Parsed) : Parsed(Parsed) {}

  const Vocabulary &words() override;
  bool restartsMpi() override { return true; }
  bool collectsGarbage() override { return true; }
  Fix useConstant(NodeRef Written, Constant Name) override;
  Fix wrapInArray(NodeRef Call, const Transfer &Side, NodeRef Scalar) override;

private:
  const Unit &Parsed;
};

} // namespace mpilint::java
