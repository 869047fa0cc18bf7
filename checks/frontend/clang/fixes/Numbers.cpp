//===- Numbers.cpp - Remedies that change a count, or widen a number ------===//
#include "checks/frontend/clang/Advisor.h"
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/fixes/BodyIndex.h"
#include "checks/frontend/clang/fixes/Patterns.h"
#include "checks/rules/support/Wording.h"

using namespace clang;

namespace mpilint {

Fix ClangAdvisor::countElements(NodeRef Count, TypeRef Pointee, int64_t ElementBytes) {
  if (isImported(Count, Pointee))
    return {};
  static const auto TimesSize = patterns::timesSize();
  const Expr *Bytes = expressionOf(Count);
  if (const Expr *Elements = Text.find(TimesSize, Bytes, "elements"))
    return Text.replace(Bytes, Text.text(Elements));
  std::string Divisor = std::to_string(ElementBytes);
  if (Pointee) {
    QualType Element = Parsed.Context.getBaseElementType(typeOf(Pointee)).getUnqualifiedType();
    Divisor = say("sizeof({0})", Element.getAsString(Parsed.Context.getPrintingPolicy()));
  }
  return Text.replace(Bytes, say("{0} / {1}", Text.text(Bytes), Divisor));
}

Fix ClangAdvisor::keepFactor(NodeRef Product, NodeRef Factor) {
  if (isImported(Product, Factor))
    return {};
  return Text.replace(statementOf(Product), Text.text(statementOf(Factor)));
}

Fix ClangAdvisor::countShare(NodeRef Count, NodeRef Share) {
  if (isImported(Count, Share))
    return {};
  if (!Source::isPure(expressionOf(Count)) || (Share && !Source::isPure(expressionOf(Share))))
    return {};
  return Text.replace(statementOf(Count), Share ? Text.text(statementOf(Share)) : "1");
}

Fix ClangAdvisor::useLargeForm(NodeRef Call, StringRef Name, NodeRef Count, NodeRef Narrowing) {
  if (isImported(Call, Count, Narrowing))
    return {};
  const Expr *Wide = expressionOf(Narrowing)->IgnoreParenCasts(), *Narrow = expressionOf(Count);
  Fix Large = Text.renameCallee(expressionOf(Call), Name);
  // Unless it is narrowed in the call, that has to be in the initialiser of the variable passed.
  if (!Narrow || Narrow->IgnoreParenCasts() != Wide) {
    const auto *Variable = dyn_cast_or_null<VarDecl>(declarationOf(Narrow));
    Narrow = Variable ? Variable->getInit() : nullptr;
    if (!Narrow || Narrow->IgnoreParenCasts() != Wide)
      return {};
    Large = Source::combine({Large, Text.retype(Variable, wideTypeName(ir::Type::MpiCount))});
  }
  return Narrow->IgnoreImpCasts() == Wide
             ? Large
             : Source::combine({Large, Text.replace(Narrow, Text.text(Wide))});
}

Fix ClangAdvisor::useLargeResult(NodeRef Call, StringRef Name, VariableRef Result) {
  if (isImported(Call, Result))
    return {};
  return Source::combine(
      {Text.renameCallee(expressionOf(Call), Name),
       Text.retype(declarationOf(Result), wideTypeName(ir::Type::MpiCount), expressionOf(Call))});
}

Fix ClangAdvisor::widen(VariableRef Variable, ir::Type::Alias To) {
  if (isImported(Variable))
    return {};
  return Text.retype(declarationOf(Variable), wideTypeName(To));
}

static bool isStoredIn(const Expr *Part, const VarDecl &Local, const Source &Text) {
  const auto *Function = dyn_cast_or_null<FunctionDecl>(Local.getParentFunctionOrMethod());
  return isWithin(Part, Local.getInit()) ||
         (Function && llvm::any_of(Text.indexOf(*Function).of(Local).AssignedValues,
                                   [&](const Expr *Value) { return isWithin(Part, Value); }));
}

/// The operand whose type decides that of a chain of arithmetic; null if no cast can change it.
static const Expr *firstOperandOf(const Expr *First) {
  if (const auto *Negation = dyn_cast<UnaryOperator>(First))
    First = Negation->getOpcode() == UO_Minus ? Negation->getSubExpr() : nullptr;
  while (First) {
    First = First->IgnoreParenImpCasts();
    const auto *Binary = dyn_cast<BinaryOperator>(First);
    if (Binary && Binary->isAssignmentOp())
      return nullptr;
    // A comparison gives an int whatever it compares, so the cast goes around it.
    if (!Binary || !llvm::is_contained({BO_Add, BO_Sub, BO_Mul, BO_Shl}, Binary->getOpcode()))
      break;
    First = Binary->getLHS();
  }
  return First;
}

Fix ClangAdvisor::widenOffset(NodeRef Arithmetic, NodeRef Argument, ir::Type::Alias To) {
  if (isImported(Arithmetic, Argument))
    return {};
  const Expr *Step = expressionOf(Arithmetic), *First = firstOperandOf(Step);
  // Further away, the result may pass through other 32-bit places, or serve other purposes.
  const auto *Holder = dyn_cast_or_null<VarDecl>(declarationOf(expressionOf(Argument)));
  bool InHolder = Holder && Holder->isLocalVarDecl() && isStoredIn(Step, *Holder, Text);
  if (!First || (!InHolder && !isWithin(Step, statementOf(Argument))))
    return {};
  Fix Cast = Text.castTo(First, wideTypeName(To));
  // A 32-bit variable on the way would narrow it again.
  return InHolder && Parsed.shapeOf(Holder->getType()).Bytes < LongShape.Bytes
             ? Source::combine({Cast, Text.retype(Holder, wideTypeName(To))})
             : Cast;
}

Fix ClangAdvisor::widenProduct(FunctionRef In, NodeRef Product, bool IsWidened) {
  if (isImported(In, Product))
    return {};
  const auto *Multiplication = cast<BinaryOperator>(statementOf(Product));
  if (Multiplication->isCompoundAssignmentOp())
    return {};
  Fix Cast = Text.castTo(Multiplication->getLHS(), "long long");
  return IsWidened ? Cast
                   : Source::combine({Cast, Text.retype(declarationOf(initializedBy(In, Product)),
                                                        "long long")});
}

} // namespace mpilint
