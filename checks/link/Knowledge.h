//===- Knowledge.h - What do the other units of the project say? ----------===//
// Analysing a unit yields facts about what it defines ("this function wraps
// MPI_Send") and asks questions about what it only declares. A unit's findings
// stand for as long as every question that it asked gets the same answer.
// Facts, questions and answers are text, so that front ends can store and
// compare them without understanding them.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <map>
#include <string>

namespace mpilint {

using Facts = std::map<std::string, std::string>;

class Knowledge {
public:
  /// The order of additions does not matter; facts that conflict cancel each other.
  void add(const Facts &Learned);

  /// Adds what a user declares about functions without source; this outranks learned facts.
  /// Each argument is a list separated by semicolons:
  ///   Wrappers        "share=MPI_Bcast(1,2,MPI_INT,0,3)" or "my_send=MPI_Send"
  ///   Allocators      "xmalloc(1);xcalloc(1*2)"
  ///   AbortFunctions  "die;util::fatal"
  llvm::Error declare(llvm::StringRef Wrappers, llvm::StringRef Allocators,
                      llvm::StringRef AbortFunctions);

  /// Empty when nothing is known. Safe to call from several threads.
  std::string answer(llvm::StringRef Question) const;

private:
  llvm::StringMap<std::string> Known;
};

} // namespace mpilint
