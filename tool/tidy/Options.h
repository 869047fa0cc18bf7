//===- Options.h - What does a .clang-tidy ask of mpilint? ----------------===//
// All three front ends read their configuration here, so it means the same in
// each:
//   Checks: '-*,mpilint-*,-mpilint-handle-leak'
//   CheckOptions:
//     mpilint.Processes: 2-64
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy {
struct ClangTidyOptions;
} // namespace clang::tidy

namespace mpilint {

/// The keys of CheckOptions.
namespace option {
inline constexpr llvm::StringLiteral Processes = "mpilint.Processes";
inline constexpr llvm::StringLiteral Pedantic = "mpilint.Pedantic";
inline constexpr llvm::StringLiteral Wrappers = "mpilint.Wrappers";
inline constexpr llvm::StringLiteral Allocators = "mpilint.Allocators";
inline constexpr llvm::StringLiteral AbortFunctions = "mpilint.AbortFunctions";
inline constexpr llvm::StringLiteral StrictCounts = "mpilint-count-overflow.Strict";
inline constexpr llvm::StringLiteral All[] = {Processes,  Pedantic,       Wrappers,
                                              Allocators, AbortFunctions, StrictCounts};
} // namespace option

/// What clang-tidy and the editor say about the analysis itself goes under these names.
inline constexpr llvm::StringLiteral BadConfiguration = "mpilint-config";
inline constexpr llvm::StringLiteral BudgetRanOut = "mpilint-budget";

/// The globs that mpilint's own front ends use in place of a project's \p Configured ones. They
/// mean what they do in the plugin, but for this: unless a glob switches some of our checks on, a
/// "-*" was written for clang-tidy's own and spares ours. A command line's globs are appended.
std::string withDefaultChecks(llvm::StringRef Configured);

CheckSet enabledChecks(llvm::StringRef Globs);

/// Whether a glob was meant for mpilint's checks and fits none, like "mpilint-dedlock" or
/// "deadlock". One for another module's checks is no mistake.
bool missesOurChecks(llvm::StringRef Glob);

/// Takes Options.Checks as they stand. An error names the option and what it accepts.
llvm::Expected<Settings> readSettings(const clang::tidy::ClangTidyOptions &Options);

/// The analysis is the same either way, so this is no part of its settings.
llvm::Expected<bool> showsPedantic(const clang::tidy::ClangTidyOptions &Options);

/// Adds the functions that \p Options declare to \p Project.
llvm::Error declareFunctions(const clang::tidy::ClangTidyOptions &Options, Knowledge &Project);

} // namespace mpilint
