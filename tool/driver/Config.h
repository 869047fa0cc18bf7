//===- Config.h - What do .clang-tidy and the command line ask for a file? ===//
#pragma once

#include "tool/worker/Job.h"

namespace mpilint {

struct Config {
  Settings Options;
  HeaderFilter Headers;
  std::vector<std::string> FlagsBefore, FlagsAfter;
  /// Adds the user's wrappers, allocators and abort functions, which are known to be well-formed.
  std::function<void(Knowledge &)> Declare;
  bool ShowsPedantic = false;
  std::string Identity; ///< Differs if anything that affects a unit's outcome does, flags aside.
};

/// What the command line says; each may be empty.
struct ConfigOverrides {
  std::string Text; ///< Stands in for the .clang-tidy files.
  std::string Checks, Processes;
  bool Pedantic = false;
};

class Configs {
public:
  /// Fails if the overrides are malformed.
  static llvm::Expected<std::unique_ptr<Configs>> create(const ConfigOverrides &Overrides);
  ~Configs();

  /// Files with the same configuration get the same object, which lives as long as this one.
  llvm::Expected<const Config *> forFile(llvm::StringRef File);

  /// One line for each .clang-tidy that was passed over, as clang-tidy would.
  std::vector<std::string> Warnings;

private:
  struct State;
  explicit Configs(const ConfigOverrides &Overrides);
  std::unique_ptr<State> Loaded;
};

} // namespace mpilint
