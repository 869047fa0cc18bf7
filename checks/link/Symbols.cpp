#include "checks/link/Symbols.h"
#include "checks/ir/Budgets.h"
#include "checks/link/Summary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace mpilint {

static constexpr llvm::StringLiteral Constructed = "constructed globals";

Symbols::Symbols(ir::Module &Form, Inquiry &Project, bool IsProgram)
    : Form(Form), Project(Project), IsProgram(IsProgram) {
  for (FunctionRef Each : Form.Functions)
    if (ir::isExported(Each))
      Functions[ir::symbolOf(Each)] = Each;
  for (VariableRef Each : Form.Globals)
    if (Each->IsExternal && Each->Initializer && !Each->Initializer->Body.empty())
      Variables[Each->LongNames->Link] = Each;
}

/// The answer is a module's digest and the number of an entry.
template <typename Entry> ir::Ref<Entry> Symbols::entryAt(llvm::StringRef Answer) {
  auto [Digest, Rest] = Answer.split(' ');
  unsigned Number = 0;
  if (!llvm::to_integer(Rest, Number))
    return nullptr;
  auto [Known, IsNew] = Modules.try_emplace(Digest);
  if (IsNew)
    if (auto Opened = ir::StoredModule::open(Project.module(Digest), Form))
      Known->second = &Form.keep(std::move(Opened));
  return Known->second ? Known->second->entry<Entry>(Number) : nullptr;
}

FunctionRef Symbols::resolve(FunctionRef Declared) {
  const std::string Name = ir::symbolOf(Declared);
  if (!Functions.contains(Name))
    Functions[Name] = IsProgram || !Project.ask(LinkedKey + Name).empty()
                          ? fetch<ir::Function>(CodeKey + Name)
                          : nullptr;
  FunctionRef Definition = Functions[Name];
  // C lets a declaration differ from its definition, and then nothing follows from the body.
  bool Fits = Definition && Declared->Result->AsScalar.Bytes == Definition->Result->AsScalar.Bytes;
  return Fits ? Definition : Declared;
}

std::vector<VariableRef> Symbols::constructedGlobals() {
  std::vector<VariableRef> Found;
  const std::string Answer = Project.ask(ListKey + Constructed);
  for (llvm::StringRef Each : llvm::split(Answer, '\n'))
    if (VariableRef Global = entryAt<ir::Variable>(Each);
        Global && Form.locate(Global->Loc).File != Form.pathOf(Form.MainFile))
      Found.push_back(resolve(Global));
  return Found;
}

FunctionRef Symbols::main() { return fetch<ir::Function>(CodeKey + "main"); }

VariableRef Symbols::resolve(VariableRef Declared) {
  if (Declared->Kept == ir::Variable::Member) {
    VariableRef &Known = Members[Declared];
    return Known
               ? Known
               : Known =
                     Variables.try_emplace("." + Declared->LongNames->Link, Declared).first->second;
  }
  // Each unit has a copy of an inline function, but they share its statics.
  if (Declared->Kept == ir::Variable::StaticLocal && Declared->In && Declared->In->IsExternal) {
    Position Where = Form.locate(Declared->Loc);
    std::string Name =
        llvm::formatv("{0} {1}:{2}", ir::symbolOf(Declared->In), Where.Line, Where.Column);
    return Variables.try_emplace(Name, Declared).first->second;
  }
  if (Declared->Kept != ir::Variable::Global || !Declared->IsExternal)
    return Declared;
  const std::string &Name = Declared->LongNames->Link;
  if (!Variables.contains(Name)) {
    VariableRef Definition =
        Declared->IsForeign || !IsProgram ? nullptr : fetch<ir::Variable>(StorageKey + Name);
    Variables[Name] = Definition ? Definition : Declared;
  }
  return Variables[Name];
}

/// Storing a function costs about as much as parsing it.
static bool isWorthStoring(FunctionRef Definition, Linking Extent) {
  const ir::Outline &Body = *Definition->Mentions;
  if (Extent != Linking::ShortFunctions)
    return true;
  const bool CallsMpi = llvm::any_of(Body.Callees, [](FunctionRef Each) { return Each->Proc; });
  return !Definition->IsMain && Body.Size <= (CallsMpi ? budget::LongHelper : budget::ShortHelper);
}

StoredUnit exportModule(const ir::Module &Form, Linking Extent, Facts &Learned) {
  ir::Exported Stored =
      ir::store(Form, [&](FunctionRef Each) { return isWorthStoring(Each, Extent); });
  // A definition that is not stored still cancels its namesake.
  for (FunctionRef Each : Form.Functions)
    if (ir::isExported(Each) || Each->IsMain)
      Learned.try_emplace((CodeKey + ir::symbolOf(Each)).str());
  if (Stored.Functions.empty() && Stored.Variables.empty() && Stored.Constructed.empty())
    return {};
  const llvm::XXH128_hash_t Hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Stored.Bytes));
  const std::string Digest = llvm::utohexstr(Hash.high64) + "-" + llvm::utohexstr(Hash.low64);
  for (auto [Key, Defined] :
       {std::pair(CodeKey, &Stored.Functions), {StorageKey, &Stored.Variables}})
    for (const ir::Exported::Symbol &Each : *Defined)
      Learned[(Key + Each.Name).str()] = Digest + " " + llvm::utostr(Each.Entry);
  std::vector<std::string> Entries;
  for (unsigned Each : Stored.Constructed)
    Entries.push_back(Digest + " " + llvm::utostr(Each));
  if (!Entries.empty() && Extent == Linking::All)
    Learned[(ListKey + Constructed).str()] = llvm::join(Entries, "\n");
  return {Digest, std::move(Stored.Bytes)};
}

} // namespace mpilint
