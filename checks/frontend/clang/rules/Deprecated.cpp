//===- Deprecated.cpp - What the standard has dropped ---------------------===//
// Some headers turn removed names into errors, which leave nothing in the AST,
// and so do typedefs and most macros, so the main file's tokens are read as well.
//===----------------------------------------------------------------------===//
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/fixes/Conditionals.h"
#include "checks/frontend/clang/rules/SyntaxRules.h"
#include "checks/mpi/Retired.h"
#include "checks/rules/support/Wording.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace mpilint {
namespace {

class DeprecatedNames {
public:
  DeprecatedNames(ClangUnit &Unit, Findings &Reports)
      : Unit(Unit), Reports(Reports), Text(Unit.Context) {}

  void scan(const FunctionDecl &Definition) {
    const Expr *Reported = nullptr;
    forEachStatement(Definition, [&](const Stmt &Node) {
      const auto *Reference = dyn_cast<DeclRefExpr>(&Node);
      const auto *Function = Reference ? dyn_cast<FunctionDecl>(Reference->getDecl()) : nullptr;
      if (procedureOf(Function))
        report(Function->getName(), Reference->getLocation());
      const auto *Expression = dyn_cast<Expr>(&Node);
      if (!Expression ||
          (Reported && Reported->IgnoreParenCasts() == Expression->IgnoreParenCasts()))
        return;
      if (Constant Name = Unit.Mpi.constantOf(Expression);
          Name == Mpi_UB || Name == Mpi_LB || Name == Mpi_HOST) {
        Reported = Expression;
        report(infoOf(Name).Name,
               Unit.Context.getSourceManager().getFileLoc(Expression->getBeginLoc()));
      }
    });
  }

  /// Whatever the path, a variable that only sends set holds the request of a send.
  void scanCancels(const FunctionDecl &Definition) {
    llvm::DenseMap<const ValueDecl *, bool> IsOfSend;
    SmallVector<const CallExpr *> Cancels;
    // Under an older standard, nothing speaks against it.
    bool HasMpi4 = Unit.Mpi.function("MPI_Isend_c");
    forEachStatement(Definition, [&](const Stmt &Node) {
      const auto *Call = dyn_cast<CallExpr>(&Node);
      const Procedure *Proc = Call ? procedureOf(Call->getDirectCallee()) : nullptr;
      const ValueDecl *Request =
          Proc && Call->getNumArgs()
              ? declarationOf(addressedBy(Call->getArg(Call->getNumArgs() - 1)))
              : nullptr;
      HasMpi4 |= Proc && Call->getDirectCallee()->getName().ends_with("_c");
      if (Request && Proc->is(Action::Cancel))
        Cancels.push_back(Call);
      else if (Request && Proc->findMade(HandleKind::Request) != Absent)
        IsOfSend.try_emplace(Request, true).first->second &= Proc->sends() && !Proc->receives();
    });
    for (const CallExpr *Each : Cancels)
      if (const ValueDecl *Request = declarationOf(addressedBy(Each->getArg(0)));
          IsOfSend.lookup(Request) && !outlastsFunction(Request) && HasMpi4)
        Reports
            .add(Check::Deprecated, locationOf(Each->getBeginLoc()),
                 say("cancelling a send {0}", Since4))
            .standsAlone();
  }

  void scanTokens() {
    bool HasErrors = Unit.Context.getDiagnostics().hasUncompilableErrorOccurred();
    const SourceManager &Sources = Unit.Context.getSourceManager();
    StringRef Whole = Sources.getBufferData(Sources.getMainFileID());
    if (!Unit.Mpi.isIncluded() || !Whole.contains("MPI_") ||
        llvm::none_of(RetiredNames, [&](const Retired &Each) {
          return (HasErrors || !findProcedure(Each.Name)) && Whole.contains(Each.Name);
        }))
      return;
    // A group of conditional lines is switched on if it holds some of the AST.
    std::vector<SourceLocation> Compiled = compiledPlaces();
    Conditionals Switches(Unit.Context);
    auto IsSwitchedOn = [&](SourceLocation Place) {
      SourceRange Group = Switches.around(Place);
      auto First = llvm::upper_bound(Compiled, Group.getBegin());
      return Group.isInvalid() || (First != Compiled.end() && *First < Group.getEnd());
    };
    FileID File = Sources.getMainFileID();
    bool InDirective = false;
    Text.forEachToken(CharSourceRange::getCharRange(Sources.getLocForStartOfFile(File),
                                                    Sources.getLocForEndOfFile(File)),
                      [&](const Token &Each) {
                        InDirective = Each.isAtStartOfLine() ? Each.is(tok::hash) : InDirective;
                        StringRef Word =
                            Each.is(tok::raw_identifier) ? Each.getRawIdentifier() : "";
                        if (!InDirective && Word.starts_with("MPI_") &&
                            (HasErrors || !findProcedure(Word)) && IsSwitchedOn(Each.getLocation()))
                          report(Word, Each.getLocation());
                      });
  }

private:
  std::vector<SourceLocation> compiledPlaces() const {
    const SourceManager &Sources = Unit.Context.getSourceManager();
    std::vector<SourceLocation> Places;
    for (FunctionRef Function : Unit.Form.Functions)
      if (const FunctionDecl *Each = declarationOf(Function);
          Sources.isInMainFile(Each->getLocation()))
        forEachStatement(*Each, [&](const Stmt &Node) {
          Places.push_back(Sources.getExpansionLoc(Node.getBeginLoc()));
        });
    llvm::sort(Places);
    return Places;
  }

