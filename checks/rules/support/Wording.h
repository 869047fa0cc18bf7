//===- Wording.h - The small phrases that messages are made of ------------===//
#pragma once

#include "checks/flow/domain/MpiCall.h"
#include "checks/flow/domain/Witness.h"
#include "llvm/Support/FormatVariadic.h"

namespace mpilint {

template <typename... Parts> std::string say(const char *Format, Parts &&...Items) {
  return llvm::formatv(Format, std::forward<Parts>(Items)...).str();
}

/// "1 element", "2 elements"
std::string counted(int64_t Count, llvm::StringRef Noun);
/// " with 3 or more processes"; empty if the count plays no part.
std::string atCount(const Witness &Example);
/// With the last count too, for a sentence that holds no value of the example.
std::string atCounts(const Witness &Example);

/// "'MPI_Send'"
inline std::string quoted(const MpiCall &Call) { return "'" + Call.Proc->Name + "'"; }
inline std::string quoted(Constant Name) { return ("'" + infoOf(Name).Name + "'").str(); }
/// An expression as it is written; "the argument" for null.
std::string quoted(NodeRef Expression);
inline std::string quoted(TypeRef Type) { return Type->Name->Quoted; }

/// "MPI_Offset", for that or another of MPI's 64-bit integers; else empty.
llvm::StringRef wideTypeName(ir::Type::Alias Called);

} // namespace mpilint
