//===- Read.cpp - Running Flang on a file and the modules that it uses ----===//
// All are prescanned first, which tells what else to read and which of MPI's names
// to declare. Then they are parsed, and analysed as one program.
//===----------------------------------------------------------------------===//
#include "checks/frontend/fortran/Reading.h"
#include "checks/frontend/fortran/flang/Copier.h"
#include "checks/frontend/fortran/text/Bindings.h"
#include "checks/frontend/fortran/text/Bodies.h"
#include "checks/frontend/fortran/text/Modules.h"
#include "llvm/Support/Path.h"

// Semantics::Perform gives up on a bad label, writes module files, and spends half of its time on
// errors that do not concern us. These are the passes of it that we need; no header has them.
// NOLINTBEGIN(readability-identifier-naming)
namespace Fortran::parser {
bool CanonicalizeDo(Program &);
} // namespace Fortran::parser
namespace Fortran::semantics {
bool CanonicalizeOmp(SemanticsContext &, parser::Program &);
bool ResolveNames(SemanticsContext &, const parser::Program &, Scope &);
bool RewriteParseTree(SemanticsContext &, parser::Program &);
void ComputeOffsets(SemanticsContext &, Scope &);
} // namespace Fortran::semantics
// NOLINTEND(readability-identifier-naming)

using llvm::StringRef;

namespace mpilint::fortran {
namespace {

using Fortran::common::LanguageFeature;

Fortran::common::LanguageFeatureControl featuresOf(const Dialect &Written) {
  Fortran::common::LanguageFeatureControl Features;
  Features.Enable(LanguageFeature::OpenMP, Written.HasOpenMp);
  Features.Enable(LanguageFeature::DefaultSave, Written.SavesLocals);
  Features.Enable(LanguageFeature::XOROperator);
  Features.DisableAllWarnings();
  return Features;
}

class FlangReading : public Reading {
public:
  FlangReading(const Source &Main, const Surroundings &Around)
      : Around(Around), Features(featuresOf(Main.Written)) {
    write("mpif.h", "! marks its place\n      integer mpif_h_\n");
    Files.push_back({Main});
    // The list grows on the way.
    for (size_t Next = 0; Next < Files.size(); ++Next)
      explore(Files[Next]);
    write("mpif.h", includeFileFor(Mentioned));
    for (const StringRef Name : {"mpi", "mpi_f08"})
      if (Wanted.count(Name.str()) && !Defined.count(Name.str()))
        explore(Files.emplace_back(
            File{{write(Name + ".f90", moduleFor(Mentioned, Name == "mpi_f08"))}}));
    parse(Files.front());
    noteFilesRead();
    if (IsParsed)
      analyze(Main.Written);
  }

  Spot spotOf(const char *Character) const override {
    const auto Range = Cooked.GetProvenanceRange(parser::CharBlock(Character, 1));
    return Range ? spotOf(Range->start()) : Spot();
  }

private:
  struct File {
    Source From;
    std::unique_ptr<parser::Parsing> Parsed;
    bool IsOpen = false, IsSpliced = false;
    ModuleNames Modules;
    StringRef text() const { return textOf(Parsed->cooked().AsCharBlock()); }
  };

  std::string write(const llvm::Twine &Name, StringRef Text) const {
    const std::string Path = (Around.Scratch + "/" + Name).str();
    std::error_code Ignored;
    llvm::raw_fd_ostream(Path, Ignored) << Text;
    return Path;
  }

  /// Empty for a file that we have made.
  StringRef pathOf(const parser::SourceFile &Read) const {
    for (const File &Each : Files)
      if (Each.From.StandIn == Read.path())
        return Each.From.Path;
    const StringRef Path = Read.path();
    return Path.starts_with(Around.Scratch) || Path.starts_with(Around.Intrinsics) ? "" : Path;
  }

  Spot spotOf(parser::Provenance At) const {
    size_t Offset = 0;
    const parser::SourceFile *Read = Sources.GetSourceFile(At, &Offset);
    if (!Read || Offset >= Read->bytes() || pathOf(*Read).empty())
      return {};
    const parser::SourcePosition Where = Read->GetSourcePosition(Offset);
    return {pathOf(*Read),
            {Read->content().data(), Read->bytes()},
            Offset,
            static_cast<unsigned>(Where.trueLineNumber),
            static_cast<unsigned>(Where.column),
            &Sources[At] != &Read->content()[Offset]};
  }

