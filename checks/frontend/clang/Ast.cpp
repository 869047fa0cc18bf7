#include "checks/frontend/clang/Ast.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace mpilint {

void forEachStatement(const Stmt *Root, llvm::function_ref<void(const Stmt &)> Visit) {
  for (SmallVector<const Stmt *, 32> Work{Root}; !Work.empty();) {
    const Stmt *Node = Work.pop_back_val();
    if (!Node)
      continue;
    Visit(*Node);
    size_t First = Work.size();
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Node))
      Work.append(Lambda->capture_init_begin(), Lambda->capture_init_end());
    else if (const auto *Captured = dyn_cast<CapturedStmt>(Node))
      Work.push_back(Captured->getCapturedStmt());
    else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Node))
      Work.push_back(Default->getExpr());
    else if (!isa<UnaryExprOrTypeTraitExpr>(Node))
      Work.append(Node->child_begin(), Node->child_end());
    std::reverse(Work.begin() + static_cast<ptrdiff_t>(First), Work.end());
  }
}

void forEachStatement(const FunctionDecl &Definition,
                      llvm::function_ref<void(const Stmt &)> Visit) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      forEachStatement(Init->getInit(), Visit);
  forEachStatement(Definition.getBody(), Visit);
}

const ValueDecl *declarationOf(const Expr *Expression) {
  Expression = Expression ? Expression->IgnoreParenImpCasts() : nullptr;
  if (const auto *Reference = dyn_cast_or_null<DeclRefExpr>(Expression))
    return Reference->getDecl();
  const auto *Member = dyn_cast_or_null<MemberExpr>(Expression);
  return Member ? Member->getMemberDecl() : nullptr;
}

bool outlastsFunction(const ValueDecl *Named) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
  return isa_and_nonnull<FieldDecl>(Named) || (Variable && Variable->hasGlobalStorage());
}

const ValueDecl *integerPlace(const Expr *Expression) {
  const ValueDecl *Named = declarationOf(Expression);
  return outlastsFunction(Named) && Named->getType()->isIntegerType() ? Named : nullptr;
}

const Expr *addressedBy(const Expr *Expression) {
  const auto *Unary =
      dyn_cast_or_null<UnaryOperator>(Expression ? Expression->IgnoreParenCasts() : nullptr);
  return Unary && Unary->getOpcode() == UO_AddrOf ? Unary->getSubExpr()->IgnoreParens() : nullptr;
}

bool isImpliedAddress(const Stmt *Node) {
  const auto *Unary = dyn_cast<UnaryOperator>(Node);
  return Unary && Unary->getOpcode() == UO_AddrOf &&
         Unary->getOperatorLoc() == Unary->getSubExpr()->getBeginLoc();
}

bool isCorrectedTypo(const ASTContext &Context, const Stmt &Node) {
  if (!isa<DeclRefExpr, MemberExpr>(Node) ||
      !Context.getDiagnostics().hasUncompilableErrorOccurred())
    return false;
  const ValueDecl *Named = declarationOf(cast<Expr>(&Node));
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation At = Sources.getSpellingLoc(cast<Expr>(Node).getExprLoc());
  if (!Named->getIdentifier() || Named->isImplicit() || At.isInvalid())
    return false;
  SmallString<32> Buffer;
  StringRef Written = Lexer::getSpelling(At, Buffer, Sources, Context.getLangOpts());
  return isValidAsciiIdentifier(Written) && Written != Named->getName();
}

const FunctionDecl *callOperatorOf(const CXXRecordDecl &Class) {
  if (Class.isLambda())
    return Class.getLambdaCallOperator();
  DeclarationName Name = Class.getASTContext().DeclarationNames.getCXXOperatorName(OO_Call);
  DeclContext::lookup_result Found = Class.lookup(Name);
  return Found.empty() ? nullptr : Found.front()->getAsFunction();
}

