//===- OffsetOverflow.cpp - Offsets and addresses in 32 bits --------------===//
//   MPI_File_write_at(f, rank * n, ...);   // the product is an int
// Merely widening an int is no fault.
//===----------------------------------------------------------------------===//
#include "checks/rules/counts/Offsets.h"
#include "clang/AST/Attr.h"
#include "clang/AST/FormatString.h"

using namespace clang;

namespace mpilint {
namespace {

/// "MPI_Offset", if a type is that or another of MPI's 64-bit integers.
StringRef wideTypeName(QualType Type) {
  for (StringRef Name : {"MPI_Offset", "MPI_Aint", "MPI_Count"})
    if (hasTypedef(Type, Name))
      return Name;
  return {};
}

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

class OffsetOverflowRule : public OffsetRule {
public:
  using OffsetRule::OffsetRule;

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    OffsetRule::mpiCall(Flow, Now, Call);
    const FunctionDecl *Callee = Call.Site->Callee;
    for (int Position = 0;
         procedureOf(Callee) && Position < std::min<int>(Callee->getNumParams(), Call.Args.size());
         ++Position) {
      QualType Wanted = Callee->getParamDecl(Position)->getType()->getPointeeType();
      const Expr *Written = Call.node(Position) ? Call.node(Position)->IgnoreParenCasts() : nullptr;
      if (Wanted.isNull() || !Written || wideTypeName(Wanted).empty() ||
          (!Written->getType()->isPointerType() && !Written->getType()->isArrayType()))
        continue;
      QualType Held(Written->getType()->getPointeeOrArrayElementType(), 0);
      const Expr *Variable = addressedBy(Written) ? addressedBy(Written) : Written;
      if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Variable))
        Variable = Element->getBase();
      if (Held->isIntegerType() && !Held->isCharType() &&
          Unit.shapeOf(Held).Bytes < Unit.shapeOf(Wanted).Bytes)
        warn(Flow, Now, Call, Position,
             say("{0} holds {1}, but {2} uses it as {3}", Text.quote(Variable), Text.quote(Held),
                 quoted(Call), wideTypeName(Wanted)))
            .about(declarationOf(Variable) ? declarationOf(Variable)->getLocation()
                                           : SourceLocation())
            .because(Held.getCanonicalType().getAsString())
            .fix(Text.retype(declarationOf(Variable), wideTypeName(Wanted)))
            .ExplainsErrors = Call.Site->Node->getSourceRange();
    }
  }

  void computed(Evaluator &Flow, const State &Now, const Instruction &Step, const Value &Operand,
                const Value &, const Value &Result) override {
    const auto *Cast = dyn_cast<ImplicitCastExpr>(Step.Node);
    if (Step.Does != Op::Convert || !Cast || Step.Type.Bytes != 4 || Step.From.Bytes != 8 ||
        !Operand.Amount.has(Address | FileSized))
      return;
    StringRef Type = wideTypeName(Cast->getSubExpr()->getType());
    // An argument that is too large for its call is a matter for count-overflow.
    if (!Operand.Amount.has(Address) && Now.top().Runs->Body[Now.top().Pc + 1].Does != Op::Move &&
        Now.top().Runs->Body[Now.top().Pc + 1].Does != Op::Store)
      return;
    const Atom *Whole = Term(0, Operand.Amount.Rest).atom();
    if (Type.empty() || !Whole || !Whole->isSymbol() ||
        !Flow.mayExceed(Now, Operand.Amount, Step.Type.range().High))
      return;
    Report &Found = warn(Flow, Now, Cast->getBeginLoc(),
                         say("the {0} {1} is kept in {2}, which loses its upper half",
                             Operand.Amount.has(Address) ? "address" : "offset", Text.quote(Cast),
                             Text.quote(Cast->getType())));
    Found.about(Cast->getExprLoc()).IsLastResort = true;
    offerRetype(Found, initializedBy(*Now.top().Runs->Function, Cast), Type);
  }

  void scan(const FunctionDecl &Definition) override {
    forEachStatement(Definition, [&](const Stmt &Node) {
      const auto *Call = dyn_cast<CallExpr>(&Node);
      const auto *Format = Call && Call->getDirectCallee()
                               ? Call->getDirectCallee()->getAttr<FormatAttr>()
                               : nullptr;
      if (Format && Format->getType()->getName() == "printf" && Format->getFirstArg() > 0 &&
          !isa<CXXMethodDecl>(Call->getDirectCallee()))
        checkFormat(*Call, Format->getFormatIdx() - 1, Format->getFirstArg() - 1);
    });
  }

