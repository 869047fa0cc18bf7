//===- StackSize.h - How much stack does an analysis get? -----------------===//
#pragma once

namespace mpilint {

/// Linux keeps at least 128 MiB free below the main stack, whatever the limit was at the start.
inline constexpr unsigned StackBytes = 120 << 20;

} // namespace mpilint
