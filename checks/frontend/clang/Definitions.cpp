#include "checks/frontend/clang/Definitions.h"
#include "checks/frontend/clang/Ast.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace mpilint {
namespace {

bool namesProcedure(const Stmt &Node) {
  return isa<CallExpr>(Node) && procedureOf(CallSyntax::of(&Node)->Callee);
}

class Collector {
public:
  Collector(ClangUnit &Unit, bool MainFileOnly)
      : Unit(Unit), Sources(Unit.Context.getSourceManager()), MainFileOnly(MainFileOnly) {}

  void run() {
    // An editor narrows the scope to the main file, and so spares us loading its preamble.
    for (const Decl *Each : Unit.Context.getTraversalScope())
      collect(Each);
    for (FunctionRef Each : std::vector(Unit.Form.Initializers))
      collectLocal(declarationOf(Each));
    for (size_t Next = 0; Next < Functions.size(); ++Next)
      collectLocal(Functions[Next]);

    for (const FunctionDecl *Each : Functions)
      Unit.UnusedTemplates.erase(Each->getTemplateInstantiationPattern());

    auto Sorted = Functions.takeVector();
    // A precompiled header changes the order in which instances are met.
    auto Place = [&](const FunctionDecl *Function) {
      SourceLocation Loc = Sources.getExpansionLoc(Function->getLocation());
      return std::pair(Sources.getFilename(Loc), Sources.getFileOffset(Loc));
    };
    llvm::sort(Sorted, [&](const FunctionDecl *A, const FunctionDecl *B) {
      return A->getLocation() == B->getLocation() ? linkNameOf(A) < linkNameOf(B)
                                                  : Place(A) < Place(B);
    });
    for (const FunctionDecl *Each : Sorted)
      Unit.Form.Functions.push_back(Unit.function(Each));
  }

private:
  bool isWanted(const Decl &Declared) {
    FileID File = Sources.getFileID(Sources.getExpansionLoc(Declared.getLocation()));
    auto [Entry, IsNew] = Wanted.try_emplace(File, File == Sources.getMainFileID());
    if (IsNew && !Entry->second && !MainFileOnly)
      Entry->second =
          std::string_view(Sources.getBufferData(File)).find("MPI_") != std::string_view::npos;
    return Entry->second;
  }

  /// Most declarations are prototypes and types, and to find their files takes time.
  bool mayHoldCode(const Decl &Declared) const {
    if (const auto *Function = dyn_cast<FunctionDecl>(&Declared))
      return Function->doesThisDeclarationHaveABody();
    return Unit.Context.getLangOpts().CPlusPlus ? !isa<TypedefNameDecl, EnumDecl>(Declared)
                                                : isa<TranslationUnitDecl>(Declared);
  }

  void collect(const Decl *Declared) {
    if (!Declared || Declared->isInvalidDecl() || !mayHoldCode(*Declared) ||
        (!isa<TranslationUnitDecl>(Declared) && Unit.Mpi.isForeign(Declared->getLocation())))
      return;
    if (const auto *Function = dyn_cast<FunctionDecl>(Declared)) {
      collectFunction(*Function);
    } else if (const auto *Generic = dyn_cast<FunctionTemplateDecl>(Declared)) {
      collect(Generic->getTemplatedDecl());
      if (Generic->isCanonicalDecl())
        for (const FunctionDecl *Instance : Generic->specializations())
          collect(Instance->getDefinition());
    } else if (const auto *Class = dyn_cast<ClassTemplateDecl>(Declared)) {
      collect(Class->getTemplatedDecl());
      if (Class->isCanonicalDecl())
        for (const Decl *Instance : Class->specializations())
          collect(Instance);
    } else if (const auto *Friend = dyn_cast<FriendDecl>(Declared)) {
      collect(Friend->getFriendDecl());
    } else if (const auto *Variable = dyn_cast<VarDecl>(Declared)) {
      collectInitializer(*Variable, Variable->getInit());
    } else if (const auto *Field = dyn_cast<FieldDecl>(Declared)) {
      collectInitializer(*Field, Field->getInClassInitializer());
    } else if (isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(Declared)) {
      for (const Decl *Each : cast<DeclContext>(Declared)->decls())
        collect(Each);
    }
  }

