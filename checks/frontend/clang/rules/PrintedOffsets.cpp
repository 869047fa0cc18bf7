//===- PrintedOffsets.cpp - Offsets that are printed as ints --------------===//
//   MPI_Offset size;  printf("%d\n", size);
//===----------------------------------------------------------------------===//
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/fixes/Source.h"
#include "checks/frontend/clang/rules/SyntaxRules.h"
#include "checks/rules/support/Wording.h"
#include "clang/AST/Attr.h"
#include "clang/AST/FormatString.h"

using namespace clang;

namespace mpilint {
namespace {

struct Conversions : analyze_format_string::FormatStringHandler {
  bool HandlePrintfSpecifier(const analyze_printf::PrintfSpecifier &Found, const char *, unsigned,
                             const TargetInfo &) override {
    if (Found.consumesDataArgument() && Found.getConversionSpecifier().isAnyIntArg() &&
        Found.getLengthModifier().getKind() == analyze_format_string::LengthModifier::None)
      ForInt.emplace_back(Found.getArgIndex(), Found.getConversionSpecifier().getStart());
    return true;
  }
  SmallVector<std::pair<unsigned, const char *>> ForInt;
};

void checkFormat(ClangUnit &Unit, const CallExpr &Call, unsigned FormatAt, unsigned FirstArg,
                 Findings &Found) {
  auto WideTypeOf = [&](const Expr *Printed) {
    TypeRef Type = Unit.type(Printed->getType());
    return Type ? wideTypeName(Type->Called) : "";
  };
  const auto *Literal = FormatAt < Call.getNumArgs()
                            ? dyn_cast<StringLiteral>(Call.getArg(FormatAt)->IgnoreParenImpCasts())
                            : nullptr;
  if (!Literal || !Literal->isOrdinary() ||
      llvm::all_of(Call.arguments(), [&](const Expr *Each) { return WideTypeOf(Each).empty(); }))
    return;
  ASTContext &Context = Unit.Context;
  Source Text(Context);
  StringRef Format = Literal->getString();
  Conversions Parsed;
  analyze_format_string::ParsePrintfString(Parsed, Format.begin(), Format.end(),
                                           Context.getLangOpts(), Context.getTargetInfo(),
                                           /*isFreeBSDKPrintf=*/false);
  for (auto [Index, Letter] : Parsed.ForInt) {
    const Expr *Printed =
        FirstArg + Index < Call.getNumArgs() ? Call.getArg(FirstArg + Index) : nullptr;
    if (!Printed || WideTypeOf(Printed).empty() ||
        Unit.shapeOf(Printed->getType()).Bytes <= IntShape.Bytes)
      continue;
    SourceLocation At =
        Literal->getLocationOfByte(Letter - Format.begin(), Context.getSourceManager(),
                                   Context.getLangOpts(), Context.getTargetInfo());
    Found
        .add(Check::OffsetOverflow, locationOf(Printed->getBeginLoc()),
             say("the {0} {1} is printed with '%{2}', which is for an int", WideTypeOf(Printed),
                 Text.quote(Printed), *Letter))
        .fix(Source::combine({Source::insert(At, "ll"), Text.castTo(Printed, "long long")}));
  }
}

} // namespace

void checkPrintedOffsets(ClangUnit &Unit, ArrayRef<const FunctionDecl *> Users, Findings &Found) {
  for (const FunctionDecl *Each : Users)
    forEachStatement(*Each, [&](const Stmt &Node) {
      const auto *Call = dyn_cast<CallExpr>(&Node);
      const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
      const auto *Format = Callee ? Callee->getAttr<FormatAttr>() : nullptr;
      if (Format && Format->getType()->getName() == "printf" && Format->getFirstArg() > 0 &&
          !isa<CXXMethodDecl>(Callee))
        checkFormat(Unit, *Call, Format->getFormatIdx() - 1, Format->getFirstArg() - 1, Found);
    });
}

} // namespace mpilint
