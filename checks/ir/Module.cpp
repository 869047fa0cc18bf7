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

Location Module::importLocation(Position Where) {
  auto [Known, IsNew] =
      ImportedLocations.try_emplace({Where.File.data(), Where.Line, Where.Column},
                                    Location{Location::FirstImported + ImportedPositions.size()});
  if (IsNew)
    ImportedPositions.push_back(Where);
  return Known->second;
}

Position Module::locate(Location Loc) const {
  if (!Loc.isValid())
    return {};
  if (Loc.isImported())
    return ImportedPositions[Loc.Number - Location::FirstImported];
  return Source ? Source->locate(Loc) : Positions[Loc.Number - 1];
}

} // namespace mpilint::ir
