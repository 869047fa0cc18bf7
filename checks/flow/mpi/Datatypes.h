//===- Datatypes.h - Building and querying derived datatypes --------------===//
#pragma once

#include "checks/flow/Component.h"
#include <deque>

namespace mpilint {

class DatatypeModel : Component {
public:
  using Component::Component;

  const TypeMap *typeMap(const State &S, const Value &Datatype);
  void performOnDatatypes(State &S, const MpiCall &Call, HandleState *Made);

private:
  std::optional<TypeMap> buildType(const State &S, const MpiCall &Call);
  std::optional<TypeMap> buildSubarray(const State &S, const MpiCall &Call);

  std::deque<TypeMap> TypeMaps;
  std::map<Constant, std::optional<TypeMap>> PredefinedTypes;
};

} // namespace mpilint
