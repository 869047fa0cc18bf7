#include "checks/link/Program.h"
#include "checks/frontend/clang/lowering/Lowering.h"
#include "checks/frontend/clang/Threads.h"
#include "checks/link/Bindings.h"
#include "checks/ir/Layout.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/StmtOpenMP.h"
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

const Expr *addressedBy(const Expr *Expression) {
  const auto *Unary =
      dyn_cast_or_null<UnaryOperator>(Expression ? Expression->IgnoreParenCasts() : nullptr);
  return Unary && Unary->getOpcode() == UO_AddrOf ? Unary->getSubExpr()->IgnoreParens() : nullptr;
}

const CXXDestructorDecl *destructorOf(QualType Type) {
  const CXXRecordDecl *Record = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Record && Record->hasDefinition() && !Record->isInvalidDecl() &&
                 !Record->hasTrivialDestructor()
             ? Record->getDestructor()
             : nullptr;
}

bool isImpliedAddress(const Stmt *Node) {
  const auto *Unary = dyn_cast<UnaryOperator>(Node);
  return Unary && Unary->getOpcode() == UO_AddrOf &&
         Unary->getOperatorLoc() == Unary->getSubExpr()->getBeginLoc();
}

const FunctionDecl *callOperatorOf(const CXXRecordDecl &Class) {
  if (Class.isLambda())
    return Class.getLambdaCallOperator();
  DeclarationName Name = Class.getASTContext().DeclarationNames.getCXXOperatorName(OO_Call);
  DeclContext::lookup_result Found = Class.lookup(Name);
  return Found.empty() ? nullptr : Found.front()->getAsFunction();
}

Program::Program(ASTContext &Context, const Knowledge *Project)
    : Context(Context), Mpi(Context), Project(Project) {}

bool Program::isLibrary(const FunctionDecl *Function) {
  const FunctionDecl *First = Function->getCanonicalDecl();
  bool IsUndeclared = First->isImplicit() && First->getIdentifier() && !Function->hasBody();
  return Function->getBuiltinID() != 0 || Mpi.isForeign(First->getLocation()) ||
         (IsUndeclared && libraryKindOf(First->getName()) != LibraryKind::Unlisted);
}

LibraryKind Program::kindOf(const FunctionDecl *Function) {
  const NamedDecl *Named = Function;
  if (const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(Function))
    Named = Constructor->getParent();
  return Named && Named->getIdentifier() && isLibrary(Function) ? libraryKindOf(Named->getName())
                                                                : LibraryKind::Unlisted;
}

bool Program::hasSource(const FunctionDecl *Function) {
  return Function && (definitionOf(Function) || !ask(DefinedKey + nameOf(Function)).empty());
}

bool Program::isCorrectedTypo(const Stmt &Node) const {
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

const FunctionDecl *Program::definitionOf(const FunctionDecl *Function) {
  const FunctionDecl *Definition = nullptr;
  if (!Function || !Function->hasBody(Definition) || Definition->hasSkippedBody() ||
      Definition->isDependentContext() || Definition->isInvalidDecl() ||
      Mpi.isForeign(Definition->getLocation()))
    return nullptr;
  return Definition;
}

const ValueDecl *integerPlace(const Expr *Expression) {
  const ValueDecl *Named = declarationOf(Expression);
  const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
  bool Lasts = isa_and_nonnull<FieldDecl>(Named) || (Variable && Variable->hasGlobalStorage());
  return Lasts && Named->getType()->isIntegerType() ? Named : nullptr;
}

static bool isOperation(const Stmt &Node) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node))
    return Unary->isIncrementDecrementOp();
  return !isa<Expr, NullStmt, CompoundStmt>(Node) ||
         isa<CallExpr, CXXConstructExpr, BinaryOperator, ArraySubscriptExpr, MemberExpr>(Node);
}

