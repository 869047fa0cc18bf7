//===- Serialize.h - A Report on its way through a pipe or the cache ------===//
// Every byte survives, UTF-8 or not. The layout is private to one build of
// mpilint; users get --format=json. A repeated audit does little else than read
// these, so they are binary, and hold each string once.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/report/Report.h"
#include <optional>

namespace mpilint::report {

std::string serialize(const Report &From);
/// Nothing if the bytes are damaged.
std::optional<Report> deserialize(llvm::StringRef Bytes);

} // namespace mpilint::report
