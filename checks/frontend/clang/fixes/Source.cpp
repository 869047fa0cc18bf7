#include "checks/frontend/clang/fixes/Source.h"
#include "checks/frontend/clang/Ast.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/JSON.h"

using namespace clang;

namespace mpilint {

const ValueDecl *namedBy(const Stmt &Node) {
  return isa<DeclRefExpr, MemberExpr>(Node) ? declarationOf(cast<Expr>(&Node)) : nullptr;
}

bool isEvaluatable(const ASTContext &Context, const Expr *Node) {
  return !Node->containsErrors() && !Node->isValueDependent() && Node->isEvaluatable(Context);
}

bool isWithin(const Stmt *Part, const Stmt *Whole) {
  bool Found = false;
  forEachStatement(Whole, [&](const Stmt &Node) { Found |= &Node == Part; });
  return Found;
}

CharSourceRange Source::editable(SourceRange Range) const {
  return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range), Context.getSourceManager(),
                                  Context.getLangOpts());
}

std::string Source::text(SourceRange Range) const {
  return Lexer::getSourceText(editable(Range), Context.getSourceManager(), Context.getLangOpts())
      .str();
}

std::string Source::text(const Stmt *Node) const {
  if (std::string Written = text(Node->getSourceRange()); !Written.empty())
    return Written;
  std::string Printed;
  llvm::raw_string_ostream Out(Printed);
  Node->printPretty(Out, nullptr, Context.getPrintingPolicy());
  return Printed;
}

std::string Source::quote(const Expr *Node) const { return quote(text(Node->IgnoreImplicit())); }

std::string Source::quote(StringRef Whole) {
  constexpr size_t Longest = 48;
  SmallVector<StringRef> Words;
  llvm::SplitString(Whole, Words);
  std::string Line = llvm::join(Words, " ");
  if (Line.size() > Longest)
    Line = Line.substr(0, Longest - 3) + "...";
  return "'" + (llvm::json::isUTF8(Line) ? Line : llvm::json::fixUTF8(Line)) + "'";
}

void Source::forEachToken(CharSourceRange Range,
                          llvm::function_ref<void(const Token &)> Visit) const {
  const SourceManager &Sources = Context.getSourceManager();
  Range = Lexer::makeFileCharRange(Range, Sources, Context.getLangOpts());
  if (Range.isInvalid())
    return;
  auto [File, Offset] = Sources.getDecomposedLoc(Range.getBegin());
  StringRef Whole = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), Context.getLangOpts(), Whole.begin(),
            Whole.begin() + Offset, Whole.end());
  for (Token Next;
       Raw.LexFromRawLexer(Next), Next.isNot(tok::eof) && Next.getLocation() < Range.getEnd();)
    Visit(Next);
}

bool Source::hasDirective(CharSourceRange Range) const {
  bool Found = false;
  forEachToken(Range, [&](const Token &Each) { Found |= Each.is(tok::hash); });
  return Found;
}

SmallVector<SourceLocation> Source::findIdentifier(SourceRange Range, StringRef Word) const {
  SmallVector<SourceLocation> Found;
  forEachToken(Context.getSourceManager().getExpansionRange(Range), [&](const Token &Each) {
    if (Each.is(tok::raw_identifier) && Each.getRawIdentifier() == Word)
      Found.push_back(Each.getLocation());
  });
  return Found;
}

/// The standard containers' accessors, such as data(), give the same each time.
static bool isAccessor(const FunctionDecl *Callee) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  return Method && Method->getParent()->isInStdNamespace() &&
         Method->getOverloadedOperator() != OO_Call &&
         (Method->isConst() || Method->getOverloadedOperator() == OO_Subscript ||
          Method->getNameAsString() == "data");
}

bool Source::isPure(const Expr *Node) {
  bool HasEffect = !Node || Node->containsErrors();
  forEachStatement(Node, [&](const Stmt &Part) {
    const auto *Call = dyn_cast<CallExpr>(&Part);
    const auto *Unary = dyn_cast<UnaryOperator>(&Part);
    const auto *Binary = dyn_cast<BinaryOperator>(&Part);
    HasEffect |= (Call && !isAccessor(Call->getDirectCallee())) ||
                 (Unary && Unary->isIncrementDecrementOp()) ||
                 (Binary && Binary->isAssignmentOp()) ||
                 isa<CXXNewExpr, CXXConstructExpr, StmtExpr, AtomicExpr>(Part);
  });
  return !HasEffect;
}

