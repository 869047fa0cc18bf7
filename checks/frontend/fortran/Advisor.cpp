#include "checks/frontend/fortran/Advisor.h"
#include "checks/frontend/fortran/MpiCalls.h"
#include "checks/frontend/fortran/rules/SyntaxRules.h"

using namespace llvm;

namespace mpilint::fortran {

static StringRef kindOf(ir::Type::Alias Wide) {
  return Wide == ir::Type::MpiOffset ? "MPI_OFFSET_KIND" : "MPI_ADDRESS_KIND";
}

StringRef FortranAdvisor::textOf(NodeRef Written) const {
  const Expr *From = Parsed.expressionOf(Written);
  return From ? From->Text : "";
}

void FortranAdvisor::checkSyntax(mpilint::Program &, const Settings &Options, Findings &Found) {
  for (const Routine &Each : Parsed.Program.Routines)
    if (Each.HasBody && Each.IsInMainFile)
      runSyntaxRules({Parsed, Text, Each, Options, Found});
}

const Vocabulary &FortranAdvisor::words() {
  static constexpr Vocabulary OfFortran{.Int = "a default integer",
                                        .AnInt = "a default integer",
                                        .LargestInt = "huge(0)",
                                        .FileSize = "the size of a file, or a position in one",
                                        .IsNull = "is not allocated",
                                        .FirstIndex = 1};
  return OfFortran;
}

StringRef FortranAdvisor::nameOf(ir::Type::Alias Wide) {
  return Wide == ir::Type::MpiOffset ? "integer(MPI_OFFSET_KIND)" : "integer(MPI_ADDRESS_KIND)";
}

/// Besides the preprocessor, a kind parameter or a compiler flag may choose a type.
bool FortranAdvisor::mayBeSwitched(Span) { return true; }

bool FortranAdvisor::isScaled(NodeRef Count) {
  const Expr *From = Parsed.expressionOf(Count);
  bool Scales = !From;
  forEachPart(From, [&](const Expr &Part) {
    Scales |= (Part.Computes == Operator::Multiply || Part.Computes == Operator::Divide) &&
              any_of(Part.Operands, [](const Expr *Each) { return Each->IsConstant; });
  });
  return Scales;
}

Fix FortranAdvisor::useConstant(NodeRef Written, Constant Name) {
  return Text.replace(textOf(Written), infoOf(Name).Name);
}

Fix FortranAdvisor::useVariable(NodeRef Written, VariableRef Instead) {
  return Instead.isImported() || Instead->Owner ? Fix()
                                                : Text.replace(textOf(Written), Instead->Name);
}

Fix FortranAdvisor::passInPlace(NodeRef Buffer, ArrayRef<std::pair<NodeRef, NodeRef>> Alike) {
  const bool AreAlike =
      all_of(Alike, [&](const auto &Pair) { return textOf(Pair.first) == textOf(Pair.second); });
  return AreAlike ? useConstant(Buffer, Mpi_IN_PLACE) : Fix();
}

Fix FortranAdvisor::widenOffset(NodeRef Arithmetic, NodeRef, ir::Type::Alias To) {
  const Expr *First = Parsed.expressionOf(Arithmetic);
  while (First && (First->Is == Expr::Binary || First->Is == Expr::Parentheses))
    First = First->Operands.front();
  if (!First || First->Of.Is != Type::Integer)
    return {};
  return Text.replace(First->Text, Text.inCaseOf(First->Text, "int") + "(" +
                                       Parsed.Places.spelling(First->Text) + ", " + kindOf(To) +
                                       ")");
}

Fix FortranAdvisor::commitDatatype(FunctionRef In, NodeRef Maker, NodeRef Address) {
  const Expr *Call = Parsed.expressionOf(Maker), *Made = Parsed.expressionOf(Address);
  const Routine *Within = Parsed.routineOf(In);
  if (!Call || !Made || !Within || Made->Is != Expr::Name)
    return {};
  const Expr *Error = mpiArgumentsOf(*Call).Error;
  const std::string Code = Error ? (", " + Parsed.Places.spelling(Error->Text)).str() : "";
  Fix Found;
  forEachStatement(Within->Body, [&](const Stmt &Each) {
    if (Each.Is == Stmt::Call && Each.Uses.front() == Call && (!Error || Error->Is == Expr::Name))
      Found = Text.addStatement(Each.Text,
                                Text.inCaseOf(Each.Text.take_front(), "call MPI_Type_commit") +
                                    "(" + Parsed.Places.spelling(Made->Text) + Code + ")");
  });
  return Found;
}

} // namespace mpilint::fortran