  void collectFunction(const FunctionDecl &Function) {
    if (Function.isImplicit())
      return;
    // Other units would take a definition that is left out for one with no source.
    const bool IsOnlyDefinition = !MainFileOnly && !Function.isInlined() &&
                                  !Function.isTemplated() && !Function.isTemplateInstantiation() &&
                                  Function.isExternallyVisible();
    if (!IsOnlyDefinition && !isWanted(Function))
      return;
    if (Unit.definitionOf(&Function))
      Functions.insert(&Function);
    else if (Function.isDependentContext())
      forEachStatement(Function, [&](const Stmt &Node) {
        if (!namesProcedure(Node))
          return;
        Unit.Form.GenericCalls.push_back(
            {locationOf(Node.getBeginLoc()), Unit.function(&Function)});
        // With an error, what is left of a template cannot be told from what depends on a
        // parameter.
        if (Unit.Form.IsWhole && isa<CompoundStmt>(Function.getBody()))
          Unit.UnusedTemplates.insert(&Function);
      });
  }

  /// Lambdas turn up as callees.
  void collectLocal(const FunctionDecl *Function) {
    for (FunctionRef Each : Unit.function(Function)->Mentions->Callees)
      if (const FunctionDecl *Callee = Unit.definitionOf(declarationOf(Each));
          Callee && !Callee->isImplicit() &&
          (Callee->getParentFunctionOrMethod() || isLambdaCallOperator(Callee)))
        Functions.insert(Callee);
    collectClasses(*Function);
  }

  void collectClasses(const DeclContext &Scope) {
    for (const Decl *Each : Scope.decls())
      if (const auto *OpenMpRegion = dyn_cast<CapturedDecl>(Each))
        collectClasses(*OpenMpRegion);
      else if (isa<CXXRecordDecl>(Each) && !Each->isImplicit())
        collect(Each);
  }

  /// The function belongs to no scope, so nothing else that reads the AST meets it.
  void collectInitializer(const ValueDecl &Owner, const Expr *Init) {
    ASTContext &Context = Unit.Context;
    if (!Init || !Context.getLangOpts().CPlusPlus || Owner.isTemplated() ||
        Owner.getType()->isUndeducedType() || !isWanted(Owner))
      return;
    bool HasCode = false;
    forEachStatement(
        Init, [&](const Stmt &Node) { HasCode |= namesProcedure(Node) || isa<LambdaExpr>(Node); });
    if (!HasCode)
      return;
    FunctionDecl *Function = FunctionDecl::Create(
        Context, Context.getTranslationUnitDecl(), Owner.getBeginLoc(), Owner.getLocation(),
        Owner.getDeclName(), Context.getFunctionType(Owner.getType(), {}, {}), nullptr, SC_Static);
    Stmt *Return =
        ReturnStmt::Create(Context, Init->getBeginLoc(), const_cast<Expr *>(Init), nullptr);
    Function->setBody(
        CompoundStmt::Create(Context, Return, {}, Init->getBeginLoc(), Init->getEndLoc()));
    Unit.Form.Initializers.push_back(Unit.function(Function));
  }

  ClangUnit &Unit;
  const SourceManager &Sources;
  const bool MainFileOnly;
  llvm::DenseMap<FileID, bool> Wanted;
  llvm::SetVector<const FunctionDecl *> Functions;
};

void listGlobals(ClangUnit &Unit) {
  llvm::SetVector<VariableRef, std::vector<VariableRef>> Globals;
  SmallVector<const DeclContext *> Scopes{Unit.Context.getTranslationUnitDecl()};
  for (size_t Next = 0; Next < Scopes.size(); ++Next)
    for (const Decl *Declared : Scopes[Next]->noload_decls()) {
      if (!isa<VarDecl, NamespaceDecl, LinkageSpecDecl>(Declared) ||
          !Unit.Context.getSourceManager().isInMainFile(Declared->getLocation()))
        continue;
      if (const auto *Variable = dyn_cast<VarDecl>(Declared))
        Globals.insert(Unit.variable(Variable));
      else
        Scopes.push_back(cast<DeclContext>(Declared));
    }
  Unit.Form.Globals = Globals.takeVector();
}

} // namespace

void listDefinitions(ClangUnit &Unit, bool MainFileOnly) {
  Collector(Unit, MainFileOnly).run();
  listGlobals(Unit);
}

} // namespace mpilint
