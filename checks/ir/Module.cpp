#include "checks/ir/Module.h"

namespace mpilint::ir {

#define MPILINT_DEFINE(Entry)                                                                      \
  void describe(FrontEnd &From, const void *Origin, Entry &Into) { From.describe(Origin, Into); }
MPILINT_IR_ENTRIES(MPILINT_DEFINE)
#undef MPILINT_DEFINE

int64_t Target::sizeOf(Constant Datatype) const {
  switch (int8_t Bytes = infoOf(Datatype).Bytes) {
  case ConstantInfo::Long:
    return LongBytes;
  case ConstantInfo::LongDouble:
    return LongDoubleBytes;
  case ConstantInfo::WChar:
    return WideCharBytes;
  default:
    return Bytes;
  }
}

Location Module::addLocation(Position Where) {
  assert(!Source && "a front end numbers its own locations");
  Where.File = FileNames.save(Where.File);
  Positions.push_back(Where);
  return {static_cast<uint32_t>(Positions.size())};
}

Position Module::locate(Location Loc) const {
  if (!Loc.isValid())
    return {};
  return Source ? Source->locate(Loc) : Positions[Loc.Number - 1];
}

} // namespace mpilint::ir
