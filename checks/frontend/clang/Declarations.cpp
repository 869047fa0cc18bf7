//===- Declarations.cpp - Describing functions and variables --------------===//
// This runs for thousands of callees, so bodies and long names are left to
// entries of their own.
//===----------------------------------------------------------------------===//
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/Threads.h"
#include "checks/frontend/clang/Unit.h"
#include "checks/link/Library.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace mpilint {

FunctionRef ClangUnit::function(const FunctionDecl *Function) {
  return Function ? Form.refer<ir::Function>(Function->getCanonicalDecl()) : nullptr;
}

VariableRef ClangUnit::variable(const ValueDecl *Named) {
  if (!isa_and_nonnull<VarDecl, FieldDecl>(Named))
    return nullptr;
  return Form.refer<ir::Variable>(cast<ValueDecl>(Named->getCanonicalDecl()));
}

/// The declaration that says most.
static const FunctionDecl *fullestDeclaration(const void *Origin) {
  const auto *First = static_cast<const FunctionDecl *>(Origin);
  const FunctionDecl *Definition = nullptr;
  return First->hasBody(Definition) ? Definition : First->getMostRecentDecl();
}

const FunctionDecl *declarationOf(FunctionRef Function) {
  return Function ? fullestDeclaration(Function.slot()->Origin) : nullptr;
}

const ValueDecl *declarationOf(VariableRef Variable) {
  return Variable ? static_cast<const ValueDecl *>(Variable.slot()->Origin) : nullptr;
}

const FunctionDecl *ClangUnit::definitionOf(const FunctionDecl *Function) {
  const FunctionDecl *Definition = nullptr;
  // Of two rival definitions, every declaration must find the same one.
  if (!Function || !Function->getCanonicalDecl()->hasBody(Definition) ||
      Definition->hasSkippedBody() ||
      (Definition->isDependentContext() && !UnusedTemplates.contains(Definition)) ||
      Definition->isInvalidDecl() || Mpi.isForeign(Definition->getLocation()))
    return nullptr;
  return Definition;
}

bool ClangUnit::isLibrary(const FunctionDecl *Function) {
  const FunctionDecl *First = Function->getCanonicalDecl();
  bool IsUndeclared = First->isImplicit() && First->getIdentifier() && !Function->hasBody();
  // Like the system's libraries, a GPU kernel never calls MPI.
  return Function->getBuiltinID() != 0 || Mpi.isForeign(First->getLocation()) ||
         Function->hasAttr<CUDAGlobalAttr>() ||
         (IsUndeclared && libraryKindOf(First->getName()) != LibraryKind::Unlisted);
}

static bool isInBindings(const Decl &Declared) {
  const auto *Space =
      dyn_cast<NamespaceDecl>(Declared.getDeclContext()->getEnclosingNamespaceContext());
  return Space && Space->getName() == "MPI";
}

void ClangUnit::describe(const void *Origin, ir::Names &Into) {
  const auto *Named = static_cast<const ValueDecl *>(Origin);
  Into.Link = linkNameOf(Named);
  Into.Qualified = Named->getQualifiedNameAsString();
}

static ir::Function::Kind kindOf(const FunctionDecl &Function) {
  if (isa<CXXConstructorDecl>(Function))
    return ir::Function::Constructor;
  if (isa<CXXDestructorDecl>(Function))
    return ir::Function::Destructor;
  if (isa<CXXConversionDecl>(Function))
    return ir::Function::Conversion;
  return isa<CXXMethodDecl>(Function) ? ir::Function::Method : ir::Function::Free;
}

static std::string shortNameOf(const FunctionDecl &Function) {
  if (isa<CXXDestructorDecl, CXXConversionDecl>(Function))
    return "";
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    return Constructor->getParent()->getName().str();
  return Function.getIdentifier() ? Function.getName().str() : Function.getNameAsString();
}

static void describeMethod(ClangUnit &Unit, const CXXMethodDecl &Method, ir::Function &Into) {
  Into.Class = Unit.type(Unit.Context.getCanonicalTagType(Method.getParent()));
  Into.IsVirtual = Method.isVirtual();
  Into.IsConst = Method.isConst();
  Into.IsStatic = Method.isStatic();
  for (const CXXMethodDecl *Overridden : Method.overridden_methods())
    Into.Overrides.push_back(Unit.function(Overridden));
}

static void describeBody(ClangUnit &Unit, const FunctionDecl &Definition, ir::Function &Into) {
  const Stmt *Body = Definition.getBody();
  Into.Body = Unit.node(Body);
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Body))
    Into.LastStatement = Unit.node(Block->body_back());
  Into.IsCoroutine = isa_and_nonnull<CoroutineBodyStmt>(Body);
  Into.Mentions = Unit.Form.refer<ir::Outline>(&Definition);
  Into.Uses = Unit.Form.refer<ir::Usage>(&Definition);
  Into.Changes = Unit.Form.refer<ir::Effects>(&Definition);
  Into.Instructions = Unit.Form.refer<ir::Code>(cast<Decl>(&Definition));
}

