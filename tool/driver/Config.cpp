//===- Config.cpp - What do .clang-tidy and the command line ask for? -----===//

#include "tool/driver/Config.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "tool/tidy/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace mpilint {

/// Finds and merges the files as clang-tidy does, but keeps their errors instead of printing them.
struct Configs::State : clang::tidy::FileOptionsProvider {
  explicit State(const ConfigOverrides &Overrides)
      : FileOptionsProvider({}, {}, {}, llvm::vfs::getRealFileSystem()), Overrides(Overrides) {
    ConfigHandlers = {{".clang-tidy", std::bind_front(&State::parse, this)}};
  }

  ConfigOverrides Overrides;
  std::optional<ClangTidyOptions> Inline;
  std::string Fault; ///< In the file that was read last.
  bool FaultConcernsUs = false;
  StringMap<const Config *> ByFolder;
  StringMap<Config> ByText;

  ClangTidyOptions parse(MemoryBufferRef Text) {
    std::string Problem;
    const auto Parsed = clang::tidy::parseConfigurationWithDiags(Text, [&](const SMDiagnostic &D) {
      if (Problem.empty())
        Problem =
            formatv("{0}:{1}: {2}", Text.getBufferIdentifier(), D.getLineNo(), D.getMessage());
    });
    if (Parsed)
      return *Parsed;
    Fault = Problem;
    FaultConcernsUs = Text.getBuffer().contains("mpilint");
    ClangTidyOptions Nothing;
    Nothing.InheritParentConfig = true;
    return Nothing;
  }
};

static Expected<Config> makeConfig(const ClangTidyOptions &Tidy) {
  Expected<Settings> Options = readSettings(Tidy);
  if (!Options)
    return Options.takeError();
  if (Knowledge Trial; Error Malformed = declareFunctions(Tidy, Trial))
    return Malformed;
  Config Result{*Options,
                {Tidy.HeaderFilterRegex.value_or(""), Tidy.ExcludeHeaderFilterRegex.value_or(""),
                 Tidy.SystemHeaders.value_or(false)},
                Tidy.ExtraArgsBefore.value_or(ClangTidyOptions::ArgList()),
                Tidy.ExtraArgs.value_or(ClangTidyOptions::ArgList()),
                [Tidy](Knowledge &Project) { cantFail(declareFunctions(Tidy, Project)); }};
  if (Error Invalid = showsPedantic(Tidy).moveInto(Result.ShowsPedantic))
    return Invalid;
  for (const std::string &Pattern : {Result.Headers.Include, Result.Headers.Exclude})
    if (std::string Problem; !Pattern.empty() && !Regex(Pattern).isValid(Problem))
      return createStringError("invalid header filter '" + Pattern + "': " + Problem);

  store::FieldWriter Identity;
  Identity.text(Options->Enabled.to_string()).text(Result.Headers.Include);
  Identity.text(Result.Headers.Exclude).number(Result.Headers.SystemHeaders);
  for (const StringRef Key : option::All)
    if (Key != option::Pedantic)
      Identity.text(Tidy.CheckOptions.lookup(Key).Value);
  Result.Identity = Identity.take();
  return Result;
}

Configs::Configs(const ConfigOverrides &Overrides) : Loaded(std::make_unique<State>(Overrides)) {}
Configs::~Configs() = default;

Expected<const Config *> Configs::forFile(StringRef File) {
  const Config *&Known = Loaded->ByFolder[sys::path::parent_path(File)];
  if (Known)
    return Known;

  ClangTidyOptions Tidy;
  if (!Loaded->Inline || Loaded->Inline->InheritParentConfig.value_or(false))
    Tidy = Loaded->getOptions(File);
  if (Loaded->Inline)
    Tidy = Tidy.merge(*Loaded->Inline, /*Order=*/0);
  if (const std::string Fault = std::exchange(Loaded->Fault, ""); !Fault.empty()) {
    if (Loaded->FaultConcernsUs)
      return createStringError(Fault);
    // Often it was written for another version of clang-tidy, and that is no reason to stop.
    if (const std::string Line = Fault + "; the file is ignored"; !is_contained(Warnings, Line))
      Warnings.push_back(Line);
  }
  Tidy.Checks = withDefaultChecks(Tidy.Checks.value_or("")) + "," + Loaded->Overrides.Checks;
  if (!Loaded->Overrides.Processes.empty())
    Tidy.CheckOptions[option::Processes] = StringRef(Loaded->Overrides.Processes);
  if (Loaded->Overrides.Pedantic)
    Tidy.CheckOptions[option::Pedantic] = "true";

  Expected<Config> Made = makeConfig(Tidy);
  if (!Made)
    return createStringError("in the configuration for '" + File +
                             "': " + toString(Made.takeError()));
  const std::string Text = store::FieldWriter()
                               .text(Made->Identity)
                               .number(Made->ShowsPedantic)
                               .texts(Made->FlagsBefore)
                               .texts(Made->FlagsAfter)
                               .take();
  return Known = &Loaded->ByText.try_emplace(Text, std::move(*Made)).first->second;
}

/// Catches a misspelt --checks, which would silently run other checks than were meant.
static Error validateChecks(StringRef Globs) {
  StringRef Unmatched;
  bool EnablesOurs = false;
  for (StringRef Glob : split(Globs, ',')) {
    Glob = Glob.trim();
    const bool IsPositive = !Glob.consume_front("-");
    if (Glob.empty())
      continue;
    const bool Matches = enabledChecks(Glob).any();
    EnablesOurs |= IsPositive && Matches;
    // Globs for clang-tidy's own checks may stand beside ours.
    const bool IsMeantForUs = Glob.starts_with("mpilint") ||
                              (Glob != "*" && enabledChecks(("mpilint-" + Glob).str()).any());
    if (!Matches && IsMeantForUs) {
      Unmatched = Glob;
      EnablesOurs = false;
      break;
    }
    if (!Matches && IsPositive)
      Unmatched = Glob;
  }
  if (Unmatched.empty() || EnablesOurs)
    return Error::success();
  return createStringError("--checks: '" + Unmatched + "' matches no check; see --list-checks");
}

Expected<std::unique_ptr<Configs>> Configs::create(const ConfigOverrides &Overrides) {
  if (Error Misspelt = validateChecks(Overrides.Checks))
    return Misspelt;
  std::unique_ptr<Configs> Result(new Configs(Overrides));
  State &Loaded = *Result->Loaded;
  if (!Overrides.Text.empty())
    Loaded.Inline = Loaded.parse({Overrides.Text, "--config"});
  if (!Loaded.Fault.empty())
    return createStringError(Loaded.Fault);
  return Result;
}

} // namespace mpilint
