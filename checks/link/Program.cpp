#include "checks/link/Program.h"
#include "checks/link/Bindings.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace mpilint {

Program::Notes &Program::notesOn(FunctionRef Definition) {
  assert(ir::isDefined(Definition));
  std::unique_ptr<Notes> &Known = Definitions[Definition];
  if (Known)
    return *Known;
  Known = std::make_unique<Notes>(Notes{&*Definition->Mentions});
  llvm::copy_if(Known->Mentions->OutsideCalls, std::back_inserter(Known->MpiCalls),
                [&](const ir::Outline::Call &Each) { return procedureBehind(Each.Callee); });
  return *Known;
}

const LinkedCode &Program::codeOf(FunctionRef Definition) {
  Notes &Known = notesOn(Definition);
  if (!Known.Linked)
    Known.Linked = std::make_unique<LinkedCode>(linkCode(*this, *Definition->Instructions));
  return *Known.Linked;
}

std::vector<FunctionRef> Program::functionsAssigning(VariableRef Place) const {
  std::vector<FunctionRef> Found;
  for (const auto &[Function, Known] : Definitions)
    if (llvm::is_contained(Known->Mentions->AssignedPlaces, Place))
      Found.push_back(Function);
  return Found;
}

std::vector<FunctionRef> Program::reachableFrom(FunctionRef Root) {
  llvm::SetVector<FunctionRef> Found;
  Found.insert(Root);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (FunctionRef Callee : outlineOf(Found[Next]).Callees)
      if (Callee->isDefined())
        Found.insert(Callee);
  return {Found.begin(), Found.end()};
}

/// The traits of a function that has no body here.
Traits Program::declaredTraits(FunctionRef Function) {
  if (const Procedure *Proc = procedureBehind(Function))
    return mpilint::traitsOf(*Proc);
  Traits Found = Function->NeverReturns ? Exits : 0;
  const Summary &Known = summaryOf(Function);
  if (Function->IsLibrary && !Known.NeverReturns && !Known.Allocates) {
    LibraryKind Kind = libraryKindOf(Function);
    return Found | (Kind == LibraryKind::Allocates ? Allocates : 0) |
           (Kind == LibraryKind::Locks ? Locks : 0);
  }
  if (Known.FirstCollective)
    Found |= Collectives;
  if (Known.NeverReturns || Known.Checks != Demands())
    Found |= Exits;
  if (Known.NeverReturns)
    return Found;
  if (Known.Allocates)
    return Found | Allocates;
  return Known.Returns ? Found : Found | Unseen;
}

Traits Program::traitsOf(FunctionRef Function) {
  if (!Function)
    return Unseen;
  if (auto Known = KnownTraits.find(Function); Known != KnownTraits.end())
    return Known->second;
  // A walk that stops at finished functions; recursion needs no special case.
  Traits Found = 0;
  llvm::SmallSetVector<FunctionRef, 16> Work;
  Work.insert(Function);
  for (size_t Next = 0; Next < Work.size(); ++Next) {
    if (auto Known = KnownTraits.find(Work[Next]); Known != KnownTraits.end()) {
      Found |= Known->second;
    } else if (Work[Next]->isDefined()) {
      const ir::Outline &Body = outlineOf(Work[Next]);
      Found |= Body.Own;
      Work.insert(Body.Callees.begin(), Body.Callees.end());
    } else {
      Traits Declared = declaredTraits(Work[Next]);
      Found |= KnownTraits[Work[Next]] = Declared;
    }
  }
  return KnownTraits[Function] = Found;
}

std::string Program::ask(const llvm::Twine &Question) {
  std::string Text = Question.str();
  return Asked[Text] = Project ? Project->answer(Text) : "";
}

bool Program::hasSource(FunctionRef Function) {
  return Function &&
         (Function->isDefined() || !ask(DefinedKey + Function->LongNames->Link).empty());
}

const Summary &Program::summaryOf(FunctionRef Function) {
  static const Summary Nothing;
  if (!Function || Function->isDefined() || Function->Proc || Function->IsStandard ||
      Function->IsBuiltin)
    return Nothing;
  auto [Entry, IsNew] = Summaries.try_emplace(Function);
  if (IsNew && Function->IsBinding && Function->IsLibrary) {
    Entry->second = std::make_unique<Summary>(Summary{.Wraps = bindingOf(*Function)});
  } else if (IsNew && Project) {
    // Nothing is learned about a library's functions, but the user may declare something.
    std::string Question = (SummaryKey + Function->LongNames->Link).str();
    std::string Answer = Function->IsLibrary ? Project->answer(Question) : ask(Question);
    if (!Answer.empty())
      Entry->second = std::make_unique<Summary>(Summary::parse(Answer));
  }
  return Entry->second ? *Entry->second : Nothing;
}

const Procedure *Program::procedureBehind(FunctionRef Function) {
  const std::optional<Wrapper> &Wraps = summaryOf(Function).Wraps;
  return Wraps ? Wraps->Proc : ir::procedureOf(Function);
}

bool Program::onlyBorrows(FunctionRef Function, unsigned Position) {
  if (const Procedure *Proc = ir::procedureOf(Function))
    return Position < Proc->Params.size() && Proc->Params[Position].Passed == Parameter::In;
  if (!ir::isDefined(Function) || Position >= Function->Params.size())
    return false;
  VariableRef Param = Function->Params[Position];
  // Handing it on to itself is no other use.
  if (auto [Known, IsNew] = Borrowed.try_emplace(Param, true); !IsNew)
    return Known->second;
  bool IsBorrowed = !llvm::is_contained(Function->Uses->UsedOtherwise, Param);
  for (const ir::Usage::Handover &Each : Function->Uses->Handovers)
    IsBorrowed &= Each.Param != Param || onlyBorrows(Each.Callee, Each.Position);
  return Borrowed[Param] = IsBorrowed;
}

Traits Program::projectTraitsOf(FunctionRef Function) {
  Traits Found = Unseen;
  if (Function && !Function->IsVirtual)
    llvm::to_integer(ask(TraitsKey + Function->LongNames->Link), Found);
  return Found;
}

const std::optional<Holding> &Program::holdingOf(VariableRef Place) {
  std::unique_ptr<std::optional<Holding>> &Known = Holdings[Place];
  if (Known)
    return *Known;
  Known = std::make_unique<std::optional<Holding>>();
  if (Project && (Place->Owner || Place->IsExternal) && !Place->IsForeign)
    *Known = Holding::parse(ask(HoldingKey + Place->LongNames->Link));
  return *Known;
}

void Program::assumeHolding(VariableRef Place, std::optional<Holding> Held) {
  Holdings[Place] = std::make_unique<std::optional<Holding>>(std::move(Held));
}

std::optional<int64_t> Program::numberOf(Constant Name) const {
  auto Known = Form.Numbers.find(Name);
  return Known == Form.Numbers.end() ? std::nullopt : std::optional(Known->second);
}

std::optional<bool> Program::hasFlag(std::optional<int64_t> Flags, Constant Flag) const {
  if (!Flags)
    return std::nullopt;
  return (*Flags & numberOf(Flag).value_or(0)) != 0;
}

} // namespace mpilint
