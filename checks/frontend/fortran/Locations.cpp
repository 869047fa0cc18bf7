#include "checks/frontend/fortran/Locations.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::fortran {

Location Locations::numberOf(const char *Character, bool IsAfter) {
  const auto [Known, IsNew] =
      Numbers.try_emplace({Character, IsAfter}, Location{Characters.size() + 1});
  if (IsNew)
    Characters.push_back(Known->first);
  return Known->second;
}

Spot Locations::spotOf(Location Loc) const {
  if (!Loc.isValid())
    return {};
  const auto [Character, Beyond] = Characters[Loc.Number - 1];
  Spot Found = Read.spotOf(Character);
  Found.Offset += Beyond;
  Found.Column += Beyond;
  return Found;
}

static bool isOneLine(const Spot &First, const Spot &Last) {
  return !First.File.empty() && First.Contents.data() == Last.Contents.data() &&
         First.Line == Last.Line && First.Offset <= Last.Offset;
}

StringRef Locations::spelling(StringRef Text) const {
  if (Text.empty())
    return Text;
  const Spot First = Read.spotOf(Text.begin()), Last = Read.spotOf(Text.end() - 1);
  if (!isOneLine(First, Last))
    return Text;
  size_t End = Last.Offset + 1;
  while (Last.IsInMacro && End < Last.Contents.size() &&
         (isAlnum(Last.Contents[End]) || Last.Contents[End] == '_'))
    ++End;
  return First.Contents.slice(First.Offset, End);
}

std::string Locations::quote(StringRef Text) const {
  constexpr size_t Longest = 48;
  const StringRef Written = spelling(Text);
  if (Written.empty())
    return "it";
  return ("'" + Written.take_front(Longest) + (Written.size() > Longest ? "...'" : "'")).str();
}

bool Locations::isPlain(StringRef Text) const {
  return !Text.empty() && isOneLine(Read.spotOf(Text.begin()), Read.spotOf(Text.end() - 1)) &&
         none_of(Text, [&](const char &Each) { return Read.spotOf(&Each).IsInMacro; });
}

} // namespace mpilint::fortran
