#include "checks/frontend/clang/MpiHeader.h"
#include "checks/frontend/clang/Ast.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace mpilint {

std::optional<CallSyntax> CallSyntax::of(const Stmt *Node) {
  if (const auto *Call = dyn_cast<CallExpr>(Node)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    // In a template, a call waits for its arguments' types even if there is just one function.
    if (const auto *Name = dyn_cast<UnresolvedLookupExpr>(Call->getCallee());
        Name && Name->getNumDecls() == 1)
      if (const auto *Only = dyn_cast<FunctionDecl>(Name->decls_begin()->getUnderlyingDecl());
          Only && Only->getNumParams() == Call->getNumArgs() &&
          llvm::none_of(Call->arguments(), llvm::IsaPred<PackExpansionExpr>))
        Callee = Only;
    return CallSyntax{Call, Callee, {Call->arg_begin(), Call->arg_end()}};
  }
  const auto *Rejected = dyn_cast<RecoveryExpr>(Node);
  if (!Rejected || Rejected->subExpressions().empty())
    return std::nullopt;
  ArrayRef<const Expr *> Parts = Rejected->subExpressions();
  const Expr *Name = Parts.front()->IgnoreParenImpCasts();
  const NamedDecl *Named = nullptr;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Name))
    Named = Reference->getDecl();
  else if (const auto *Overloads = dyn_cast<UnresolvedLookupExpr>(Name))
    Named = Overloads->getNumDecls() == 1 ? *Overloads->decls_begin() : nullptr;
  const auto *Callee = dyn_cast_or_null<FunctionDecl>(Named);
  if (!Callee || Callee->getNumParams() != Parts.size() - 1)
    return std::nullopt;
  return CallSyntax{Rejected, Callee, {Parts.begin() + 1, Parts.end()}};
}

const Procedure *procedureOf(const FunctionDecl *Function) {
  if (!Function || !Function->getIdentifier())
    return nullptr;
  const Procedure *Proc = findProcedure(Function->getName());
  // Two large-count forms have more parameters than their base row.
  if (Proc && Function->getNumParams() > Proc->Params.size())
    return nullptr;
  // A serial stand-in for MPI, defined in the unit, follows rules of its own.
  return Proc && Function->isExternC() && !Function->hasBody() ? Proc : nullptr;
}

bool hasTypedef(QualType Type, StringRef Name) {
  while (const auto *Alias = Type->getAs<TypedefType>()) {
    if (Alias->getDecl()->getName() == Name)
      return true;
    Type = Alias->desugar();
  }
  return false;
}

template <typename Kind> const Kind *MpiHeader::lookUp(StringRef Name) const {
  for (const NamedDecl *Found : Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name)))
    if (const auto *Wanted = dyn_cast<Kind>(Found))
      return Wanted;
  return nullptr;
}

MpiHeader::MpiHeader(ASTContext &Context) : Context(Context) {
  const SourceManager &Sources = Context.getSourceManager();
  if (const auto *Comm = lookUp<TypedefNameDecl>("MPI_Comm"))
    if (StringRef Header =
            Sources.getFilename(Sources.getExpansionLoc(Comm->getCanonicalDecl()->getLocation()));
        llvm::sys::path::filename(Header) == "mpi.h")
      Folder = llvm::sys::path::parent_path(Header);
  for (size_t Kind = 1; Kind < HandleKinds; ++Kind) {
    QualType Type = type(typeNameOf(static_cast<HandleKind>(Kind)));
    bool Usable = !Type.isNull() && Type->isScalarType();
    HandleTypes[Kind] = Usable ? Type.getCanonicalType() : QualType();
  }
}

const FunctionDecl *MpiHeader::function(StringRef Name) const { return lookUp<FunctionDecl>(Name); }

QualType MpiHeader::type(StringRef Name) const {
  const auto *Alias = lookUp<TypedefNameDecl>(Name);
  return Alias && !Alias->isInvalidDecl() ? Alias->getUnderlyingType() : QualType();
}

std::optional<int64_t> MpiHeader::statusOffset(StringRef Member) const {
  QualType Status = type("MPI_Status");
  const RecordDecl *Record = Status.isNull() ? nullptr : Status->getAsRecordDecl();
  if (Record && Record->isCompleteDefinition() && !Record->isInvalidDecl())
    for (const FieldDecl *Field : Record->fields())
      if (Field->getName() == Member)
        return offsetOf(Field);
  return std::nullopt;
}