private:
  void checkOffset(Evaluator &Flow, const State &Now, const MpiCall &Call, int Position) override {
    for (const Hazard *Each = Call[Position].Risk; Each; Each = Each->Earlier)
      if (Each->Is == Hazard::Narrowed && Each->In.Bytes == 4 &&
          Flow.mayExceed(Now, Each->Exact, Each->In.range().High) &&
          (Call.Proc->Params[Position].Plays == Role::Offset || Each->Exact.has(Address))) {
        Report &Found =
            warn(Flow, Now, Each->At->getBeginLoc(),
                 say("the offset {0} is narrowed to {1}, which loses its upper half",
                     Text.quote(Each->At->IgnoreParenCasts()), Text.quote(Each->At->getType())))
                .about(Each->At->getExprLoc())

                .note(argumentAt(Call, Position).loc(),
                      say("{0} takes it as an {1} here; keep it in one", quoted(Call),
                          typeAt(Call, Position)));
        if (isa<ImplicitCastExpr>(Each->At))
          offerRetype(Found, initializedBy(*Now.top().Runs->Function, Each->At),
                      typeAt(Call, Position));
        return;
      }
    checkWrapping(Flow, Now, Call, Position, /*Signed=*/true);
    const Expr *Written = argumentAt(Call, Position).Node;
    const ValueDecl *Total =
        Call[Role::Offset].Amount.has(Forgotten) &&
                Flow.mayExceed(Now, Call[Position].Amount, IntShape.range().High - 1) &&
                isRunningTotal(Written)
            ? declarationOf(Written)
            : nullptr;
    if (Total && Unit.shapeOf(Total->getType()).Bytes == 4)
      offerRetype(warn(Flow, Now, Call, Position,
                       say("the offset {0} is a running total kept in {1}, which cannot reach far "
                           "into a large "
                           "file",
                           Text.quote(Written), Text.quote(Total->getType())))
                      .about(Total->getLocation()),
                  Total, "MPI_Offset");
  }

  /// An unsigned variable would also stop wrapping, which some use of it may rely on.
  void offerRetype(Report &Found, const ValueDecl *Variable, StringRef Type) const {
    if (Fix Edit = Text.retype(Variable, Type); !Edit.empty())
      Found.offer(Edit, Variable->getType()->isSignedIntegerType(), Variable->getLocation(),
                  say("declare it as an {0}", Type));
  }

  void checkFormat(const CallExpr &Call, unsigned FormatAt, unsigned FirstArg) {
    const auto *Literal =
        FormatAt < Call.getNumArgs()
            ? dyn_cast<StringLiteral>(Call.getArg(FormatAt)->IgnoreParenImpCasts())
            : nullptr;
    if (!Literal || !Literal->isOrdinary() || llvm::all_of(Call.arguments(), [](const Expr *Each) {
          return wideTypeName(Each->getType()).empty();
        }))
      return;
    const ASTContext &Context = Unit.Context;
    StringRef Format = Literal->getString();
    Conversions Parsed;
    analyze_format_string::ParsePrintfString(Parsed, Format.begin(), Format.end(),
                                             Context.getLangOpts(), Context.getTargetInfo(),
                                             /*isFreeBSDKPrintf=*/false);
    for (auto [Index, Letter] : Parsed.ForInt) {
      const Expr *Printed =
          FirstArg + Index < Call.getNumArgs() ? Call.getArg(FirstArg + Index) : nullptr;
      if (!Printed || wideTypeName(Printed->getType()).empty() ||
          Unit.shapeOf(Printed->getType()).Bytes <= 4)
        continue;
      SourceLocation At =
          Literal->getLocationOfByte(Letter - Format.begin(), Context.getSourceManager(),
                                     Context.getLangOpts(), Context.getTargetInfo());
      warn(Printed->getBeginLoc(),
           say("the {0} {1} is printed with '%{2}', which is for an int",
               wideTypeName(Printed->getType()), Text.quote(Printed), *Letter))
          .fix(Source::combine({At.isFileID() ? Fix{FixItHint::CreateInsertion(At, "ll")} : Fix(),
                                Text.castTo(Printed, "long long")}));
    }
  }
};

} // namespace

MPILINT_RULE(OffsetOverflow)

} // namespace mpilint