static void addToOutline(Program &Unit, Outline &Into, const Stmt &Node) {
  auto AddCallee = [&](const FunctionDecl *Callee) {
    if (Callee && !Callee->isTrivial())
      Into.Callees.insert(Callee->getCanonicalDecl());
  };
  Into.Size += isOperation(Node);
  if (const FunctionDecl *Started = threadStartedBy(Unit, Node))
    Into.Threads.push_back(Started);
  if (std::optional<CallSyntax> Call = CallSyntax::of(&Node)) {
    AddCallee(Call->Callee);
    if (!Call->Callee)
      Into.Own |= Unseen;
    else if (Unit.procedureBehind(Call->Callee))
      Into.MpiCalls.push_back(Call->Node);
  } else if (isa<DeclRefExpr, MemberExpr>(Node)) {
    const ValueDecl *Named = declarationOf(cast<Expr>(&Node));
    AddCallee(dyn_cast<FunctionDecl>(Named));
    if (!Into.NamesMpiTypes && Named->getType()->getAs<TypedefType>()) {
      Shape Type = Unit.shapeOf(Named->getType());
      Into.NamesMpiTypes = Type.IsFileSized || Type.Handle != HandleKind::None ||
                           (Type.Bytes == 8 && hasTypedef(Named->getType(), "MPI_Aint"));
    }
    if (const auto *Variable = dyn_cast<VarDecl>(Named); Variable && Variable->hasGlobalStorage())
      Into.Globals.insert(Variable->getCanonicalDecl());
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Node)) {
    AddCallee(Construct->getConstructor());
    AddCallee(destructorOf(Construct->getType()));
  } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&Node)) {
    AddCallee(destructorOf(Temporary->getType()));
  } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&Node)) {
    if (!Delete->getDestroyedType().isNull())
      AddCallee(destructorOf(Delete->getDestroyedType()));
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node)) {
    if (const FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator())
      llvm::for_each(Generic->specializations(), AddCallee);
    else
      AddCallee(Lambda->getCallOperator());
  } else if (const auto *Assign = dyn_cast<BinaryOperator>(&Node);
             Assign && Assign->isAssignmentOp()) {
    const Expr *Stored = Assign->getRHS()->IgnoreParenCasts();
    if (const auto *Sign = dyn_cast<UnaryOperator>(Stored))
      Stored = Sign->getSubExpr();
    if (const ValueDecl *Place = integerPlace(Assign->getLHS());
        Place && (Assign->isCompoundAssignmentOp() ||
                  (!isa<IntegerLiteral>(Stored) && declarationOf(Stored) != Place)))
      Into.AssignedPlaces.insert(Place);
  } else if (const auto *Step = dyn_cast<UnaryOperator>(&Node);
             Step && Step->isIncrementDecrementOp()) {
    if (const ValueDecl *Place = integerPlace(Step->getSubExpr()))
      Into.AssignedPlaces.insert(Place);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(&Node)) {
    for (const Decl *Declared : Declarations->decls())
      if (const auto *Class = dyn_cast<CXXRecordDecl>(Declared))
        Into.LocalClasses.push_back(Class);
      else if (const auto *Cleanup = Declared->getAttr<CleanupAttr>())
        AddCallee(Cleanup->getFunctionDecl());
  } else if (isa<AtomicExpr>(Node)) {
    Into.Own |= Locks;
  } else if (isa<CXXNewExpr, CXXThrowExpr>(Node)) {
    Into.Own |= isa<CXXNewExpr>(Node) ? Allocates : Exits;
  }
}

const Outline &Program::outlineOf(const FunctionDecl *Definition) {
  if (auto Known = Outlines.find(Definition); Known != Outlines.end())
    return *Known->second;
  auto Made = std::make_unique<Outline>();
  forEachStatement(*Definition, [&](const Stmt &Node) { addToOutline(*this, *Made, Node); });
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(Definition)) {
    SmallVector<QualType> Parts;
    for (const FieldDecl *Field : Destructor->getParent()->fields())
      Parts.push_back(Field->getType());
    for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
      Parts.push_back(Base.getType());
    for (QualType Part : Parts)
      if (const CXXDestructorDecl *Inner = destructorOf(Part))
        Made->Callees.insert(Inner->getCanonicalDecl());
  }
  return *(Outlines[Definition] = std::move(Made));
}

std::vector<const FunctionDecl *> Program::functionsAssigning(const ValueDecl *Place) const {
  std::vector<const FunctionDecl *> Found;
  for (const auto &[Function, Body] : Outlines)
    if (Body->AssignedPlaces.contains(Place))
      Found.push_back(Function);
  return Found;
}

std::vector<const FunctionDecl *> Program::reachableFrom(const FunctionDecl *Root) {
  llvm::SetVector<const FunctionDecl *> Found;
  Found.insert(Root);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (const FunctionDecl *Callee : outlineOf(Found[Next]).Callees)
      if (const FunctionDecl *Definition = definitionOf(Callee))
        Found.insert(Definition);
  return {Found.begin(), Found.end()};
}