  void prescan(File &Each) {
    const Dialect &Written = Each.From.Written;
    parser::Options Options;
    Options.isFixedForm = Written.IsFixedForm;
    Options.fixedFormColumns = Written.Columns;
    Options.features = featuresOf(Written);
    // Flang's analysis must know of the directives that its parser passes on.
    if (!Features.IsEnabled(LanguageFeature::OpenMP))
      Options.features.Enable(LanguageFeature::OpenMP, false);
    Options.predefinitions = Written.Macros;
    Options.searchDirectories = {Around.Scratch,
                                 llvm::sys::path::parent_path(Each.From.Path).str()};
    llvm::append_range(Options.searchDirectories, Written.IncludeFolders);
    Options.searchDirectories.push_back(Around.Intrinsics);
    Each.Parsed = std::make_unique<parser::Parsing>(Cooked);
    Each.IsOpen =
        Each.Parsed->Prescan(Each.From.StandIn.empty() ? Each.From.Path : Each.From.StandIn,
                             Options) != nullptr;
  }

  static std::set<std::string> missingIncludesOf(File &Each) {
    std::set<std::string> Missing;
    for (const parser::Message &Said : Each.Parsed->messages().messages())
      if (const std::string Text = Said.ToString(); StringRef(Text).contains("' was not found"))
        Missing.insert(StringRef(Text).split('\'').second.split('\'').first.str());
    return Missing;
  }

  /// False unless there is a new folder to look in.
  bool findIncludes(File &Each) const {
    std::vector<std::string> &Folders = Each.From.Written.IncludeFolders;
    const size_t Before = Folders.size();
    for (const std::string &Name : missingIncludesOf(Each))
      if (std::string Folder = Around.FindInclude(Name);
          !Folder.empty() && !llvm::is_contained(Folders, Folder))
        Folders.push_back(std::move(Folder));
    return Folders.size() > Before;
  }

  void explore(File &Each) {
    do
      prescan(Each);
    while (findIncludes(Each));
    if (!Each.IsOpen)
      return;
    MissingIncludes.merge(missingIncludesOf(Each));
    addMentions(Each.text(), Mentioned);
    Each.Modules = scanModules(Each.text());
    Defined.insert(Each.Modules.Defined.begin(), Each.Modules.Defined.end());
    for (const std::string &Name : Each.Modules.Used) {
      if (!Wanted.insert(Name).second || Defined.count(Name) || isSupplied(Name))
        continue;
      const std::optional<Source> Home = Around.FindModule(Name);
      if (Home &&
          llvm::none_of(Files, [&](const File &Has) { return Has.From.Path == Home->Path; }))
        Files.push_back({*Home});
    }
  }

  void noteErrors(parser::Messages &Said) {
    for (const parser::Message &Each : Said.messages()) {
      const auto Range = Each.IsFatal() ? Each.GetProvenanceRange(Cooked) : std::nullopt;
      if (!Range || !Sources.IsValid(Range->start()))
        continue;
      Faults.insert(Range->start());
      Errors.push_back({spotOf(Range->start()), Each.ToString()});
    }
  }

  /// False if what is left has an error.
  static bool parseWithoutLongBodies(File &Each) {
    // The text keeps its length, and so every other character its place.
    for (const StringRef Body : longBodiesIn(Each.text()))
      std::fill_n(const_cast<char *>(Body.data()), Body.size(), '\n');
    Each.Parsed->Parse(llvm::nulls());
    return !Each.Parsed->messages().AnyFatalError();
  }

  /// A module has to come before its users.
  void parse(File &Each) {
    if (std::exchange(Each.IsSpliced, true))
      return;
    for (File &Other : Files)
      if (llvm::any_of(Other.Modules.Defined,
                       [&](const std::string &Name) { return Each.Modules.Used.count(Name); }))
        parse(Other);
    const bool IsMain = &Each == &Files.front();
    if (Each.IsOpen && Each.text().contains("mpif_h_"))
      prescan(Each);
    if (Each.IsOpen && (IsMain || !parseWithoutLongBodies(Each))) {
      if (!IsMain)
        prescan(Each);
      Each.Parsed->Parse(llvm::nulls());
    }
    noteErrors(Each.Parsed->messages());
    std::optional<parser::Program> &Units = Each.Parsed->parseTree();
    IsParsed |= IsMain && Units && Each.Parsed->consumedWholeFile();
    if (!Units) {
      Program.LacksNames = true;
      return;
    }
    if (!IsMain)
      Units->v.remove_if([](const parser::ProgramUnit &Unit) {
        return !std::holds_alternative<Indirection<parser::Module>>(Unit.u) &&
               !std::holds_alternative<Indirection<parser::Submodule>>(Unit.u);
      });
    Whole.v.splice(Whole.v.end(), Units->v);
  }