  void report(StringRef Name, SourceLocation At) {
    const Retired *Found = llvm::find_if(RetiredNames, [&](const Retired &Each) {
      return Each.Name == Name.drop_front(Name.starts_with("PMPI_"));
    });
    if (Found == std::end(RetiredNames) ||
        (!Found->Since.empty() && !Unit.Mpi.function(Found->Since)))
      return;
    const FunctionDecl *Replacement = Unit.Mpi.function(Found->Replacement);
    // A program that supplies the new function builds it on the old one.
    bool HasReplacement = Replacement && !Replacement->hasBody();
    Report &Warning =
        Reports.add(Check::Deprecated, locationOf(At),
                    say("'{0}' {1}{2}", Name, Found->Fate,
                        HasReplacement ? say("; use '{0}'", Found->Replacement) : ""));
    Warning.standsAlone().SuitsAllInstances = true;
    // The errors that a header makes of it can run on to the end of the statement.
    const SourceManager &Sources = Unit.Context.getSourceManager();
    SourceLocation Start = Sources.getFileLoc(At);
    StringRef Rest =
        Sources.getBufferData(Sources.getFileID(Start)).drop_front(Sources.getFileOffset(Start));
    Warning.ExplainsErrors = spanOf(
        {Start.getLocWithOffset(1 - static_cast<int>(Sources.getSpellingColumnNumber(Start))),
         Start.getLocWithOffset(static_cast<int>(std::min(Rest.find(';'), Rest.size() - 1)))});
    if (HasReplacement && Found->IsRenaming && At.isFileID())
      Warning.offer(Text.replace(At, Name.drop_back(Found->Name.size()) + Found->Replacement),
                    Found->Since.empty(), locationOf(At), "the new name needs MPI 4");
    else if (HasReplacement && At.isFileID() && Name == "MPI_Type_extent")
      Warning.fix(askForExtent(At, Rest));
  }

  /// Rewrites a call that is a statement by itself. \p Rest is the file's text from its name on.
  Fix askForExtent(SourceLocation At, StringRef Rest) const {
    const SourceManager &Sources = Unit.Context.getSourceManager();
    const StringRef Before =
        Sources.getBufferData(Sources.getFileID(At)).take_front(Sources.getFileOffset(At)).rtrim();
    static const llvm::Regex PlainCall(R"(^MPI_Type_extent *\(([^(),;#/]+),([^(),;#/]+)\) *;)");
    SmallVector<StringRef> Parts;
    if (Before.empty() || !StringRef(";{}").contains(Before.back()) ||
        !PlainCall.match(Rest.take_front(Rest.find(';') + 1), &Parts))
      return {};
    return Text.replace({At, At.getLocWithOffset(static_cast<int>(Parts[0].size()) - 1)},
                        say("{{ MPI_Aint {0}; MPI_Type_get_extent({1}, &{0},{2}); }",
                            Text.freshName("lower_bound", At), Parts[1], Parts[2]));
  }

  ClangUnit &Unit;
  Findings &Reports;
  Source Text;
};

} // namespace

void checkDeprecated(ClangUnit &Unit, ArrayRef<const FunctionDecl *> Users, Findings &Found) {
  DeprecatedNames Names(Unit, Found);
  for (const FunctionDecl *Each : Users) {
    Names.scan(*Each);
    Names.scanCancels(*Each);
  }
  Names.scanTokens();
}

} // namespace mpilint
