//===- Database.h - Finding and reading compile_commands.json -------------===//
#pragma once

#include "tool/driver/Paths.h"
#include "llvm/Support/Error.h"
#include <set>
#include <vector>

namespace mpilint {

struct Entry {
  enum class Origin : uint8_t {
    Database,
    Log,
    Borrowed, ///< The build does not compile the file; see Database::borrowCommand.
    Loose,    ///< There is no build.
    Includer, ///< Loose, and there only because it includes a source that was named.
  };

  std::string File;      ///< Absolute; see Paths::resolveFolderOf.
  std::string Directory; ///< Absolute.
  std::vector<std::string> Words;
  Origin From = Origin::Database;
  bool IsOutsideBuild = false; ///< There is a database, but it does not name the file.

  bool isLoose() const { return From == Origin::Loose || From == Origin::Includer; }
  /// Its folders may lack headers: a dry run has copied none, and may have had no module loaded.
  bool isInexact() const { return isLoose() || From == Origin::Log; }
};

struct Database {
  /// \p Path is absolute. An error is one line, without the database's name.
  static llvm::Expected<Database> read(llvm::StringRef Path, Paths &Resolver);

  /// The command of the most similar entry, for a file that has none.
  Entry borrowCommand(llvm::StringRef File) const;

  /// \p Path is a file or folder, with links resolved.
  bool hasEntryUnder(llvm::StringRef Path) const;

  std::string Path;
  std::vector<Entry> Entries;
  std::set<std::string> RealPaths;
  std::set<std::string> BuildFolders; ///< Only those that it names by an absolute path.
};

/// As UTF-8 with no byte order mark.
std::string decodeText(llvm::StringRef Bytes);

/// The databases in \p Folder and in the build folders that it holds, the likeliest first.
std::vector<std::string> databasesIn(llvm::StringRef Folder);

} // namespace mpilint