  /// Flang keeps no list of them, but each has a stretch of provenances.
  void noteFilesRead() {
    for (size_t Next = 1; Sources.IsValid(parser::Provenance(Next)); ++Next) {
      size_t Offset = 0;
      const parser::SourceFile *Read = Sources.GetSourceFile(Next, &Offset);
      if (!Read || Offset >= Read->bytes() || &Sources[Next] != &Read->content()[Offset])
        continue;
      if (!pathOf(*Read).empty())
        FilesRead.insert(pathOf(*Read).str());
      Next += Read->bytes() - Offset - 1;
    }
  }

  bool isFaulty(StringRef Name) const {
    const parser::CookedSource *Home = Faults.empty() ? nullptr : Cooked.Find(Name.begin());
    if (!Home)
      return false;
    const StringRef Text = textOf(Home->AsCharBlock());
    const size_t At = Name.data() - Text.data();
    const StringRef Line = Text.slice(Text.rfind('\n', At) + 1, Text.find('\n', At));
    return llvm::any_of(Line, [&](const char &Each) {
      const auto Range = Home->GetProvenanceRange(parser::CharBlock(&Each, 1));
      return Range && Faults.count(Range->start());
    });
  }

  void analyze(const Dialect &Written) {
    for (const std::string &Name : Wanted)
      if (!Defined.count(Name) && !isSupplied(Name))
        MissingModules.insert(Name);
    Program.LacksNames |= !MissingModules.empty() || !MissingIncludes.empty();
    Program.IntegerBytes = Written.IntegerBytes;
    Program.AsksAboutSubarrays = Mentioned.count("mpi_subarrays_supported");
    Kinds.set_defaultIntegerKind(Written.IntegerBytes)
        .set_defaultLogicalKind(Written.IntegerBytes)
        .set_sizeIntegerKind(Written.IntegerBytes)
        .set_defaultRealKind(Written.RealBytes)
        .set_doublePrecisionKind(Written.DoubleBytes);
    constexpr unsigned OpenMpVersion = 52;
    Language.OpenMPVersion = OpenMpVersion;
    Context.emplace(Kinds, Features, Language, Cooked)
        .set_intrinsicModuleDirectories({Around.Intrinsics})
        .set_searchDirectories({Around.Scratch})
        .set_moduleDirectory(Around.Scratch);
    // With these, selected_real_kind would choose a half precision that other compilers lack.
    for (const int Half : {2, 3})
      for (const auto Category :
           {Fortran::common::TypeCategory::Real, Fortran::common::TypeCategory::Complex})
        Context->targetCharacteristics().DisableType(Category, Half);
    Context->UseFortranBuiltinsModule();
    parser::CanonicalizeDo(Whole);
    if (Written.HasOpenMp)
      semantics::CanonicalizeOmp(*Context, Whole);
    semantics::ResolveNames(*Context, Whole, Context->globalScope());
    semantics::RewriteParseTree(*Context, Whole);
    semantics::ComputeOffsets(*Context, Context->globalScope());
    semantics::ExprChecker(*Context).Walk(std::as_const(Whole));
    noteErrors(Context->messages());
    Copier(*Context, Program, Files.front().text(), [this](StringRef Name) {
      return isFaulty(Name);
    }).copy(Whole);
    const StringRef Own = Files.front().text();
    const auto IsOwn = [&](StringRef Text) {
      return Text.begin() >= Own.begin() && Text.end() <= Own.end();
    };
    HasRejectedCode = Files.front().Parsed->messages().AnyFatalError();
    for (const Expr &Each : Program.Expressions)
      HasRejectedCode |= Each.Is == Expr::Rejected && IsOwn(Each.Text);
    for (const Entity &Each : Program.Entities)
      HasRejectedCode |= Each.Of.Is == Type::Unknown && IsOwn(Each.Name) && isFaulty(Each.Name);
  }

  const Surroundings Around;
  parser::AllSources Sources;
  parser::AllCookedSources Cooked{Sources};
  std::deque<File> Files;
  Names Mentioned, Wanted, Defined;
  std::set<parser::Provenance> Faults;
  parser::Program Whole{std::list<parser::ProgramUnit>()};
  Fortran::common::IntrinsicTypeDefaultKinds Kinds;
  const Fortran::common::LanguageFeatureControl Features;
  Fortran::common::LangOptions Language;
  std::optional<semantics::SemanticsContext> Context;
};

} // namespace

std::unique_ptr<Reading> read(const Source &Main, const Surroundings &Around) {
  return std::make_unique<FlangReading>(Main, Around);
}

} // namespace mpilint::fortran
