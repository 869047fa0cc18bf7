#include "checks/rules/support/Argument.h"
#include "checks/rules/support/Wording.h"

using namespace llvm;

namespace mpilint {

Argument argumentAt(const MpiCall &Call, int Position) {
  Argument Found{Call.node(Position), Call.Site};
  for (const CallChain *Each = Call.Chain; Found.Node && Each && Each->Caller;
       Each = Each->Caller) {
    VariableRef Param = variableOf(withoutCasts(Found.Node));
    if (!isPassedByValue(Param) || Param->In != Each->Callee ||
        is_contained(Each->Callee->Uses->Reassigned, Param))
      break;
    NodeRef Given = Each->Site->ArgNodes[Param->Position];
    if (!Given || !Given->begin().isValid())
      break;
    Found = {Given, Each->Site};
  }
  return Found;
}

std::string quote(const MpiCall &Call, int Position) {
  return quoted(argumentAt(Call, Position).Node);
}

bool isSpelledOut(const MpiCall &Call, int Position) {
  NodeRef Given = argumentAt(Call, Position).Node;
  return Given && Call[Position].Name != Constant::None &&
         Given->Written->Spells == Call[Position].Name;
}

std::string nameOf(const Object &Of, const MpiCall &Call, int Position) {
  NodeRef Given = argumentAt(Call, Position).Node;
  if (Call[Position].Amount != 0)
    return quoted(Given);
  if (Of.Variable && !Of.Variable->Name.empty() &&
      (Of.Variable->Of->Is != ir::Type::Class || Of.Is == Object::Elements))
    return "'" + Of.Variable->Name + "'";
  return quoted(withoutAddress(Given));
}

Location originOf(const Object &Of) {
  if (Of.Variable)
    return Of.Variable->Loc;
  return Of.Made ? Of.Made->begin() : Location();
}

void noteOrigin(Report &Into, const Object &Of, StringRef Advice) {
  std::string Text = Of.Variable ? say("'{0}' is declared here", Of.Variable->Name)
                                 : "the buffer is allocated here";
  Into.note(originOf(Of), Advice.empty() ? Text : say("{0}; {1}", Text, Advice));
}

bool isName(NodeRef Whole) {
  Whole = withoutImplicit(Whole);
  return isA(Whole, ir::Node::Name) || isA(Whole, ir::Node::Member);
}

Location declarationPlace(NodeRef Whole) {
  return isName(Whole) ? withoutImplicit(Whole)->Written->Declared : Location();
}

bool isRunningTotal(NodeRef Whole) {
  VariableRef Total = variableOf(Whole);
  return Total && isDefined(Total->In) && is_contained(Total->In->Uses->RunningTotals, Total);
}

} // namespace mpilint
