//===- Factories.cpp - Which constructor does std::make_unique run? -------===//
// The library's bodies are not read, so the call is rewritten as the
// new-expression that it stands for. Only plain overloads are told apart.
//===----------------------------------------------------------------------===//
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/Unit.h"

using namespace clang;

namespace mpilint {
namespace {

enum class Fit : uint8_t { None, Unknown, Converted, Exact };

bool isSameOrDerived(const ASTContext &Context, QualType Given, QualType Wanted) {
  const CXXRecordDecl *Class = Given->getAsCXXRecordDecl(), *Base = Wanted->getAsCXXRecordDecl();
  return Context.hasSameUnqualifiedType(Given, Wanted) ||
         (Class && Base && Class->hasDefinition() && Class->isDerivedFrom(Base) &&
          Class->getNumBases() == 1);
}

Fit fitOf(const ASTContext &Context, const Expr &Given, QualType Param) {
  QualType From = Given.getType(), To = Param.getNonReferenceType();
  if (Param->isRValueReferenceType() && Given.isLValue())
    return Fit::None;
  if (isSameOrDerived(Context, From, To))
    return Fit::Exact;
  if (To->isRecordType() || From->isRecordType())
    return standardClassName(To).empty() ? Fit::None : Fit::Unknown;
  return From->isArithmeticType() == To->isArithmeticType() ? Fit::Converted : Fit::None;
}

/// Null unless one fits better than all others.
CXXConstructorDecl *chooseConstructor(const ASTContext &Context, const CXXRecordDecl &Class,
                                      const CallExpr &Call) {
  CXXConstructorDecl *Best = nullptr;
  int BestScore = -1;
  for (CXXConstructorDecl *Each : Class.ctors()) {
    if (Each->isDeleted() || Call.getNumArgs() < Each->getMinRequiredArguments() ||
        Call.getNumArgs() > Each->getNumParams())
      continue;
    int Score = 0;
    for (auto [Given, Param] : llvm::zip(Call.arguments(), Each->parameters())) {
      const Fit Found = fitOf(Context, *Given, Param->getType());
      Score = Found == Fit::None || Score < 0
                  ? -1
                  : Score + 2 * static_cast<int>(Found) + Param->getType()->isRValueReferenceType();
    }
    if (Score >= BestScore)
      Best = Score > std::exchange(BestScore, Score) ? Each : nullptr;
  }
  return Best;
}

class Rewriter {
public:
  Rewriter(ASTContext &Context, const CallExpr &Call) : Context(Context), Call(Call) {}

  const CXXNewExpr *allocation(QualType Made) {
    CXXConstructorDecl *Constructor = chooseConstructor(Context, *Made->getAsCXXRecordDecl(), Call);
    if (!Constructor)
      return nullptr;
    SmallVector<Expr *> Args;
    for (auto [Position, Param] : llvm::enumerate(Constructor->parameters()))
      if (Position < Call.getNumArgs())
        Args.push_back(passed(const_cast<Expr *>(Call.getArg(Position)), Param->getType()));
      else
        Args.push_back(Param->hasUninstantiatedDefaultArg() ? unknown(Param->getType())
                                                            : Param->getDefaultArg());
    if (llvm::is_contained(Args, nullptr))
      return nullptr;
    return CXXNewExpr::Create(
        Context, false, nullptr, nullptr, ImplicitAllocationParameters(AlignedAllocationMode::No),
        false, {}, {}, std::nullopt, CXXNewInitializationStyle::Parens,
        construct(Made, Constructor, Args), Context.getPointerType(Made),
        Context.getTrivialTypeSourceInfo(Made), Call.getSourceRange(), Call.getSourceRange());
  }

private:
  Expr *construct(QualType Made, CXXConstructorDecl *Constructor, ArrayRef<Expr *> Args) {
    const bool Zeroes = Args.empty() && !Constructor->isUserProvided();
    return CXXConstructExpr::Create(Context, Made, Call.getBeginLoc(), Constructor, false, Args,
                                    false, false, false, Zeroes, CXXConstructionKind::Complete,
                                    Call.getSourceRange());
  }

  Expr *unknown(QualType Param) {
    return new (Context)
        OpaqueValueExpr(Call.getBeginLoc(), Param.getNonReferenceType(), VK_PRValue);
  }

  Expr *cast(CastKind Kind, Expr *Operand, QualType To) {
    return ImplicitCastExpr::Create(Context, To.getUnqualifiedType(), Kind, Operand, nullptr,
                                    VK_PRValue, {});
  }

  Expr *copied(Expr *Given, QualType Param) {
    for (CXXConstructorDecl *Each : Param->getAsCXXRecordDecl()->ctors())
      if (!Each->isDeleted() && Each->getNumParams() == 1 &&
          (Given->isXValue() ? Each->isMoveConstructor() : Each->isCopyConstructor()))
        return construct(Param, Each, Given);
    return Param.isTriviallyCopyableType(Context) ? cast(CK_LValueToRValue, Given, Param) : nullptr;
  }

  /// The library takes every argument by reference. Null if it cannot be handed on.
  Expr *passed(Expr *Given, QualType Param) {
    QualType From = Given->getType(), To = Param.getNonReferenceType();
    const Fit Found = fitOf(Context, *Given, Param);
    if (Found == Fit::Exact && Param->isReferenceType())
      return Given;
    if (To->isRecordType() &&
        (Found == Fit::Exact || standardClassName(From) == standardClassName(To)))
      return Param->isReferenceType() ? Given : copied(Given, Param);
    // Such as the text for a string; anything else would be lost sight of.
    if (Found == Fit::Unknown)
      return From->isRecordType() ? nullptr : unknown(Param);
    Expr *Read = cast(From->isArrayType() || From->isFunctionType() ? CK_ArrayToPointerDecay
                                                                    : CK_LValueToRValue,
                      Given, From->isScalarType() ? From : To);
    if (Found == Fit::Converted && To->isArithmeticType())
      Read = cast(CK_IntegralCast, Read, To);
    return Param->isReferenceType() ? new (Context) MaterializeTemporaryExpr(To, Read, true) : Read;
  }

  ASTContext &Context;
  const CallExpr &Call;
};

} // namespace

static QualType classMadeBy(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || !Callee->getIdentifier() || Call.containsErrors())
    return {};
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Callee)) {
    const bool Emplaces =
        Method->getName() == "emplace_back" && standardClassName(Method->getParent()) == "vector";
    const QualType Element = Emplaces ? firstTypeArgument(Method->getParent()) : QualType();
    return Element.isNull() || !standardClassName(Element).empty() ? QualType() : Element;
  }
  const bool Makes = llvm::is_contained({"make_unique", "make_shared"}, Callee->getName()) &&
                     Callee->isInStdNamespace();
  return Makes ? firstTypeArgument(Call.getType()->getAsCXXRecordDecl()) : QualType();
}

const CXXNewExpr *ClangUnit::allocationBy(const Stmt &Node) {
  const auto *Call = dyn_cast<CallExpr>(&Node);
  const QualType Made = Call ? classMadeBy(*Call) : QualType();
  if (Made.isNull() || !Made->getAsCXXRecordDecl() || !sizeOf(Context, Made))
    return nullptr;
  auto [Known, IsNew] = Allocations.try_emplace(Call);
  if (IsNew)
    Known->second = Rewriter(Context, *Call).allocation(Made);
  return Known->second;
}

} // namespace mpilint