/// The traits of a function that has no body here.
static Traits declaredTraits(Program &Unit, const FunctionDecl *Function) {
  if (const Procedure *Proc = procedureOf(Function))
    return traitsOf(*Proc);
  Traits Found = Function->isNoReturn() ? Exits : 0;
  const Summary &Known = Unit.summaryOf(Function);
  if (Known.Wraps)
    return traitsOf(*Known.Wraps->Proc);
  if (Unit.isLibrary(Function) && !Known.NeverReturns && !Known.Allocates) {
    LibraryKind Kind = Unit.kindOf(Function);
    return Found | (Kind == LibraryKind::Allocates ? Allocates : 0) |
           (Kind == LibraryKind::Locks ? Locks : 0);
  }
  if (Known.FirstCollective)
    Found |= Collectives;
  if (Known.Checks != Demands())
    Found |= Exits;
  return Found | (Known.NeverReturns ? Exits
                  : Known.Allocates  ? Allocates
                  : Known.Returns    ? 0
                                     : Unseen);
}

Traits Program::traitsOf(const FunctionDecl *Function) {
  if (!Function)
    return Unseen;
  if (auto Known = DeclaredTraits.find(Function->getCanonicalDecl()); Known != DeclaredTraits.end())
    return Known->second;
  // A walk that stops at finished functions; recursion needs no special case.
  Traits Found = 0;
  llvm::SmallSetVector<const FunctionDecl *, 16> Work;
  Work.insert(Function->getCanonicalDecl());
  for (size_t Next = 0; Next < Work.size(); ++Next) {
    if (auto Known = DeclaredTraits.find(Work[Next]); Known != DeclaredTraits.end()) {
      Found |= Known->second;
    } else if (const FunctionDecl *Definition = definitionOf(Work[Next])) {
      const Outline &Body = outlineOf(Definition);
      Found |= Body.Own;
      Work.insert(Body.Callees.begin(), Body.Callees.end());
    } else {
      Traits Declared = declaredTraits(*this, Work[Next]);
      Found |= DeclaredTraits[Work[Next]] = Declared;
    }
  }
  return DeclaredTraits[Function->getCanonicalDecl()] = Found;
}

std::string Program::nameOf(const ValueDecl *Named) const {
  PrintingPolicy Policy(Context.getLangOpts());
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

std::string Program::ask(const llvm::Twine &Question) {
  std::string Text = Question.str();
  return Asked[Text] = Project ? Project->answer(Text) : "";
}

const Summary &Program::summaryOf(const FunctionDecl *Function) {
  static const Summary Nothing;
  auto [Entry, IsNew] = Summaries.try_emplace(Function->getCanonicalDecl());
  if (IsNew && isInBindings(*Function) && isLibrary(Function))
    Entry->second = std::make_unique<Summary>(Summary{.Wraps = bindingOf(*Function)});
  else if (IsNew && Project && !definitionOf(Function) && !procedureOf(Function) &&
           !Function->isInStdNamespace() && !Function->getBuiltinID()) {
    // Nothing is learned about a library's functions, but the user may declare something.
    std::string Question = (SummaryKey + nameOf(Function)).str();
    std::string Answer = isLibrary(Function) ? Project->answer(Question) : ask(Question);
    if (!Answer.empty())
      Entry->second = std::make_unique<Summary>(Summary::parse(Answer));
  }
  return Entry->second ? *Entry->second : Nothing;
}

const Procedure *Program::procedureBehind(const FunctionDecl *Function) {
  if (const Procedure *Proc = procedureOf(Function); Proc || !Function)
    return Proc;
  const std::optional<Wrapper> &Wraps = summaryOf(Function).Wraps;
  return Wraps ? Wraps->Proc : nullptr;
}

bool Program::onlyBorrows(const FunctionDecl *Function, unsigned Position) {
  if (const Procedure *Proc = procedureOf(Function))
    return Position < Proc->Params.size() && Proc->Params[Position].Passed == Parameter::In;
  const FunctionDecl *Definition = definitionOf(Function);
  if (!Definition || Position >= Definition->getNumParams())
    return false;
  const ParmVarDecl *Param = Definition->getParamDecl(Position);
  if (auto [Known, IsNew] = Borrowed.try_emplace(Param, true); !IsNew)
    return Known->second;
  int Unexplained = 0;
  forEachStatement(*Definition, [&](const Stmt &Node) {
    Unexplained += isa<DeclRefExpr>(Node) && cast<DeclRefExpr>(Node).getDecl() == Param;
    if (const auto *Call = dyn_cast<CallExpr>(&Node); Call && !isa<CXXOperatorCallExpr>(Call))
      for (unsigned Each = 0; Each < Call->getNumArgs(); ++Each)
        Unexplained -= declarationOf(Call->getArg(Each)) == Param &&
                       onlyBorrows(Call->getDirectCallee(), Each);
  });
  return Borrowed[Param] = Unexplained == 0;
}

Traits Program::projectTraitsOf(const FunctionDecl *Function) {
  Traits Found = Unseen;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Function);
  if (Function && !(Method && Method->isVirtual()))
    llvm::to_integer(ask(TraitsKey + nameOf(Function)), Found);
  return Found;
}

