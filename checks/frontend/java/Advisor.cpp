#include "checks/frontend/java/Advisor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace mpilint::java {

const Vocabulary &JavaAdvisor::words() {
  static constexpr Vocabulary OfJava{.LargestInt = "Integer.MAX_VALUE", .BuffersAreArrays = true};
  return OfJava;
}

/// Objects may not be serialisable, so MPI.OBJECT is never put in.
Fix JavaAdvisor::useConstant(NodeRef Written, Constant Name) {
  const Syntax Field = Parsed.syntaxOf(Written)["field"];
  const std::string Spelt = spellingOf(infoOf(Name).Name).substr(std::size("MPI"));
  if (!Field || Written->Written->Spells == Constant::None || Name == Mpi_AINT ||
      constantOf(Spelt) != Name)
    return {};
  return {{Field.begin(), Field.after(), Spelt}};
}

/// Not if it is final, or has to be for a closure, or is declared in another file.
static bool mayBeAssigned(Syntax Name, NodeRef Scalar) {
  const auto Names = [&](Syntax Part) {
    return Part.is("identifier") && Part.text() == Name.text();
  };
  return Name.is("identifier") && !Name.In->Root.contains([&](Syntax Part) {
    if (Part.is("lambda_expression") ||
        (Part.is("class_body") && Part.parent().is("object_creation_expression")))
      return Part.contains(Names);
    return Part.hasModifier("final") && !Part["body"] &&
           Part.contains([&](Syntax Inner) { return Inner.begin() == Scalar->Named->Loc; });
  }) && Scalar->Named->Loc.Number < Name.In->Root.after().Number;
}

Fix JavaAdvisor::wrapInArray(NodeRef Call, const Transfer &Side, NodeRef Scalar) {
  const Syntax Written = Parsed.syntaxOf(Call), Value = Parsed.syntaxOf(Scalar);
  const Syntax Statement =
      Written.parent().is("variable_declarator") ? Written.parent().parent() : Written.parent();
  const Syntax Count = Parsed.syntaxOf(Call->Arguments[Side.Count]);
  const std::vector<Syntax> Args = Written["arguments"].parts();
  const auto Given = find(Args, Value);
  const bool IsAlone = Call->Callee->Proc->Transfers.size() == 1;
  if (Given == Args.end() || Given[1].text() != "0" || !Scalar->Of->isArithmetic() ||
      Call->Arguments[Side.Type]->Written->Spells != Scalar->Of->Datatype ||
      (Count.text() != "1" &&
       (!IsAlone || !Count.is("identifier", "decimal_integer_literal", "field_access"))))
    return {};
  const std::string Element = Scalar->Of->Name->Canonical;
  Fix Edits;
  if (Count.text() != "1")
    Edits.push_back({Count.begin(), Count.after(), "1"});
  if (!Side.Writes) {
    Edits.push_back(
        {Value.begin(), Value.after(), formatv("new {0}[] {{{1}}", Element, Value.text())});
    return Edits;
  }
  if (!Scalar->Named || !mayBeAssigned(Value, Scalar) || !Statement.parent().is("block") ||
      !Statement.is("expression_statement", "local_variable_declaration") ||
      Statement.parts("declarator").size() > 1)
    return {};

  const File &In = *Value.In;
  const StringRef Before = In.Text.take_front(Statement.text().data() - In.Text.data());
  const StringRef Indent = Before.substr(Before.rfind('\n') + 1);
  const std::string Break =
      Indent.trim().empty() ? (In.Text.contains("\r\n") ? "\r\n" : "\n") + Indent.str() : " ";
  // An earlier call may be given the same variable, and be mended in the same run.
  const bool IsShared = In.Root.contains([&](Syntax Part) {
    const std::vector<Syntax> Others = Part["arguments"].parts();
    return Part.after().Number <= Written.begin().Number &&
           procedureOf(classOf(HandleKind::Comm), Part["name"].text(), 0) &&
           any_of(Others, [&](Syntax Each) { return Each.text() == Value.text(); });
  });
  std::string Name =
      (Value.text() + "Buffer").str() + (IsShared ? utostr(Before.count('\n') + 1) : "");
  while (In.Names.contains(Name))
    Name += '_';
  Edits.push_back({Statement.begin(), Statement.begin(),
                   formatv("{0}[] {1} = {{{2}};{3}", Element, Name, Value.text(), Break)});
  Edits.push_back({Value.begin(), Value.after(), Name});
  Edits.push_back({Statement.after(), Statement.after(),
                   formatv("{0}{1} = {2}[0];", Break, Value.text(), Name)});
  return Edits;
}

} // namespace mpilint::java
