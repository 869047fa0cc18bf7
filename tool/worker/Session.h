//===- Session.h - One parse, in one process or a line of its copies ------===//
#pragma once

#include "tool/worker/Conditionals.h"
#include "tool/worker/Permissive.h"
#include "tool/worker/SparingConsumer.h"
#include "tool/worker/Worker.h"

namespace mpilint {

class HoistCheck;
struct Session {
  Worker &Self;
  const store::Overlay &Edited;
  llvm::IntrusiveRefCntPtr<store::LoggingFileSystem> Files =
      llvm::makeIntrusiveRefCnt<store::LoggingFileSystem>(Edited);
  UnpermittedErrors Compiler{*Self.job().Compile};
  Conditionals Choices; ///< Recorded only for a release build.
  // Clang owns these two, which are null where their shortcut is not taken.
  HoistCheck *Hoisted = nullptr;
  Instantiations *Templates = nullptr;
  const Job *Amended = nullptr; ///< Takes the place of the worker's job.
  Sparing Spared = Self.mayTakeShortcuts() ? Sparing::BodiesAndTemplates : Sparing::Nothing;
  bool HasWorkedAhead = false; ///< See Job::WorksAhead.

  const Job &job() const { return Amended ? *Amended : Self.job(); }

  /// Compile errors are reported from a plain parse, so that they read the same in every run.
  void requireNoErrorsIfShared() const {
    if (!Self.isShared() || Compiler.Errors.empty())
      return;
    if (HasWorkedAhead)
      Worker::rejectWorkAhead();
    Worker::rejectSharing();
  }
};

} // namespace mpilint
