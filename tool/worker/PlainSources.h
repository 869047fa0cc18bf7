//===- PlainSources.h - The files of a language that Clang does not read --===//
// Findings move to the locations of a Clang source manager, so that NOLINT, the
// report and the log of inputs are the same as for C.
//===----------------------------------------------------------------------===//
#pragma once

#include "tool/store/Inputs.h"
#include "tool/worker/Job.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

namespace mpilint {

class PlainSources {
public:
  explicit PlainSources(const store::Overlay &Edited)
      : Files(llvm::makeIntrusiveRefCnt<store::LoggingFileSystem>(Edited)) {
    Engine.setSourceManager(&Sources);
  }

  /// Makes it the main file. Gives the reason if it cannot be read as text, and else nothing.
  std::string open(llvm::StringRef Path);
  clang::FileID fileFor(llvm::StringRef Path);
  /// Columns do not count a byte order mark.
  clang::SourceLocation locationAt(llvm::StringRef Path, unsigned Line, unsigned Column);
  /// If the job asks for the module, it prints that and does not call \p Analyze.
  Outcome conclude(const Job &Unit, const ir::Module &Form,
                   llvm::function_ref<UnitResult(const Settings &)> Analyze,
                   llvm::ArrayRef<clang::StoredDiagnostic> Complaints = {});
  Outcome logged(Outcome Done);

  llvm::IntrusiveRefCntPtr<store::LoggingFileSystem> Files;
  clang::FileManager Manager{{}, Files};
  clang::DiagnosticOptions Options;
  clang::IgnoringDiagConsumer Ignored;
  clang::DiagnosticsEngine Engine{clang::DiagnosticIDs::create(), Options, &Ignored,
                                  /*ShouldOwnClient=*/false};
  clang::SourceManager Sources{Engine, Manager};
  llvm::StringMap<clang::FileID> FileIds;
};

} // namespace mpilint
