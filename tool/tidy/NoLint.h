//===- NoLint.h - Does a NOLINT comment hide this finding? ----------------===//
#pragma once

#include "checks/frontend/clang/Locations.h"
#include "checks/rules/support/Finding.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "clang/Tooling/Core/Diagnostic.h"

namespace mpilint {

/// clang-tidy reads NOLINT comments only for a diagnostic in flight, so this sends one.
class NoLint : clang::DiagnosticConsumer {
public:
  explicit NoLint(clang::DiagnosticsEngine &Engine) : Engine(Engine), Previous(Engine.getClient()) {
    Engine.setClient(this, /*ShouldOwnClient=*/false);
  }
  ~NoLint() override { Engine.setClient(Previous, /*ShouldOwnClient=*/false); }

  bool hides(const Finding &Found) {
    CheckName = infoOf(Found.Id).Name;
    Hidden = false;
    // Sent as an error, which flags such as -w cannot hold back.
    Engine.Report(sourceLocationOf(Found.Loc),
                  Engine.getCustomDiagID(clang::DiagnosticsEngine::Error, "finding"));
    return Hidden;
  }

  /// Such as a NOLINTBEGIN with no end.
  llvm::SmallVector<clang::tooling::Diagnostic, 0> Malformed;

private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level, const clang::Diagnostic &Info) override {
    Hidden = Comments.shouldSuppress(clang::DiagnosticsEngine::Warning, Info, CheckName, Malformed,
                                     /*AllowIO=*/true,
                                     /*EnableNoLintBlocks=*/true);
  }

  clang::DiagnosticsEngine &Engine;
  DiagnosticConsumer *Previous;
  clang::tidy::NoLintDirectiveHandler Comments;
  llvm::StringRef CheckName;
  bool Hidden = false;
};

} // namespace mpilint
