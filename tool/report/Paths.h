//===- Paths.h - Short names for the absolute paths in a Report -----------===//
#pragma once

#include "tool/report/Report.h"
#include "llvm/ADT/StringMap.h"

namespace mpilint::report {

/// With links resolved, like the paths in a Report.
std::string workingDirectory();

/// The part of Path below Folder, or all of Path if it lies elsewhere.
llvm::StringRef relativeTo(llvm::StringRef Folder, llvm::StringRef Path);

/// Whether Path lies anywhere below Folder.
bool holds(llvm::StringRef Folder, llvm::StringRef Path);

/// The deepest of Folder and its parents that holds Path.
llvm::StringRef folderHolding(llvm::StringRef Folder, llvm::StringRef Path);

/// The top of the Git checkout around Folder, from where CI services count paths; else Folder.
llvm::StringRef checkoutRoot(llvm::StringRef Folder);

/// Finds the folder that moves with a file when its project is checked out
/// elsewhere: its Git checkout or the working directory, whichever is nearer.
/// With neither around it, that is the folder that holds all warnings of the run.
class ProjectRoots {
public:
  ProjectRoots(const Report &Run, llvm::StringRef WorkingDir);
  llvm::StringRef rootOf(llvm::StringRef File);
  llvm::StringRef portablePath(llvm::StringRef File) { return relativeTo(rootOf(File), File); }

private:
  std::string WorkingDir, CommonFolder;
  llvm::StringMap<std::string> Roots;
};

} // namespace mpilint::report
