//===- GapWording.h - A gap in the words that all front ends use ----------===//
#pragma once

#include "checks/ir/Gap.h"
#include "llvm/ADT/Twine.h"

namespace mpilint::report {

inline llvm::StringRef stageOf(const GapInfo &Info) {
  return Info.During == GapInfo::Replay ? "replay" : "evaluation";
}

inline std::string describeGap(llvm::StringRef Function, const GapInfo &Info) {
  const llvm::StringRef Loss = Info.During == GapInfo::Replay
                                   ? "was not fully checked between ranks"
                                   : "was analysed only in part";
  const std::string Subject = Function.empty() ? "the code" : "'" + Function.str() + "'";
  return (Subject + " " + Loss + ": " + Info.Reason).str();
}

} // namespace mpilint::report
