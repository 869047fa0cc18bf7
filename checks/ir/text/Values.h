//===- Values.h - Parsing the value of any member -------------------------===//
// Also keeps what the labels of entries, locations and instructions stand for.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/text/Scanner.h"
#include "checks/ir/text/Words.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mpilint::ir::text {

class ValueParser {
public:
  ValueParser(Scanner &In, Module &Form) : In(In), Form(Form) {}

  /// Reads "Key=Value Flag ..." for as long as there are any.
  template <typename Struct> void members(Struct &Into) {
    while (!In.peekWord().empty()) {
      llvm::StringRef Key = In.word("a member");
      bool IsKnown = false;
      forEachMember<Struct>([&](auto Each) {
        if (Key != Each.Name)
          return;
        IsKnown = true;
        this->assignment<decltype(Each)::Means>(Into.*Each.Field);
      });
      if (!IsKnown)
        In.fail("'" + Key + "' is no member of " + keywordOf<Struct>());
    }
  }

  template <Meaning Means = Meaning::Plain, typename Value> void read(Value &Into) {
    if constexpr (IsDescribed<Value>)
      braced(Into);
    else if constexpr (std::is_enum_v<Value>)
      Into = static_cast<Value>(choice(enumeratorNames<Value>()));
    else if constexpr (!std::is_integral_v<Value>)
      list<Means>(Into, '[', ']');
    else if constexpr (Means == Meaning::Register)
      Into = registerNumber();
    else if constexpr (Means == Meaning::Label)
      Into = position();
    else if constexpr (Means == Meaning::TraitSet)
      items('[', ']', [&] { Into |= 1 << choice(flagNames<Trait>()); });
    else
      Into = In.number<Value>();
  }
  template <Meaning Means = Meaning::Plain, typename Value> void read(std::optional<Value> &Into) {
    if (In.takeWord("null"))
      Into.reset();
    else
      read<Means>(Into.emplace());
  }
  template <Meaning Means = Meaning::Plain, typename Value, size_t Count>
  void read(std::array<Value, Count> &Into) {
    std::vector<Value> Given;
    read<Means>(Given);
    if (Given.size() != Count)
      return In.fail("expected a list of " + llvm::Twine(Count));
    llvm::copy(Given, Into.begin());
  }
  template <Meaning = Meaning::Plain, typename Key, typename Value>
  void read(std::map<Key, Value> &Into) {
    items('[', ']', [&] {
      Key Name{};
      read(Name);
      assignment<Meaning::Plain>(Into[Name]);
    });
  }
  /// "null", "@label", or the entry itself in braces.
  template <Meaning = Meaning::Plain, typename Entry> void read(Ref<Entry> &Into) {
    if (In.takeWord("null")) {
      Into = nullptr;
    } else if (In.peek() == '{') {
      Into = made(Entry());
      braced(Into.slot()->Value);
    } else {
      Into = labelled<Entry>().Is;
    }
  }
  template <Meaning = Meaning::Plain> void read(bool &Into) { Into = choice({"false", "true"}); }
  template <Meaning = Meaning::Plain> void read(std::string &Into) { Into = In.quoted(); }
  template <Meaning = Meaning::Plain> void read(Constant &Into) { Into = constant(); }
  template <Meaning = Meaning::Plain> void read(const Procedure *&Into) { Into = procedure(); }
  template <Meaning = Meaning::Plain> void read(Shape &Into) { Into = shape(); }
  template <Meaning = Meaning::Plain> void read(Location &Into) { Into = location(); }
  template <Meaning = Meaning::Plain> void read(Span &Into) {
    Into.Begin = location();
    Into.End = In.take('~') ? location() : Into.Begin;
  }

  template <Meaning Means, typename List> void list(List &Into, char Open, char Close) {
    Into.clear();
    items(Open, Close, [&] { read<Means>(Into.emplace_back()); });
  }

  /// Reads the label with which an entry's own line starts.
  template <typename Entry> Ref<Entry> define() {
    Label<Entry> &Found = labelled<Entry>();
    if (std::exchange(Found.IsDefined, true))
      In.fail("this " + keywordOf<Entry>() + " is defined twice");
    return Found.Is;
  }
  template <typename Entry> Ref<Entry> made(Entry Contents) {
    return table<Entry>().All.emplace_back(Form.add(std::move(Contents)));
  }
  /// In the order of first mention.
  template <typename Entry> llvm::ArrayRef<Ref<Entry>> all() { return table<Entry>().All; }
  /// Fails if a label has no line of its own, unless it names a procedure of MPI.
  void requireDefinitions();

  llvm::StringMap<std::string> Files;  ///< The paths for which short names stand.
  llvm::StringMap<unsigned> Positions; ///< The labels of the code being read.

private:
  template <typename Entry> struct Label {
    Ref<Entry> Is;
    unsigned FirstLine = 0;
    bool IsDefined = false;
  };
  template <typename Entry> struct Table {
    std::map<llvm::StringRef, Label<Entry>> ByLabel;
    std::vector<Ref<Entry>> All;
  };
  template <typename Entry> Table<Entry> &table() { return std::get<Table<Entry>>(Tables); }

  template <typename Entry> Label<Entry> &labelled() {
    In.expect('@');
    llvm::StringRef Name = In.word("a label");
    Label<Entry> &Found = table<Entry>().ByLabel[Name];
    if (!Found.Is)
      Found = {made(impliedBy<Entry>(Name)), In.line()};
    return Found;
  }
  template <typename Entry> void requireDefinitionsOf();

  /// "=Value", which a flag that is set leaves out.
  template <Meaning Means, typename Value> void assignment(Value &Into) {
    if constexpr (std::is_same_v<Value, bool>)
      if ((Into = In.peek() != '='))
        return;
    In.expect('=');
    read<Means>(Into);
  }
  template <typename Struct> void braced(Struct &Into) {
    constexpr unsigned MaxDepth = 64;
    llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    if (Depth > MaxDepth)
      return In.fail("braces nest too deeply");
    In.expect('{');
    members(Into);
    In.expect('}');
  }
  void items(char Open, char Close, llvm::function_ref<void()> ReadOne);
  /// The index of the next word among \p Names.
  size_t choice(llvm::ArrayRef<llvm::StringRef> Names);
  Reg registerNumber();
  unsigned position();
  Constant constant();
  const Procedure *procedure();
  Shape shape();
  Location location();

  Scanner &In;
  Module &Form;
  unsigned Depth = 0;
  /// The last of the key tells apart those with one position.
  std::map<std::tuple<llvm::StringRef, unsigned, unsigned, unsigned, bool, unsigned>, Location>
      Locations;
#define MPILINT_TABLE(Entry) , Table<Entry>
  std::tuple<std::nullptr_t MPILINT_IR_ENTRIES(MPILINT_TABLE)> Tables;
#undef MPILINT_TABLE
};

} // namespace mpilint::ir::text