HandleKind MpiHeader::handleKindOf(QualType Type) const {
  QualType Canonical = Type.getCanonicalType().getUnqualifiedType();
  for (size_t Position = 1; Position < HandleKinds; ++Position) {
    auto Kind = static_cast<HandleKind>(Position);
    if (Canonical == HandleTypes[Position] &&
        (Canonical->isPointerType() || hasTypedef(Type, typeNameOf(Kind))))
      return Kind;
  }
  return HandleKind::None;
}

ir::Target MpiHeader::target() const {
  auto BytesOf = [&](QualType Type) {
    return static_cast<uint8_t>(Context.getTypeSizeInChars(Type).getQuantity());
  };
  ir::Target Machine{.PointerBytes = BytesOf(Context.VoidPtrTy),
                     .LongBytes = BytesOf(Context.LongTy),
                     .LongDoubleBytes = BytesOf(Context.LongDoubleTy),
                     .WideCharBytes = BytesOf(Context.getWideCharType()),
                     .StatusBytes = sizeOf(Context, type("MPI_Status")),
                     .SourceOffset = statusOffset("MPI_SOURCE"),
                     .TagOffset = statusOffset("MPI_TAG"),
                     .HasMpiHeader = isIncluded()};
  for (size_t Kind = 1; Kind < HandleKinds; ++Kind)
    Machine.HandleBytes[Kind] =
        BytesOf(HandleTypes[Kind].isNull() ? Context.IntTy : HandleTypes[Kind]);
  return Machine;
}

/// The outermost MPI constant whose expansion yields the token at \p Loc, and where it is spelled.
std::pair<Constant, SourceLocation> MpiHeader::expansionAround(SourceLocation Loc) {
  const SourceManager &Sources = Context.getSourceManager();
  std::pair<Constant, SourceLocation> Outermost{};
  while (Loc.isMacroID()) {
    if (Sources.isMacroArgExpansion(Loc)) {
      Loc = Sources.getImmediateSpellingLoc(Loc);
      continue;
    }
    auto [Known, IsNew] = Expansions.try_emplace(Sources.getFileID(Loc));
    const SourceLocation InBody = Loc;
    Loc = Sources.getImmediateExpansionRange(Loc).getBegin();
    // A name that the project defines anew means what it expands to.
    if (IsNew && (Folder.empty() || isForeign(Sources.getSpellingLoc(InBody)))) {
      SmallString<32> Buffer;
      Known->second = findConstant(
          Lexer::getSpelling(Sources.getSpellingLoc(Loc), Buffer, Sources, Context.getLangOpts()));
    }
    if (Known->second != Constant::None)
      Outermost = {Known->second, Loc};
  }
  return Outermost;
}

Constant MpiHeader::constantOf(const Expr *Expression) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Expression))
    if (isa<EnumConstantDecl>(Reference->getDecl()))
      return findConstant(Reference->getDecl()->getName());
  if (!isa<ParenExpr, IntegerLiteral, UnaryOperator, ExplicitCastExpr, GNUNullExpr>(Expression) ||
      !Expression->getBeginLoc().isMacroID())
    return Constant::None;
  auto Start = expansionAround(Expression->getBeginLoc());
  return Start.first != Constant::None && Start == expansionAround(Expression->getEndLoc())
             ? Start.first
             : Constant::None;
}

bool MpiHeader::isForeign(SourceLocation Loc) {
  if (Loc.isInvalid())
    return true;
  const SourceManager &Sources = Context.getSourceManager();
  Loc = Sources.getExpansionLoc(Loc);
  FileID File = Sources.getFileID(Loc);
  if (auto Known = ForeignFiles.find(File); Known != ForeignFiles.end())
    return Known->second;
  // Wrappers name MPI's folder with -I, so its headers are not system headers.
  StringRef Path = Sources.getFilename(Loc);
  bool IsMpis = !Folder.empty() && Path.consume_front(Folder) &&
                (Path.starts_with("/mpi") || Path.starts_with("/openmpi/"));
  return ForeignFiles[File] = IsMpis || Sources.isInSystemHeader(Loc);
}

} // namespace mpilint
