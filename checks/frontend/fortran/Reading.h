//===- Reading.h - From a Fortran file to its tree ------------------------===//
// The sources of the modules that a file uses are read along with it, so nothing
// has to be built first. Flang keeps its symbols in one static store, and aborts
// on an internal error: a process reads one file.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/fortran/Tree.h"
#include <functional>
#include <memory>
#include <set>

namespace mpilint::fortran {

/// What a file's name and its compiler flags say about its text.
struct Dialect {
  bool IsFixedForm = false;
  int Columns = 72; ///< Of fixed form.
  int IntegerBytes = 4, RealBytes = 4, DoubleBytes = 8;
  bool HasOpenMp = false, SavesLocals = false;
  std::vector<std::string> IncludeFolders;
  std::vector<std::pair<std::string, std::optional<std::string>>> Macros; ///< Nothing undefines.
};

struct Source {
  std::string Path;
  Dialect Written;
  std::string StandIn; ///< A file to be read in its place, if there is one.
};

struct Surroundings {
  std::string Intrinsics; ///< The folder of Flang's own modules.
  std::string Scratch;    ///< An empty folder.
  std::function<std::optional<Source>(llvm::StringRef Name)> FindModule;
  /// The folder of an included file that is in none of the dialect's; else empty.
  std::function<std::string(llvm::StringRef Name)> FindInclude;
};

/// Where a character of a Text stands in the user's files. One of a macro stands at its use.
struct Spot {
  llvm::StringRef File; ///< Empty for nowhere.
  llvm::StringRef Contents;
  size_t Offset = 0; ///< In the contents, which have no byte order mark and no carriage return.
  unsigned Line = 0, Column = 0;
  bool IsInMacro = false;
};

struct Problem {
  Spot Where;
  std::string Message;
};

class Reading {
public:
  virtual ~Reading() = default;
  virtual Spot spotOf(const char *Character) const = 0;

  Tree Program;
  bool IsParsed = false;
  bool HasRejectedCode = false; ///< Some statement or declaration of the file itself is lost.
  std::vector<Problem> Errors;  ///< Flang's, in the order in which it met them.
  std::set<std::string> FilesRead, MissingModules, MissingIncludes;
};

std::unique_ptr<Reading> read(const Source &Main, const Surroundings &Around);

} // namespace mpilint::fortran
