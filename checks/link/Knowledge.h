//===- Knowledge.h - What do the other units of the project say? ----------===//
// Analysing a unit yields facts about what it defines ("this function wraps
// MPI_Send") and asks questions about what it only declares. A unit's findings
// stand for as long as every question that it asked gets the same answer.
// Facts, questions and answers are text, so that front ends can store and
// compare them without understanding them.
//===----------------------------------------------------------------------===//
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <functional>
#include <map>
#include <string>

namespace mpilint {

using Facts = std::map<std::string, std::string>;

/// A unit's module as bytes. The facts about its definitions name it by the digest.
struct StoredUnit {
  std::string Digest, Bytes;
};

/// How much of a unit's code is stored for the project's other units.
enum class Linking : uint8_t {
  None,
  ShortFunctions,
  All,
  Library, ///< All, in a project with no main.
};

class Knowledge {
public:
  /// Gives the bytes of a stored module, which have to last as long as this object, or nothing.
  std::function<llvm::StringRef(llvm::StringRef Digest)> LoadModule;
  /// Gives what each unit has said under a key, for facts that are too many to add beforehand.
  std::function<llvm::SmallVector<llvm::StringRef>(llvm::StringRef Key)> LoadFacts;
  /// Every unit of the project has added its facts, so what none has told of is not so.
  bool IsWhole = false;

  /// The order of additions does not matter; facts that conflict cancel each other. Those under a
  /// ListKey add up.
  void add(const Facts &Learned);

  /// Says that the units of a project with no main enter each other's functions.
  void linkLibrary();

  /// Adds what a user declares about functions without source; this outranks learned facts.
  /// Each argument is a list separated by semicolons:
  ///   Wrappers        "share=MPI_Bcast(1,2,MPI_INT,0,3)" or "my_send=MPI_Send"
  ///   Allocators      "xmalloc(1);xcalloc(1*2)"
  ///   AbortFunctions  "die;util::fatal"
  llvm::Error declare(llvm::StringRef Wrappers, llvm::StringRef Allocators,
                      llvm::StringRef AbortFunctions);

  /// Empty when nothing is known.
  std::string answer(llvm::StringRef Question) const;

  /// Whether the user has described the function with this link name.
  bool isDeclared(llvm::StringRef Function) const;

private:
  void add(llvm::StringRef Key, llvm::StringRef Text) const;
  const std::string *find(llvm::StringRef Key) const;
  std::string traitsReachedFrom(llvm::StringRef Function) const;

  mutable llvm::StringMap<std::string> Known; ///< Also keeps what LoadFacts has given.
};

/// Asks on behalf of one unit, and remembers each question with its answer.
class Inquiry {
public:
  /// With no \p Project, nothing is known.
  explicit Inquiry(const Knowledge *Project) : Project(Project) {}

  bool hasProject() const { return Project != nullptr; }
  bool hasModules() const { return Project && Project->LoadModule; }
  std::string ask(const llvm::Twine &Question) {
    std::string Text = Question.str();
    return Asked[Text] = askUnrecorded(Text);
  }
  /// For what only the user can declare, and so never changes.
  std::string askUnrecorded(llvm::StringRef Question) const {
    return Project ? Project->answer(Question) : "";
  }
  bool isDeclared(llvm::StringRef Function) const {
    return Project && Project->isDeclared(Function);
  }
  llvm::StringRef module(llvm::StringRef Digest) const { return Project->LoadModule(Digest); }
  const Facts &questions() const { return Asked; }

private:
  const Knowledge *Project;
  Facts Asked;
};

} // namespace mpilint
