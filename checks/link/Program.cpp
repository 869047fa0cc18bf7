#include "checks/link/Program.h"
#include "checks/link/Bindings.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace mpilint {

Program::Program(ir::Module &Form, const Knowledge *Known, bool JoinsMain)
    : Form(Form), Machine(Form.Machine), Project(Known) {
  if (auto Own = llvm::find_if(Form.Functions, [](FunctionRef Each) { return Each->IsMain; });
      Own != Form.Functions.end())
    Main = *Own;
  const bool IsProgram = Main || JoinsMain;
  if (Project.hasModules() && (IsProgram || !Project.askUnrecorded(LinkedKey).empty()))
    Linker.emplace(Form, Project, IsProgram);
  if (Linker && !Main && JoinsMain)
    Main = Linker->main();
}

FunctionRef Program::resolve(FunctionRef Function) {
  if (!Linker || !Function || Function->isDefined() || Function->IsLibrary || Function->Proc)
    return Function;
  if (FunctionRef Known = Resolved.lookup(Function))
    return Known;
  const bool IsDescribed = Project.isDeclared(Function->LongNames->Link);
  return Resolved[Function] = IsDescribed ? Function : Linker->resolve(Function);
}

std::vector<VariableRef> Program::startupGlobals() {
  std::vector<VariableRef> Found;
  for (VariableRef Each : Form.Globals)
    Found.push_back(resolve(Each));
  if (Linker && Main)
    llvm::append_range(Found, Linker->constructedGlobals());
  return Found;
}

Program::Notes &Program::notesOn(FunctionRef Definition) {
  assert(ir::isDefined(Definition));
  std::unique_ptr<Notes> &Known = Definitions[Definition];
  if (Known)
    return *Known;
  Known = std::make_unique<Notes>(Notes{&*Definition->Mentions});
  llvm::copy_if(
      Known->Mentions->OutsideCalls, std::back_inserter(Known->MpiCalls),
      [&](const ir::Outline::Call &Each) { return procedureBehind(resolve(Each.Callee)); });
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

/// Whether a value of this type is, or leads to, a communicator or a function of the program's.
static bool mayReachMpi(TypeRef Of, unsigned Depth = 0) {
  constexpr unsigned Deepest = 4;
  if (Of->AsScalar.Handle != HandleKind::None || Of->Called == ir::Type::MpiFint ||
      Of->Is == ir::Type::Opaque)
    return true;
  if (TypeRef Inner = Of->Pointee ? Of->Pointee : Of->Element)
    return mayReachMpi(Inner, Depth);
  const RecordRef Class = Of->Members;
  if (!Class || (Class->IsStandard && Class->Name != "function"))
    return Class && Class->FirstArgument && mayReachMpi(Class->FirstArgument, Depth);
  return Class->IsStandard ||
         (Depth < Deepest &&
          (llvm::any_of(
               Class->Fields,
               [&](VariableRef Each) {
                 return !Each->IsForeign && mayReachMpi(Each->Of, Depth + 1);
               }) ||
           llvm::any_of(
               Class->Bases,
               [&](const ir::Record::Base &Each) { return mayReachMpi(Each.Of, Depth + 1); })));
}

bool Program::isMissing(FunctionRef Function) {
  const auto LeadsToHandle = [](TypeRef Of) {
    return Of && ir::pointeeOrElement(ir::withoutReference(Of))->Members && mayReachMpi(Of);
  };
  return !Function->isDefined() && !Function->IsLibrary && !Function->Proc &&
         !Function->IsVirtual && !Function->IsDefaulted &&
         (LeadsToHandle(Function->Class) || llvm::any_of(Function->Params,
                                                         [&](VariableRef Each) {
                                                           return Each->Of->AsScalar.Handle ==
                                                                      HandleKind::None &&
                                                                  LeadsToHandle(Each->Of);
                                                         })) &&
         !hasSource(Function);
}

bool Program::isSourceless(FunctionRef Function) {
  return Linker && Main && Function->IsExternal && !Function->IsInline && !Function->IsInstance &&
         !Function->IsDefaulted && !(Function->Class && mayReachMpi(Function->Class)) &&
         !mayReachMpi(Function->Result) &&
         llvm::none_of(Function->Params, [](VariableRef Each) { return mayReachMpi(Each->Of); }) &&
         !Project.ask(NeverKey + CallsKey + Function->LongNames->Link).empty();
}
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
  if (Known.Returns)
    return Found;
  return Found | (isSourceless(Function) ? Sourceless : Unseen);
}

bool Program::hasSource(FunctionRef Function) {
  return Function &&
         (Function->isDefined() || !Project.ask(DefinedKey + Function->LongNames->Link).empty());
}

const Summary &Program::summaryOf(FunctionRef Function) {
  static const Summary Nothing;
  if (!Function || Function->isDefined() || Function->Proc || Function->IsStandard ||
      Function->IsBuiltin)
    return Nothing;
  auto [Entry, IsNew] = Summaries.try_emplace(Function);
  if (IsNew && Function->IsBinding && Function->IsLibrary) {
    Entry->second = std::make_unique<Summary>(Summary{.Wraps = bindingOf(*Function)});
  } else if (IsNew && Project.hasProject()) {
    // Nothing is learned about a library's functions, but the user may declare something.
    std::string Question = (SummaryKey + Function->LongNames->Link).str();
    std::string Answer =
        Function->IsLibrary ? Project.askUnrecorded(Question) : Project.ask(Question);
    if (!Answer.empty())
      Entry->second = std::make_unique<Summary>(Summary::parse(Answer));
  }
  return Entry->second ? *Entry->second : Nothing;
}

const Procedure *Program::procedureBehind(FunctionRef Function) {
  const std::optional<Wrapper> &Wraps = summaryOf(Function).Wraps;
  return Wraps ? Wraps->Proc : ir::procedureOf(Function);
}

Traits Program::projectTraitsOf(FunctionRef Function) {
  Traits Found = Unseen;
  if (Function && !Function->IsVirtual)
    llvm::to_integer(Project.ask(TraitsKey + Function->LongNames->Link), Found);
  return Found;
}

const std::optional<Holding> &Program::holdingOf(VariableRef Place) {
  std::unique_ptr<std::optional<Holding>> &Known = Holdings[Place];
  if (Known)
    return *Known;
  Known = std::make_unique<std::optional<Holding>>();
  if (Project.hasProject() && Place->isShared() && !Place->IsForeign)
    *Known = Holding::parse(Project.ask(HoldingKey + Place->LongNames->Link));
  return *Known;
}

static std::string rankKeyOf(VariableRef Place, llvm::StringRef Comm) {
  return (RankKey + Place->LongNames->Link + " in " + Comm).str();
}

bool Program::mayHoldRank(VariableRef Place, llvm::StringRef Comm) {
  return Place->isShared() &&
         (Ranks.contains(rankKeyOf(Place, Comm)) || !Project.ask(rankKeyOf(Place, Comm)).empty());
}

void Program::noteRank(VariableRef Place, llvm::StringRef Comm) {
  if (Place->isShared())
    Ranks[rankKeyOf(Place, Comm)] = "yes";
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
