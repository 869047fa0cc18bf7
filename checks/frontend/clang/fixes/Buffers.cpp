//===- Buffers.cpp - Remedies that pass another buffer --------------------===//
#include "checks/frontend/clang/Advisor.h"
#include "checks/frontend/clang/Ast.h"
#include "checks/frontend/clang/fixes/Patterns.h"
#include "checks/link/Library.h"

using namespace clang;

namespace mpilint {

Fix ClangAdvisor::passInPlace(NodeRef Buffer, ArrayRef<std::pair<NodeRef, NodeRef>> Alike) {
  if (isImported(Buffer))
    return {};
  for (auto [One, Other] : Alike) {
    const Expr *A = expressionOf(One), *B = expressionOf(Other);
    if (!B || !Source::isPure(A) ||
        Text.text(A->IgnoreParenCasts()) != Text.text(B->IgnoreParenCasts()))
      return {};
  }
  return Source::isPure(expressionOf(Buffer)) ? useConstant(Buffer, Mpi_IN_PLACE) : Fix();
}

std::optional<Fix> ClangAdvisor::takeAddress(NodeRef Scalar, NodeRef Conversion) {
  if (isImported(Scalar, Conversion))
    return {};
  static const auto Dereference = patterns::dereference();
  const Expr *Value = expressionOf(Scalar), *Pointer = Text.find(Dereference, Value, "pointer");
  Fix Address = Pointer ? Text.replace(Value, Text.text(Pointer)) : Text.surround(Value, "&");
  if (Address.empty())
    return std::nullopt;
  // The casts to integers on the way go with it.
  const auto *Cast = dyn_cast<CastExpr>(expressionOf(Conversion));
  return Text.replace(Cast ? Cast->getSubExpr()->IgnoreParenImpCasts() : Value,
                      Address.front().Text);
}

/// Empty for a container whose elements are not the data either.
static Fix elementsOf(const Source &Text, const Expr *Container, const LangOptions &Language) {
  const CXXRecordDecl *Class = Container->getType()->getAsCXXRecordDecl();
  QualType Element = firstTypeArgument(Class);
  if (Element.isNull() || Element->isBooleanType() || !standardClassName(Element).empty())
    return {};
  StringRef Name = standardClassName(Class);
  // Before C++17 a string's data() is const.
  if (Name == "basic_string" && !Language.CPlusPlus17)
    return Text.surround(Container, "&", "[0]");
  return Text.surround(Container, "",
                       Name == "unique_ptr" || Name == "shared_ptr" ? ".get()" : ".data()");
}

std::optional<Proposal> ClangAdvisor::passElements(NodeRef Container, NodeRef Given,
                                                   NodeRef Argument, NodeRef Count) {
  if (isImported(Container, Given, Argument, Count))
    return {};
  static const auto MeasuresObject = patterns::containing(patterns::sizeOfClass());
  static const auto Length = patterns::lengthOfObject(), Literal = patterns::literalCount();
  const Expr *Whole = expressionOf(Container), *Amount = expressionOf(Count);
  Fix Elements = elementsOf(Text, Whole, Parsed.Context.getLangOpts());
  // A count that measures the object has to change with it.
  if (Elements.empty() || Text.matches(MeasuresObject, Amount))
    return std::nullopt;
  // Any count may do so, unless it is a number or the container's own size.
  const Expr *Measured = Text.find(Length, Amount, "object");
  bool CountsElements =
      Measured ? Text.text(Measured) == Text.text(Whole) : Text.matches(Literal, Amount);
  return Proposal{Text.replace(statementOf(Given), Elements.front().Text),
                  CountsElements && isWithin(statementOf(Given), statementOf(Argument))};
}

/// Whether a variable is a local that is initialised with an array or an allocation.
static bool startsWithBuffer(ClangUnit &Parsed, const ValueDecl *Named) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
  if (!Variable || !Variable->isLocalVarDecl() || !Variable->hasInit())
    return false;
  const Expr *Init = Variable->getInit()->IgnoreParenCasts();
  const auto *Maker = dyn_cast<CallExpr>(Init);
  return isa<CXXNewExpr>(Init) || Init->getType()->isArrayType() ||
         (Maker &&
          libraryKindOf(Parsed.function(Maker->getDirectCallee())) == LibraryKind::Allocates);
}

Proposal ClangAdvisor::passPointer(FunctionRef In, NodeRef Address, NodeRef Argument) {
  if (isImported(In, Address, Argument))
    return {};
  const Expr *Whole = expressionOf(Address), *Pointer = addressedBy(Whole);
  const ValueDecl *Variable = declarationOf(Pointer);
  return {Text.replace(Whole, Text.text(Pointer)),
          In && isWithin(Whole, statementOf(Argument)) && startsWithBuffer(Parsed, Variable) &&
              !llvm::is_contained(In->Uses->Reassigned, Parsed.variable(Variable))};
}

Fix ClangAdvisor::passRow(NodeRef Address, NodeRef Argument) {
  if (isImported(Address, Argument))
    return {};
  const Expr *Whole = expressionOf(Address), *Row = addressedBy(Whole);
  return Row && isWithin(Row, statementOf(Argument)) && !Row->getType()->isArrayType()
             ? Text.replace(Whole, Text.text(Row))
             : Fix();
}

Fix ClangAdvisor::createElements(NodeRef Reservation) {
  if (isImported(Reservation))
    return {};
  static const auto Call = patterns::methodCall();
  const auto *Method = Text.find<MemberExpr>(Call, expressionOf(Reservation), "method");
  return Method ? Text.replace(Method->getMemberLoc(), "resize") : Fix();
}

} // namespace mpilint
