#include "checks/frontend/fortran/text/Bindings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace mpilint::fortran {
namespace {

/// No program computes these by chance. Wildcards are negative in every library.
constexpr int64_t FirstHandle = 1'297'000'000, FirstWildcard = -1'297'000;

struct Declaration {
  std::string Type = "integer"; ///< With its attributes.
  std::optional<int64_t> Value;
  HandleKind Handle = HandleKind::None;
};

bool isWildcard(Constant Name) {
  return is_contained({Role::Source, Role::Root, Role::Tag, Role::Offset}, infoOf(Name).Plays) ||
         Name == Mpi_UNDEFINED;
}

/// By name in upper case.
const std::map<std::string, Declaration> &declarations() {
  static const auto Table = [] {
    std::map<std::string, Declaration> Rows;
    for (auto [Position, Info] : drop_begin(enumerate(allConstants())))
      Rows[Info.Name.str()] = Info.IsSpecialPointer
                                  ? Declaration()
                                  : Declaration{.Value = valueOf(static_cast<Constant>(Position)),
                                                .Handle = Info.Handle};
    Rows["MPI_DISPLACEMENT_CURRENT"].Type = "integer(8)";
    Rows["MPI_STATUS_IGNORE"].Type = formatv("integer,dimension({0})", StatusSize);
    Rows["MPI_STATUSES_IGNORE"].Type = formatv("integer,dimension({0},1)", StatusSize);
    int64_t Next = 1;
    const auto Add = [&](StringRef Names, function_ref<Declaration()> Make) {
      for (const StringRef Each : split(Names, ' '))
        Rows[("MPI_" + Each).str()] = Make();
    };
#define VALUE(Name, Is) Rows["MPI_" Name] = {.Value = Is};
#define DISTINCT(Names) Add(Names, [&] { return Declaration{.Value = Next++}; });
#define HANDLES(Kind, Names)                                                                       \
  Add(Names,                                                                                       \
      [&] { return Declaration{.Value = FirstHandle - Next++, .Handle = HandleKind::Kind}; });
#define OTHER(Is, Names) Add(Names, [] { return Declaration{.Type = Is}; });
#include "checks/frontend/fortran/text/OtherNames.def"
    return Rows;
  }();
  return Table;
}

/// Each line is right in both source forms.
std::string declare(const Names &Mentioned, bool IsModern, bool HasProcedures) {
  std::string Text;
  for (const std::string &Name : Mentioned) {
    const std::string Upper = StringRef(Name).upper();
    const auto Row = declarations().find(StringRef(Upper).drop_front(Upper[0] == 'P').str());
    if (Row == declarations().end()) {
      if (HasProcedures && findProcedureInAnyCase(Name))
        Text += "      external " + Name + "\n";
      continue;
    }
    const auto &[Type, Value, Handle] = Row->second;
    if (IsModern && Handle != HandleKind::None)
      Text += formatv("type({0}),parameter::{1}={0}({2})\n", typeNameOf(Handle), Name, *Value);
    else if (Value)
      Text += formatv("      {0},parameter::{1}={2}\n", Type, Name, *Value);
    else
      Text += formatv("      {0}::{1}\n", Type, Name);
  }
  return Text;
}

std::string handleTypes(const Names &Mentioned) {
  std::string Text = "type MPI_Status\ninteger MPI_SOURCE,MPI_TAG,MPI_ERROR,hidden(3)\nend type\n";
  for (size_t Kind = 1; Kind < HandleKinds; ++Kind) {
    const StringRef Name = typeNameOf(static_cast<HandleKind>(Kind));
    Text += formatv("type {0}\ninteger MPI_VAL\nend type\n", Name);
    for (const auto &[Symbol, Word] : {std::pair("==", "eq"), {"/=", "ne"}})
      Text += formatv("interface operator({1})\nelemental logical function {0}_{2}_(a,b)\n"
                      "import\ntype({0}),intent(in)::a,b\nend\nend interface\n",
                      Name, Symbol, Word);
  }
  return Text;
}

} // namespace

void addMentions(StringRef Text, Names &Into) {
  const auto IsInName = [](char Each) { return isAlnum(Each) || Each == '_'; };
  // Fixed form has no blanks, so what stands before a name may be a keyword.
  for (size_t At = Text.find("mpi_"); At != StringRef::npos; At = Text.find("mpi_", At + 1)) {
    const StringRef Name = Text.substr(At).take_while(IsInName);
    Into.insert(Name.str());
    if (At > 0 && Text[At - 1] == 'p' && findProcedureInAnyCase(Name))
      Into.insert(("p" + Name).str());
  }
}

std::string includeFileFor(const Names &Mentioned) { return declare(Mentioned, false, false); }

std::string moduleFor(const Names &Mentioned, bool IsModern) {
  return (IsModern ? "module mpi_f08\n" + handleTypes(Mentioned) : "module mpi\n") +
         declare(Mentioned, IsModern, true) + "end module\n";
}

int64_t valueOf(Constant Name) {
  const auto Position = static_cast<int64_t>(Name);
  if (infoOf(Name).Handle != HandleKind::None)
    return FirstHandle + Position;
  if (isWildcard(Name))
    return FirstWildcard - Position;
  const Role Plays = infoOf(Name).Plays;
  const int64_t Earlier = count_if(allConstants().take_front(Position),
                                   [&](const ConstantInfo &Each) { return Each.Plays == Plays; });
  if (Plays == Role::Assert || Plays == Role::AccessMode)
    return int64_t{1} << Earlier;
  return Earlier + (Plays != Role::Level);
}

Constant constantWithValue(int64_t Value) {
  if (Value < INT32_MIN || Value > INT32_MAX)
    return Constant::None;
  const int64_t Position = Value > 0 ? Value - FirstHandle : FirstWildcard - Value;
  if (Position <= 0 || Position >= std::ssize(allConstants()))
    return Constant::None;
  const auto Name = static_cast<Constant>(Position);
  return valueOf(Name) == Value ? Name : Constant::None;
}

bool isHandleValue(int64_t Value) {
  constexpr int64_t Reach = 1000;
  return Value > FirstHandle - Reach && Value < FirstHandle + Reach;
}

HandleKind handleTypeNamed(StringRef Name) {
  for (size_t Kind = 1; Kind < HandleKinds; ++Kind)
    if (Name.equals_insensitive(typeNameOf(static_cast<HandleKind>(Kind))))
      return static_cast<HandleKind>(Kind);
  return HandleKind::None;
}

std::vector<std::string> constantNames() {
  const auto Keys = make_first_range(declarations());
  return {Keys.begin(), Keys.end()};
}

} // namespace mpilint::fortran
