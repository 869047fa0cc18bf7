//===- Options.cpp - What does a .clang-tidy ask of mpilint? --------------===//

#include "tool/tidy/Options.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using clang::tidy::ClangTidyOptions;
using llvm::StringRef;

namespace mpilint {

static StringRef valueOf(const ClangTidyOptions &Options, StringRef Key) {
  auto Found = Options.CheckOptions.find(Key);
  return Found == Options.CheckOptions.end() ? "" : StringRef(Found->second.Value).trim();
}

static llvm::Error badValue(StringRef Key, StringRef Value, const llvm::Twine &Expected) {
  return llvm::createStringError("invalid value '" + Value + "' for option '" + Key +
                                 "': expected " + Expected);
}

static llvm::Expected<bool> readFlag(const ClangTidyOptions &Options, StringRef Key) {
  const StringRef Text = valueOf(Options, Key);
  // clang-tidy also accepts numbers for its own boolean options.
  if (long long Number = 0; Text.empty() || !Text.getAsInteger(10, Number))
    return Number != 0;
  if (const std::optional<bool> Flag = llvm::yaml::parseBool(Text))
    return *Flag;
  return badValue(Key, Text, "true or false");
}

std::string withDefaultChecks(StringRef Configured) {
  const std::string AsInPlugin = ("mpilint-*," + Configured).str();
  llvm::SmallVector<StringRef> Globs;
  llvm::SplitString(Configured, Globs, ",\n");
  std::string Exclusions;
  for (StringRef Glob : Globs) {
    Glob = Glob.trim();
    const bool IsNegative = Glob.consume_front("-");
    Glob = Glob.ltrim();
    if (Glob == "*") {
      if (!IsNegative)
        Exclusions.clear();
      continue;
    }
    const CheckSet Matched = enabledChecks(Glob);
    if (!IsNegative && (Matched.any() || Glob.starts_with("mpilint")))
      return AsInPlugin;
    // By name, since the glob itself could match another module's check that was switched on again.
    for (const CheckInfo &Info : AllChecks)
      if (Matched[static_cast<size_t>(Info.Id)])
        Exclusions += (",-" + Info.Name).str();
  }
  return (Configured + ",mpilint-*" + Exclusions).str();
}

CheckSet enabledChecks(StringRef Globs) {
  const clang::tidy::GlobList List(Globs);
  CheckSet Enabled;
  for (const CheckInfo &Info : AllChecks)
    Enabled[static_cast<size_t>(Info.Id)] = List.contains(Info.Name);
  return Enabled;
}

bool missesOurChecks(StringRef Glob) {
  return enabledChecks(Glob).none() && Glob != BadConfiguration && Glob != BudgetRanOut &&
         (Glob.starts_with_insensitive("mpilint") ||
          enabledChecks(("mpilint-" + Glob).str()).any());
}

llvm::Expected<Settings> readSettings(const ClangTidyOptions &Options) {
  // A misspelt key would silently change nothing.
  for (const StringRef Key : Options.CheckOptions.keys())
    if (Key.starts_with("mpilint") && !llvm::is_contained(option::All, Key))
      return llvm::createStringError("unknown option '" + Key + "': the options are " +
                                     llvm::join(llvm::ArrayRef(option::All), ", "));

  Settings Result;
  Result.Enabled = enabledChecks(Options.Checks.value_or(""));
  if (const StringRef Spec = valueOf(Options, option::Processes); !Spec.empty()) {
    std::optional<ProcessCounts> Counts = ProcessCounts::parse(Spec);
    if (!Counts)
      return badValue(option::Processes, Spec,
                      "counts from 1 to " + llvm::Twine(ProcessCounts::Limit) +
                          ", such as 4, 2-64, 2- or 2,4,8");
    Result.Processes = std::move(*Counts);
  }
  if (llvm::Error Invalid = readFlag(Options, option::StrictCounts).moveInto(Result.StrictCounts))
    return Invalid;
  return Result;
}

llvm::Expected<bool> showsPedantic(const ClangTidyOptions &Options) {
  return readFlag(Options, option::Pedantic);
}

llvm::Error declareFunctions(const ClangTidyOptions &Options, Knowledge &Project) {
  return Project.declare(valueOf(Options, option::Wrappers), valueOf(Options, option::Allocators),
                         valueOf(Options, option::AbortFunctions));
}

} // namespace mpilint