const CXXDestructorDecl *destructorOf(QualType Type) {
  const CXXRecordDecl *Record = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Record && Record->hasDefinition() && !Record->isInvalidDecl() &&
                 !Record->hasTrivialDestructor()
             ? Record->getDestructor()
             : nullptr;
}

QualType objectOwnedBy(QualType Pointer) {
  const auto *Instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Pointer->getAsCXXRecordDecl());
  if (standardClassName(Instance) != "unique_ptr" ||
      standardClassName(Instance->getTemplateArgs().asArray().back().getAsType()) !=
          "default_delete")
    return {};
  QualType Owned = firstTypeArgument(Instance);
  return Owned->isRecordType() && standardClassName(Owned).empty() && destructorOf(Owned)
             ? Owned
             : QualType();
}

std::string linkNameOf(const ValueDecl *Named) {
  PrintingPolicy Policy(Named->getLangOpts());
  Policy.AnonymousTagLocations = false;
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  if (const auto *Field = dyn_cast<FieldDecl>(Named); Field && !Field->getParent()->getIdentifier())
    if (const TypedefNameDecl *Alias = Field->getParent()->getTypedefNameForAnonDecl())
      return (Alias->getName() + "::" + Field->getName()).str();
  Named->getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
  if (const auto *Function = dyn_cast<FunctionDecl>(Named); Function && !Function->isExternC()) {
    Out << '(';
    llvm::interleaveComma(Function->parameters(), Out, [&](const ParmVarDecl *Param) {
      Param->getType().getCanonicalType().getUnqualifiedType().print(Out, Policy);
    });
    Out << ')';
  }
  return Name;
}

std::optional<int64_t> sizeOf(const ASTContext &Context, QualType Type) {
  if (Type.isNull() || Type->isDependentType() || Type->isIncompleteType() ||
      Type->isFunctionType() || Type->isUndeducedType() || Type->isPlaceholderType() ||
      Type->isSizelessType() || !Type->isConstantSizeType())
    return std::nullopt;
  const RecordDecl *Record = Context.getBaseElementType(Type)->getAsRecordDecl();
  if (Record && Record->isInvalidDecl())
    return std::nullopt;
  return Context.getTypeSizeInChars(Type).getQuantity();
}

StringRef standardClassName(const CXXRecordDecl *Record) {
  if (!Record || !Record->getIdentifier())
    return {};
  // The iterators of vectors and strings live in the implementation's own namespace.
  StringRef Name = Record->getName();
  return Record->isInStdNamespace() || Name == "__normal_iterator" ? Name : StringRef();
}

StringRef standardClassName(QualType Type) {
  return Type.isNull() ? StringRef() : standardClassName(Type->getAsCXXRecordDecl());
}

QualType firstTypeArgument(const CXXRecordDecl *Record) {
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Record);
  if (!Instance || Instance->getTemplateArgs().size() == 0 ||
      Instance->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return {};
  return Instance->getTemplateArgs()[0].getAsType();
}

int64_t offsetOf(const FieldDecl *Field) {
  const RecordDecl *Record = Field->getParent();
  if (Record->isInvalidDecl() || !Record->isCompleteDefinition() || Record->isDependentContext())
    return 0;
  return static_cast<int64_t>(Field->getASTContext().getFieldOffset(Field) / 8);
}

int64_t offsetOf(const CXXRecordDecl *Class, QualType Base) {
  const CXXRecordDecl *Parent = Base->getAsCXXRecordDecl();
  if (!Class || !Parent || Class->isInvalidDecl() || Parent->isInvalidDecl())
    return 0;
  const ASTContext &Context = Class->getASTContext();
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(Class);
  bool IsDirect = llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &Each) {
    return !Each.isVirtual() && Context.hasSameUnqualifiedType(Each.getType(), Base);
  });
  return (IsDirect ? Layout.getBaseClassOffset(Parent) : Layout.getVBaseClassOffset(Parent))
      .getQuantity();
}

} // namespace mpilint