void ClangUnit::describe(const void *Origin, ir::Function &Into) {
  const FunctionDecl &Function = *fullestDeclaration(Origin);
  const SourceManager &Sources = Context.getSourceManager();
  Into.Is = kindOf(Function);
  Into.Name = shortNameOf(Function);
  Into.LongNames = Form.refer<ir::Names>(cast<ValueDecl>(&Function));
  Into.Loc = locationOf(Function.getLocation());
  Into.Proc = procedureOf(&Function);
  Into.Params.reserve(Function.getNumParams());
  for (const ParmVarDecl *Param : Function.parameters())
    Into.Params.push_back(variable(Param));
  Into.Result = type(Function.getReturnType());
  if (const TemplateArgumentList *Arguments = Function.getTemplateSpecializationArgs();
      Arguments && Arguments->size() > 0 && Arguments->get(0).getKind() == TemplateArgument::Type)
    Into.FirstArgument = type(Arguments->get(0).getAsType());
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    describeMethod(*this, *Method, Into);
  if (definitionOf(&Function))
    describeBody(*this, Function, Into);

  Into.IsMain = Function.isMain();
  Into.IsExternal = Function.isExternallyVisible();
  Into.IsInline = Function.isInlined();
  Into.IsInstance = Function.isTemplateInstantiation();
  Into.IsGeneric = Function.isDependentContext();
  Into.IsInMainFile = Sources.isInMainFile(Sources.getExpansionLoc(Function.getLocation()));
  Into.IsLibrary = isLibrary(&Function);
  Into.IsStandard = Function.isInStdNamespace();
  Into.IsBuiltin = Function.getBuiltinID() != 0;
  Into.IsBinding = isInBindings(Function);
  Into.HasCLinkage = Function.isExternC();
  Into.NeverReturns = Function.isNoReturn();
  const auto *Format = Function.getAttr<FormatAttr>();
  Into.IsPrintfLike = Format && Format->getType()->getName() == "printf";
  Into.IsDefaulted = Function.isDefaulted();
  Into.IsThreadQuery = isThreadQuery(Function);
}

static ir::Variable::Storage storageOf(const VarDecl &Variable) {
  if (isa<ParmVarDecl>(Variable))
    return ir::Variable::Parameter;
  if (Variable.isStaticLocal())
    return ir::Variable::StaticLocal;
  return Variable.hasGlobalStorage() ? ir::Variable::Global : ir::Variable::Local;
}

/// Looks through OpenMP's regions, which are contexts of their own.
static const FunctionDecl *functionAround(const Decl &Local) {
  const DeclContext *Around = Local.getDeclContext();
  while (Around && !isa<FunctionDecl>(Around))
    Around = Around->getParent();
  return cast_or_null<FunctionDecl>(Around);
}

/// Whether this unit shows what a global or a static local starts out as.
static bool hasStartingValue(const VarDecl &Variable) {
  const Expr *Init = Variable.getAnyInitializer();
  QualType Type = Variable.getMostRecentDecl()->getType();
  bool IsDefined = Init || Variable.hasDefinition() != VarDecl::DeclarationOnly;
  return IsDefined && !Variable.isInvalidDecl() && !Type->isReferenceType() &&
         sizeOf(Variable.getASTContext(), Type) && !(Init && Init->isValueDependent());
}

void ClangUnit::describe(const void *Origin, ir::Variable &Into) {
  const auto *Named = static_cast<const ValueDecl *>(Origin);
  QualType Type = cast<ValueDecl>(Named->getMostRecentDecl())->getType();
  if (Named->getIdentifier())
    Into.Name = Named->getName();
  Into.LongNames = Form.refer<ir::Names>(Named);
  Into.Loc = locationOf(Named->getLocation());
  Into.Of = type(Type);
  Into.IsExternal = Named->isExternallyVisible();
  Into.IsForeign = Mpi.isForeign(Named->getLocation());
  Into.IsImmutable = Type.isConstant(Context);
  if (!Into.Name.empty() && isInBindings(*Named))
    Into.Binds = findConstant("MPI_" + Into.Name);
  if (const auto *Field = dyn_cast<FieldDecl>(Named)) {
    Into.Kept = ir::Variable::Member;
    Into.Owner = record(Field->getParent());
    Into.Offset = offsetOf(Field);
    Into.IsBitField = Field->isBitField();
    return;
  }
  const auto &Variable = *cast<VarDecl>(Named);
  Into.Kept = storageOf(Variable);
  if (Into.Kept != ir::Variable::Global)
    Into.In = function(functionAround(Variable));
  if (const auto *Param = dyn_cast<ParmVarDecl>(Named))
    Into.Position = Param->getFunctionScopeIndex();
  if (Into.IsForeign)
    return;
  Into.IsPerThread =
      Variable.getTLSKind() != VarDecl::TLS_None || Variable.hasAttr<OMPThreadPrivateDeclAttr>();
  Into.IsFromThreadQuery = mentionsThreadQuery(Variable.getInit());
  if (Into.isStatic() && hasStartingValue(Variable))
    Into.Initializer = Form.refer<ir::Code>(cast<Decl>(&Variable));
}

} // namespace mpilint