const std::optional<Holding> &Program::holdingOf(const ValueDecl *Place) {
  auto [Entry, IsNew] = Holdings.try_emplace(Place->getCanonicalDecl());
  if (IsNew && Project && (isa<FieldDecl>(Place) || Place->isExternallyVisible()) &&
      !Mpi.isForeign(Place->getLocation()))
    Entry->second = Holding::parse(ask(HoldingKey + nameOf(Place)));
  return Entry->second;
}

void Program::assumeHolding(const ValueDecl *Place, std::optional<Holding> Held) {
  Holdings[Place->getCanonicalDecl()] = std::move(Held);
}

Shape Program::shapeOf(QualType Type) {
  if (Type.isNull() || Type->isDependentType())
    return {};
  auto [Entry, IsNew] = Shapes.try_emplace(Type.getTypePtr());
  Shape &Found = Entry->second;
  if (!IsNew)
    return Found;
  Found.Handle = Mpi.handleKindOf(Type);
  if (Type->isBooleanType())
    Found.Is = Shape::Bool;
  else if (Type->isIntegralOrEnumerationType() || Found.Handle != HandleKind::None)
    Found.Is = Shape::Int;
  else if (Type->isPointerType() || Type->isReferenceType() || Type->isNullPtrType())
    Found.Is = Shape::Pointer;
  else if (Type->isScalarType() || Type->isVectorType() || Type->isAtomicType())
    Found.Is = Shape::Real;
  else
    return Found;
  Found.Bytes = static_cast<uint8_t>(
      sizeOf(Context, Type->isReferenceType() ? QualType(Context.VoidPtrTy) : Type).value_or(0));
  Found.Signed = !Type->isUnsignedIntegerOrEnumerationType();
  Found.IsFileSized =
      Found.Bytes == 8 && (hasTypedef(Type, "MPI_Offset") || hasTypedef(Type, "MPI_Count") ||
                           hasTypedef(Type, "__off_t"));
  return Found;
}

Value Program::valueOf(Constant Name) const {
  // Code that never names a constant can at most rely on its being negative.
  auto Known = Numbers.find(Name);
  return {.Amount = Known == Numbers.end() ? -2 : Known->second, .Is = Value::Number, .Name = Name};
}

std::optional<bool> Program::hasFlag(const Value &Flags, Constant Flag) const {
  auto Known = Numbers.find(Flag);
  if (!Flags.constant())
    return std::nullopt;
  return Known != Numbers.end() && (*Flags.constant() & Known->second) != 0;
}

Value Program::addressOf(const FunctionDecl *Function) {
  auto Known = llvm::find(Addressed, Function->getCanonicalDecl());
  auto Position = static_cast<uint32_t>(Known - Addressed.begin());
  if (Known == Addressed.end())
    Addressed.push_back(Function->getCanonicalDecl());
  return {.Id = Position, .Is = Value::Function};
}

const Expr *Program::impliedAddressOf(const Expr *Referent) {
  const Expr *&Made = ImpliedAddresses[Referent];
  if (!Made)
    Made = UnaryOperator::Create(Context, const_cast<Expr *>(Referent->IgnoreImpCasts()), UO_AddrOf,
                                 Context.getPointerType(Referent->getType()), VK_PRValue,
                                 OK_Ordinary, Referent->getBeginLoc(), false, {});
  return Made;
}

Key Program::keyOf(const Decl *Named) {
  return Keys.try_emplace(Named->getCanonicalDecl(), mix(0x6b, Keys.size())).first->second;
}

const Code &Program::codeOf(const FunctionDecl *Definition) {
  if (auto Known = Lowered.find(Definition); Known != Lowered.end())
    return *Known->second;
  std::unique_ptr<Code> Made = Lowering(*this, Definition).lowerFunction();
  return *(Lowered[Definition] = std::move(Made));
}

std::unique_ptr<Code> Program::startupOf(const FunctionDecl *Entry) {
  llvm::SetVector<const VarDecl *> Globals;
  if (Entry->isMain())
    for (const Decl *Declared : Context.getTranslationUnitDecl()->noload_decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Declared);
          Variable && Context.getSourceManager().isInMainFile(Variable->getLocation()))
        Globals.insert(Variable->getCanonicalDecl());
  for (const FunctionDecl *Definition : reachableFrom(Entry))
    for (const VarDecl *Variable : outlineOf(Definition).Globals)
      if (Entry->isMain() || Variable->getType().isConstant(Context))
        Globals.insert(Variable);
  return Lowering(*this, Entry).lowerStartup(Globals.getArrayRef());
}

} // namespace mpilint