std::string Source::freshName(StringRef Wanted, SourceLocation InFile) const {
  const SourceManager &Sources = Context.getSourceManager();
  FileID File = Sources.getFileID(Sources.getExpansionLoc(InFile));
  std::string Name = Wanted.str();
  auto IsTaken = [&] {
    IdentifierInfo &Known = Context.Idents.get(Name);
    return Known.hadMacroDefinition() ||
           !Context.getTranslationUnitDecl()->lookup(&Known).empty() ||
           !findIdentifier({Sources.getLocForStartOfFile(File), Sources.getLocForEndOfFile(File)},
                           Name)
                .empty();
  };
  for (int Number = 2; IsTaken(); ++Number)
    Name = (Wanted + Twine(Number)).str();
  return Name;
}

Fix Source::insert(SourceLocation At, const Twine &Added) {
  return At.isFileID() ? Fix{{locationOf(At), locationOf(At), Added.str()}} : Fix();
}

Fix Source::replace(SourceRange Range, const Twine &With) const {
  CharSourceRange Text = editable(Range);
  return Text.isValid() ? Fix{{locationOf(Text.getBegin()), locationOf(Text.getEnd()), With.str()}}
                        : Fix();
}

Fix Source::replace(const Stmt *Node, const Twine &With) const {
  return isImpliedAddress(Node) ? Fix() : replace(Node->getSourceRange(), With);
}

Fix Source::surround(const Expr *Node, StringRef Before, StringRef After) const {
  const Expr *Bare = Node->IgnoreImpCasts();
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Bare);
  bool IsLoose = isa<BinaryOperator, AbstractConditionalOperator>(Bare) ||
                 (Operator && Operator->isInfixBinaryOp()) ||
                 (!After.empty() && isa<UnaryOperator, CStyleCastExpr>(Bare));
  bool NeedsParens = IsLoose && !Before.ends_with("(");
  return replace(Node,
                 Before + (NeedsParens ? "(" : "") + text(Node) + (NeedsParens ? ")" : "") + After);
}

Fix Source::castTo(const Expr *Node, StringRef Type) const {
  return Context.getLangOpts().CPlusPlus ? surround(Node, ("static_cast<" + Type + ">(").str(), ")")
                                         : surround(Node, ("(" + Type + ")").str());
}

Fix Source::renameCallee(const Expr *Call, const Twine &Name) const {
  const auto *Direct = dyn_cast_or_null<CallExpr>(Call);
  if (!Direct || !procedureOf(Direct->getDirectCallee()))
    return {};
  StringRef Old = Direct->getDirectCallee()->getName();
  // A macro may name other functions in other configurations.
  if (text(Direct->getCallee()) != Old)
    return {};
  return replace(Direct->getCallee(), Old.take_front(Old.find("MPI_")) + Name);
}

Fix Source::insertAfter(const Stmt *Statement, ArrayRef<std::string> Lines) const {
  const SourceManager &Sources = Context.getSourceManager();
  CharSourceRange Text = editable(Statement->getSourceRange());
  if (Text.isInvalid())
    return {};
  StringRef Rest = StringRef(Sources.getCharacterData(Text.getEnd())).take_until([](char C) {
    return C == '\n' || C == '\r';
  });
  StringRef Trailing = Rest.ltrim();
  if (!Trailing.consume_front(";"))
    return {};
  // Further code on the line comes after what we add.
  if (!Trailing.trim().empty() && !Trailing.trim().starts_with("//"))
    Rest = Rest.drop_back(Trailing.size());
  std::string Added;
  for (const std::string &Line : Lines)
    Added += ("\n" + Lexer::getIndentationForLine(Text.getBegin(), Sources) + Line).str();
  return insert(Text.getEnd().getLocWithOffset(static_cast<int>(Rest.size())), Added);
}

Fix Source::combine(std::initializer_list<Fix> Parts) {
  Fix Whole;
  for (const Fix &Each : Parts) {
    if (Each.empty())
      return {};
    llvm::append_range(Whole, Each);
  }
  return Whole;
}

} // namespace mpilint
