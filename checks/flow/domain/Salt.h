//===- Salt.h - What keeps apart keys that are made of the same parts -----===//
#pragma once

#include <cstdint>

namespace mpilint {

/// One for each role that a derived symbol can have.
enum class Salt : uint8_t {
  Declaration = 1,
  Argument,
  Receiver,
  EarlierGuard,
  AddressOf,
  Nullable,
  HandleValue,
  Untouched,
  Overwritten,
  FirstByte,
  Length,
  Row,
  OnlySelf,
  UnknownSize,
};

} // namespace mpilint
