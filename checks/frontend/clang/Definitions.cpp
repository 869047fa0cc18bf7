#include "checks/frontend/clang/Definitions.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace mpilint {
namespace {

/// Also knows a call whose arguments depend on a template's parameters.
bool namesProcedure(const Stmt &Node) {
  const auto *Call = dyn_cast<CallExpr>(&Node);
  if (!Call)
    return false;
  const auto *Unresolved = dyn_cast<UnresolvedLookupExpr>(Call->getCallee());
  if (Unresolved && Unresolved->getNumDecls() == 1)
    return procedureOf(dyn_cast<FunctionDecl>(*Unresolved->decls_begin()));
  return procedureOf(Call->getDirectCallee());
}

class Collector {
public:
  Collector(Program &Unit, bool MainFileOnly)
      : Unit(Unit), Sources(Unit.Context.getSourceManager()), MainFileOnly(MainFileOnly) {}

  Definitions run() {
    // An editor narrows the scope to the main file, and so spares us loading its preamble.
    for (const Decl *Each : Unit.Context.getTraversalScope())
      collect(Each);
    for (const FunctionDecl *Each : std::vector(Found.Initializers))
      collectLocal(Each);
    for (size_t Next = 0; Next < Functions.size(); ++Next)
      collectLocal(Functions[Next]);

    Found.Functions.assign(Functions.begin(), Functions.end());
    // A precompiled header changes the order in which instances are met.
    auto Place = [&](const FunctionDecl *Function) {
      SourceLocation Loc = Sources.getExpansionLoc(Function->getLocation());
      return std::pair(Sources.getFilename(Loc), Sources.getFileOffset(Loc));
    };
    llvm::sort(Found.Functions, [&](const FunctionDecl *A, const FunctionDecl *B) {
      return A->getLocation() == B->getLocation() ? Unit.nameOf(A) < Unit.nameOf(B)
                                                  : Place(A) < Place(B);
    });
    return std::move(Found);
  }

private:
  bool isWanted(const Decl &Declared) {
    FileID File = Sources.getFileID(Sources.getExpansionLoc(Declared.getLocation()));
    auto [Entry, IsNew] = Wanted.try_emplace(File, File == Sources.getMainFileID());
    if (IsNew && !Entry->second && !MainFileOnly)
      Entry->second = Sources.getBufferData(File).contains("MPI_");
    return Entry->second;
  }

  void collect(const Decl *Declared) {
    if (!Declared || Declared->isInvalidDecl() ||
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
    if (!Function.doesThisDeclarationHaveABody() || Function.isImplicit() || !isWanted(Function))
      return;
    if (Unit.definitionOf(&Function))
      Functions.insert(&Function);
    else if (Function.isDependentContext())
      forEachStatement(Function, [&](const Stmt &Node) {
        if (namesProcedure(Node))
          Found.GenericCalls.emplace_back(Node.getBeginLoc(), &Function);
      });
  }

  /// Lambdas turn up as callees.
  void collectLocal(const FunctionDecl *Function) {
    const Outline &Body = Unit.outlineOf(Function);
    for (const FunctionDecl *Callee : Body.Callees)
      if ((Callee->getParentFunctionOrMethod() || isLambdaCallOperator(Callee)) &&
          Unit.definitionOf(Callee) && !Callee->isImplicit())
        Functions.insert(Unit.definitionOf(Callee));
    for (const CXXRecordDecl *Class : Body.LocalClasses)
      collect(Class);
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
    Found.Initializers.push_back(Function);
  }

  Program &Unit;
  const SourceManager &Sources;
  const bool MainFileOnly;
  llvm::DenseMap<FileID, bool> Wanted;
  llvm::SetVector<const FunctionDecl *> Functions;
  Definitions Found;
};

} // namespace

Definitions findDefinitions(Program &Unit, bool MainFileOnly) {
  return Collector(Unit, MainFileOnly).run();
}

} // namespace mpilint
