#include "checks/link/Knowledge.h"
#include "checks/link/Summary.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using llvm::StringRef;

namespace mpilint {

static constexpr llvm::StringLiteral Conflict = "?", DeclaredKey = "declared ";

static std::string unite(StringRef Lines, StringRef More) {
  std::set<StringRef> All;
  for (StringRef Each : {Lines, More})
    for (StringRef Line : llvm::split(Each, '\n'))
      All.insert(Line);
  return llvm::join(All, "\n");
}

void Knowledge::add(StringRef Key, StringRef Text) const {
  if (auto [Entry, IsNew] = Known.try_emplace(Key, Text); !IsNew && Entry->second != Text)
    Entry->second = Key.starts_with(ListKey) ? unite(Entry->second, Text) : Conflict.str();
}

void Knowledge::add(const Facts &Learned) {
  for (const auto &[Key, Text] : Learned)
    add(Key, Text);
}

const std::string *Knowledge::find(StringRef Key) const {
  if (LoadFacts && !Known.contains(Key))
    for (StringRef Text : LoadFacts(Key))
      add(Key, Text);
  auto Entry = Known.find(Key);
  return Entry == Known.end() ? nullptr : &Entry->second;
}

void Knowledge::linkLibrary() { Known[LinkedKey] = "yes"; }

llvm::Error Knowledge::declare(StringRef Wrappers, StringRef Allocators, StringRef AbortFunctions) {
  auto ForEach = [&](StringRef List, StringRef Form, auto Read) -> llvm::Error {
    for (StringRef Item : llvm::split(List, ';')) {
      Item = Item.trim();
      if (Item.empty())
        continue;
      StringRef Name = Item.take_until([](char C) { return C == '=' || C == '('; });
      Summary Declared;
      if (Name.empty() || !Read(Item.drop_front(Name.size()), Declared))
        return llvm::createStringError(llvm::inconvertibleErrorCode(),
                                       "'" + Item + "' is not of the form " + Form);
      Known[(DeclaredKey + Name.trim()).str()] += Declared.str();
    }
    return llvm::Error::success();
  };
  if (auto Error = ForEach(Wrappers, "name=MPI_Procedure(one entry per argument)",
                           [](StringRef Rest, Summary &Into) {
                             return Rest.consume_front("=") && (Into.Wraps = Wrapper::parse(Rest));
                           }))
    return Error;
  if (auto Error = ForEach(Allocators, "name(1) or name(1*2)", [](StringRef Rest, Summary &Into) {
        return Rest.consume_front("(") && Rest.consume_back(")") &&
               (Into.Allocates = Allocator::parse(Rest));
      }))
    return Error;
  return ForEach(AbortFunctions, "name",
                 [](StringRef Rest, Summary &Into) { return Into.NeverReturns = Rest.empty(); });
}

/// A "calls" fact is a function's own traits, then the functions of other units that it calls.
/// What an unseen callee leaves open is not spelled out, and then changes less often.
std::string Knowledge::traitsReachedFrom(StringRef Function) const {
  Traits Found = 0;
  llvm::DenseSet<StringRef> Seen{Function};
  for (llvm::SmallVector<StringRef> Work{Function}; !Work.empty();) {
    llvm::SmallString<128> Key{CallsKey, Work.pop_back_val()};
    const std::string *Calls = find(Key);
    if (!Calls || *Calls == Conflict)
      return "";
    auto [Own, Callees] = StringRef(*Calls).split('\n');
    Traits OwnTraits = 0;
    llvm::to_integer(Own, OwnTraits);
    if (OwnTraits & Unseen)
      return "";
    Found |= OwnTraits;
    for (StringRef Callee : llvm::split(Callees, '\n'))
      if (!Callee.empty() && Seen.insert(Callee).second)
        Work.push_back(Callee);
  }
  return llvm::utostr(Found);
}

static std::string declarationKeyOf(StringRef Function) {
  return (DeclaredKey + Function.split('(').first).str();
}

bool Knowledge::isDeclared(StringRef Function) const {
  return Known.contains(declarationKeyOf(Function));
}

std::string Knowledge::answer(StringRef Question) const {
  StringRef Name = Question;
  if (Name.consume_front(TraitsKey))
    return traitsReachedFrom(Name);
  if (Name.consume_front(NeverKey))
    return IsWhole && !find(Name) ? "yes" : "";
  if (Name.consume_front(DefinedKey))
    return find((CallsKey + Name).str()) ? "yes" : "";
  if (Name.consume_front(SummaryKey))
    if (auto Declared = Known.find(declarationKeyOf(Name)); Declared != Known.end())
      return Declared->second;
  const std::string *Text = find(Question);
  return !Text || *Text == Conflict ? "" : *Text;
}

} // namespace mpilint
