//===- FixVetting.cpp - Edits that would reach further than their fault ---===//
// A check sees one instance of a template, one expansion of a macro and one
// configuration, but an edit changes them all. Such edits are withdrawn here, for
// every check alike.
//===----------------------------------------------------------------------===//
#include "checks/frontend/clang/Advisor.h"
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/Hints.h"
#include "checks/frontend/clang/fixes/Conditionals.h"
#include "checks/link/Program.h"
#include <set>

using namespace clang;

namespace mpilint {
namespace {

class Vetting {
public:
  Vetting(ClangUnit &Parsed, Program &Unit)
      : Parsed(Parsed), Unit(Unit), Sources(Parsed.Context.getSourceManager()),
        Text(Parsed.Context), Switches(Parsed.Context) {}

  bool reachesFurther(const Report &Found, CharSourceRange Range, Location Advised) {
    Edited = Range.getBegin();
    if (Text.hasDirective(Range))
      return true;
    for (const FunctionDecl *Function : functionsAround(Edited))
      if ((Function->isTemplateInstantiation() && !Found.SuitsAllInstances) ||
          isExpandedTwice(*Function, Range))
        return true;
    return llvm::any_of(std::array{locationOf(Edited), Advised, Found.Loc}, [&](Location Place) {
      return isConfiguredAt(Sources.getFileLoc(sourceLocationOf(Place)), Found);
    });
  }

private:
  SourceRange inFile(SourceRange Range) const {
    return Sources.getExpansionRange(Range).getAsRange();
  }

  template <typename Node> using Placed = std::vector<std::pair<SourceRange, const Node *>>;

  /// What a function's many edits would each have to walk it for.
  struct Outline {
    Placed<Stmt> Outermost; ///< The expressions and declarations that lie in no other.
    std::set<SourceLocation> ExpandedTwice;
  };

  template <typename Node>
  static SmallVector<const Node *> around(const Placed<Node> &All, SourceLocation Place) {
    SmallVector<const Node *> Found;
    for (const auto &[Range, Each] : All)
      if (Range.fullyContains(Place))
        Found.push_back(Each);
    return Found;
  }

  SmallVector<const FunctionDecl *> functionsAround(SourceLocation Place) {
    if (Functions.empty())
      for (FunctionRef Function :
           llvm::concat<const FunctionRef>(Parsed.Form.Functions, Parsed.Form.Initializers)) {
        const FunctionDecl *Each = declarationOf(Function);
        Functions.emplace_back(inFile({Each->getLocation(), Each->getBody()->getEndLoc()}), Each);
      }
    return around(Functions, Place);
  }

  const Outline &outlineOf(const FunctionDecl &Function) {
    const auto [Known, IsNew] = Outlines.try_emplace(&Function);
    Outline &Made = Known->second;
    if (!IsNew)
      return Made;
    llvm::DenseMap<std::pair<SourceLocation, SourceLocation>, SourceLocation> Uses;
    llvm::DenseSet<const Stmt *> Inner;
    forEachStatement(Function, [&](const Stmt &Node) {
      if (isa<Expr, DeclStmt>(Node) && !Inner.contains(&Node)) {
        Made.Outermost.emplace_back(inFile(Node.getSourceRange()), &Node);
        forEachStatement(&Node, [&](const Stmt &Part) { Inner.insert(&Part); });
      }
      SourceLocation At = isa<Expr>(Node) ? cast<Expr>(Node).getExprLoc() : SourceLocation();
      if (!At.isMacroID())
        return;
      SourceLocation Written = Sources.getFileLoc(At);
      if (Uses.try_emplace({Written, Sources.getSpellingLoc(At)}, At).first->second != At)
        Made.ExpandedTwice.insert(Written);
    });
    return Made;
  }

  /// Whether a macro uses some token of \p Range more than once, so that one edit would make two.
  bool isExpandedTwice(const FunctionDecl &Function, CharSourceRange Range) {
    const std::set<SourceLocation> &Twice = outlineOf(Function).ExpandedTwice;
    return Twice.lower_bound(Range.getBegin()) != Twice.lower_bound(Range.getEnd());
  }

  /// Whether a build can have the edited line without the text at \p Place.
  bool isSwitched(SourceLocation Place) {
    if (Sources.isWrittenInCommandLineFile(Place))
      return true;
    if (Sources.isWrittenInScratchSpace(Place) || Parsed.Mpi.isForeign(Place))
      return false;
    SourceRange Group = Switches.around(Place);
    return Group.isValid() && !Group.fullyContains(Edited);
  }

