#include "checks/frontend/fortran/Edits.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::fortran {

static constexpr size_t FreeColumns = 132, LabelColumns = 6;

static StringRef lineBefore(const Spot &At) {
  return At.Contents.slice(At.Offset - (At.Column - 1), At.Offset);
}
static StringRef lineAfter(const Spot &At) {
  return At.Contents.substr(At.Offset).split('\n').first;
}

bool Editor::isEditable(StringRef Text) const {
  return Places.isPlain(Text) && Places.spotOf(Places.at(Text)).File == Main.Path;
}

bool Editor::fits(StringRef Line) const {
  // A mark within a string is no comment, but then the whole line counts.
  const size_t Comment = Line.find('!', LabelColumns);
  const StringRef Before = Line.take_front(Comment);
  const StringRef Code = (Before.count('\'') % 2 || Before.count('"') % 2 ? Line : Before).rtrim();
  if (!Main.Written.IsFixedForm)
    return Code.size() <= FreeColumns;
  // A tab stands for the columns of the label.
  return std::cmp_less_equal(Code.size() + (Code.contains('\t') ? LabelColumns : 0),
                             Main.Written.Columns);
}

Fix Editor::edit(Location Begin, Location End, const std::string &New) const {
  const StringRef Before = lineBefore(Places.spotOf(Begin)), After = lineAfter(Places.spotOf(End));
  if (fits((Before + New + After).str()))
    return {{Begin, End, New}};
  // What stands beyond the last column would move into the code.
  if (!fits((Before +
             Places.spotOf(Begin).Contents.slice(Places.spotOf(Begin).Offset,
                                                 Places.spotOf(End).Offset) +
             After)
                .str()))
    return {};
  const bool IsFixed = Main.Written.IsFixedForm;
  const std::string Start = IsFixed ? "     &   " : Before.take_while(isSpace).str() + "    ";
  if (!fits((Start + New + After).str()) || (!IsFixed && !fits((Before + "&").str())) ||
      Before.ltrim().starts_with("!"))
    return {};
  return {{Begin, End, (IsFixed ? "\n" : "&\n") + Start + New}};
}

Fix Editor::replace(StringRef Text, const Twine &New) const {
  return isEditable(Text) ? edit(Places.at(Text), Places.after(Text), New.str()) : Fix();
}

Fix Editor::insertBefore(StringRef Text, const Twine &New) const {
  return isEditable(Text) ? edit(Places.at(Text), Places.at(Text), New.str()) : Fix();
}

Fix Editor::addStatement(StringRef Statement, const Twine &New) const {
  if (!isEditable(Statement.take_front()) || !isEditable(Statement.take_back()))
    return {};
  const StringRef Indent = lineBefore(Places.spotOf(Places.at(Statement)));
  const Location End = Places.after(Statement);
  const std::string Line = (Indent + New).str();
  if (!Indent.trim().empty() || !lineAfter(Places.spotOf(End)).trim().empty() || !fits(Line))
    return {};
  return {{End, End, "\n" + Line}};
}

std::string Editor::inCaseOf(StringRef Example, StringRef Word) const {
  const StringRef Letters = Places.spelling(Example).drop_until(isAlpha);
  return !Letters.empty() && isUpper(Letters.front()) ? Word.upper() : Word.str();
}

} // namespace mpilint::fortran