  bool isFromSwitchedMacro(SourceLocation Token) {
    while (Token.isMacroID()) {
      if (Sources.isMacroArgExpansion(Token)) {
        Token = Sources.getImmediateSpellingLoc(Token);
        continue;
      }
      if (isSwitched(Sources.getSpellingLoc(Token)))
        return true;
      Token = Sources.getImmediateExpansionRange(Token).getBegin();
    }
    return false;
  }

  bool isConfigured(const Decl &Declared) {
    if (Parsed.Mpi.isForeign(Declared.getLocation()))
      return false;
    if (isSwitched(Sources.getExpansionLoc(Declared.getLocation())))
      return true;
    const TypeSourceInfo *Written = nullptr;
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(&Declared))
      Written = Alias->getTypeSourceInfo();
    else if (const auto *Declarator = dyn_cast<DeclaratorDecl>(&Declared))
      Written = Declarator->getTypeSourceInfo();
    for (TypeLoc Part = Written ? Written->getTypeLoc() : TypeLoc(); Part;
         Part = Part.getNextTypeLoc()) {
      auto Alias = Part.getAs<TypedefTypeLoc>();
      auto Array = Part.getAs<ArrayTypeLoc>();
      if (isFromSwitchedMacro(Part.getBeginLoc()) ||
          (Alias && isConfigured(*Alias.getTypePtr()->getDecl())) ||
          (Array && isConfigured(Array.getSizeExpr())))
        return true;
    }
    const auto *Constant = dyn_cast<VarDecl>(&Declared);
    return Constant && Constant->getType().isConstQualified() && isConfigured(Constant->getInit());
  }

  bool isConfigured(const Stmt *Code) {
    bool Found = false;
    forEachStatement(Code, [&](const Stmt &Node) {
      const ValueDecl *Named = namedBy(Node);
      Found = Found || isFromSwitchedMacro(Node.getBeginLoc()) ||
              (Named && Seen.insert(Named).second && isConfigured(*Named));
    });
    return Found;
  }

  /// Judges the innermost call around a place, or else its statement.
  bool isConfiguredAt(SourceLocation Place, const Report &Found) {
    for (const FunctionDecl *Function : functionsAround(Place)) {
      const Stmt *Around = nullptr;
      for (const Stmt *Whole : around(outlineOf(*Function).Outermost, Place))
        forEachStatement(Whole, [&](const Stmt &Node) {
          SourceRange Written(Sources.getFileLoc(Node.getBeginLoc()),
                              Sources.getFileLoc(Node.getEndLoc()));
          const auto *Call = dyn_cast<CallExpr>(&Node);
          bool IsCloser =
              Found.SuitsAllInstances
                  ? !Around && !Call && Written.getBegin() == Place
                  : !Around ||
                        (Call && Unit.procedureBehind(Parsed.function(Call->getDirectCallee())));
          if (isa<Expr, DeclStmt>(Node) && IsCloser && Written.fullyContains(Place))
            Around = &Node;
        });
      Seen.clear();
      if (Around &&
          (Text.hasDirective(CharSourceRange::getTokenRange(inFile(Around->getSourceRange()))) ||
           isConfigured(Around)))
        return true;
    }
    return false;
  }

  ClangUnit &Parsed;
  Program &Unit;
  const SourceManager &Sources;
  Source Text;
  Conditionals Switches;
  Placed<FunctionDecl> Functions;
  llvm::DenseMap<const FunctionDecl *, Outline> Outlines;
  SourceLocation Edited;
  llvm::DenseSet<const Decl *> Seen;
};

} // namespace

void ClangAdvisor::vetFixes(Program &Unit, llvm::MutableArrayRef<Report> Standing) {
  Vetting Judge(Parsed, Unit);
  bool HasOtherFaults = llvm::any_of(
      Standing, [](const Report &Each) { return !Each.IsPedantic && !Each.FixIsGuard; });
  for (Report &Found : Standing) {
    auto Vet = [&](Fix &Edits, Location Advised) {
      if ((Found.FixIsGuard && HasOtherFaults) || llvm::any_of(Edits, [&](const Edit &Each) {
            return Judge.reachesFurther(Found, rangeOf(Each), Advised);
          }))
        Edits.clear();
    };
    Vet(Found.Edits, Found.Loc);
    for (Note &Each : Found.Notes)
      Vet(Each.Edits, Each.Loc);
  }
}

} // namespace mpilint
