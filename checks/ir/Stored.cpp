// The bytes are: a signature of the form's layout, the names of the files, the offset of each
// entry, and the entries. An entry is its members in order, with numbers as LEB128.
#include "checks/ir/Stored.h"
#include "checks/ir/Members.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"

namespace mpilint::ir {
namespace {

constexpr size_t OffsetBytes = sizeof(uint32_t);

template <typename Value>
constexpr bool IsNumber = std::is_integral_v<Value> || std::is_enum_v<Value>;
template <typename Value>
concept List = requires(Value Items) { Items.emplace_back(); };

/// Changes with the names of the members, and with the number of constants and of gaps.
int64_t signature() {
  static const int64_t Known = [] {
    std::string Layout =
        std::to_string(allConstants().size()) + " " + std::to_string(std::size(AllGaps));
    auto Add = [&](auto Member) { Layout += Member.Name; };
#define MPILINT_ADD(Entry) forEachMember<Entry>(Add);
    MPILINT_IR_ENTRIES(MPILINT_ADD)
    MPILINT_ADD(Instruction)
    MPILINT_ADD(Region)
    MPILINT_ADD(Loop)
    MPILINT_ADD(CallSite)
#undef MPILINT_ADD
    return static_cast<int64_t>(llvm::xxh3_64bits(Layout));
  }();
  return Known;
}

void writeNumber(std::string &Out, int64_t Number) {
  std::array<uint8_t, 10> Encoded{};
  for (uint8_t Byte : llvm::ArrayRef(Encoded.data(), llvm::encodeSLEB128(Number, Encoded.data())))
    Out.push_back(static_cast<char>(Byte));
}

void writeText(std::string &Out, llvm::StringRef Text) {
  writeNumber(Out, std::ssize(Text));
  Out += Text;
}

class Writer {
public:
  Writer(const Module &Form, llvm::function_ref<bool(FunctionRef)> Keeps)
      : Form(Form), Keeps(Keeps) {}

  /// From 1; 0 is null.
  template <typename Entry> unsigned numberOf(Ref<Entry> Mentioned) {
    if (!Mentioned)
      return 0;
    auto [Known, IsNew] = Numbers.try_emplace(Mentioned.slot(), Numbers.size() + 1);
    if (IsNew)
      Waiting.add(Mentioned);
    return Known->second;
  }

  std::string finish() {
    std::string Offsets;
    Waiting.drain([&](auto Next) {
      Offsets.resize(Offsets.size() + OffsetBytes);
      llvm::support::endian::write32le(&*(Offsets.end() - OffsetBytes), Entries.size());

      write(trimmed(Next));
      return true;
    });
    std::string Whole;
    writeNumber(Whole, signature());
    writeNumber(Whole, std::ssize(Files));
    for (llvm::StringRef Each : llvm::make_first_range(Files))
      writeText(Whole, Form.pathOf(Each));
    writeText(Whole, Offsets);
    return Whole + Entries;
  }

private:
  template <typename Entry> const Entry &trimmed(Ref<Entry> Whole) { return *Whole; }
  Function trimmed(FunctionRef Whole) {
    Function Kept = *Whole;
    if (Kept.isDefined() && !Keeps(Whole)) {
      Kept.Body = Kept.LastStatement = nullptr;
      Kept.Mentions = nullptr;
      Kept.Uses = nullptr;
      Kept.Changes = nullptr;
      Kept.Instructions = nullptr;
    } else if (Kept.isDefined()) {
      noteExaminedNodes(*Kept.Instructions, Kept.Mentions->NamesMpiTypes);
    }
    return Kept;
  }
  Node trimmed(NodeRef Whole) {
    Node Kept = *Whole;
    if (!Examined.contains(Whole))
      Kept.Written = nullptr;
    Kept.ImpliedAddress = Examined.lookup(Whole) ? Kept.ImpliedAddress : nullptr;
    return Kept;
  }

  /// The checks look into how arguments are written, and into conditionals around handles.
  void noteExaminedNodes(const Code &Runs, bool HasHandles) {
    for (const CallSite &Site : Runs.Calls)
      if (!Site.Callee || Site.Callee->Proc || Site.Callee->IsBinding || !Site.Callee->IsLibrary)
        for (NodeRef Given : Site.ArgNodes)
          for (NodeRef Part = Given; Part;
               Part = Part->Is == Node::Member ? nullptr : Part->Operand)
            Examined[Part] |= Part == Given;
    for (const Region &Each : Runs.Regions)
      if (HasHandles && (Each.Is == Region::If || Each.Is == Region::IfElse))
        Examined.try_emplace(Each.Node);
  }

  template <typename Value> void write(const Value &Stored) {
    if constexpr (IsNumber<Value>) {
      writeNumber(Entries, static_cast<int64_t>(Stored));
    } else if constexpr (List<Value>) {
      write(Stored.size());
      for (const auto &Each : Stored)
        write(Each);
    } else {
      forEachMember<Value>([&](auto Member) { write(Stored.*Member.Field); });
    }
  }
  template <typename Entry> void write(Ref<Entry> Mentioned) { write(numberOf(Mentioned)); }
  template <typename Value> void write(const std::optional<Value> &Stored) {
    write(Stored.has_value());
    if (Stored)
      write(*Stored);
  }
  void write(const std::string &Text) { writeText(Entries, Text); }
  void write(const Procedure *Proc) { writeText(Entries, Proc ? Proc->Name : ""); }
  void write(Shape Type) { Entries.append(reinterpret_cast<const char *>(&Type), sizeof(Type)); }
  void write(Span Extent) {
    write(Extent.Begin);
    write(Extent.End);
  }
  void write(Location Loc) {
    Position Where = Form.locate(Loc);
    write(Where.Line);
    if (Where.Line == 0)
      return;
    write(Files.try_emplace(Where.File, Files.size()).first->second);
    write(Where.Column);
    write(int64_t{Where.ExpansionLine} - Where.Line);
  }

  const Module &Form;
  llvm::function_ref<bool(FunctionRef)> Keeps;
  llvm::DenseMap<NodeRef, bool> Examined; ///< With whether it is a whole argument.
  Worklist Waiting;
  llvm::DenseMap<const void *, unsigned> Numbers;
  llvm::MapVector<llvm::StringRef, unsigned> Files;
  std::string Entries;
};

} // namespace

Exported store(const Module &Form, llvm::function_ref<bool(FunctionRef)> Keeps) {
  Exported Result;
  Writer Out(Form, Keeps);
  for (FunctionRef Each : Form.Functions)
    if ((isExported(Each) || Each->IsMain) && Keeps(Each))
      Result.Functions.push_back({symbolOf(Each), Out.numberOf(Each)});
  for (VariableRef Each : Form.Globals)
    if (Each->IsExternal && Each->Initializer && !Each->Initializer->Body.empty())
      Result.Variables.push_back({Each->LongNames->Link, Out.numberOf(Each)});
  for (VariableRef Each : Form.Globals)
    if (Each->Initializer && llvm::any_of(Each->Initializer->Calls, [](const CallSite &Site) {
          return Site.Callee && !Site.Callee->IsLibrary;
        }))
      Result.Constructed.push_back(Out.numberOf(Each));
  Result.Bytes = Out.finish();
  return Result;
}

/// Stays within the bytes, whatever they are. Past their end, all is zero or empty.
class StoredModule::Reader {
public:
  Reader(StoredModule &From, const void *Start, llvm::StringRef Whole)
      : From(From), Next(static_cast<const uint8_t *>(Start)), End(Whole.bytes_end()) {}

  int64_t number() {
    // LLVM would shift a longer number out of its 64 bits.
    constexpr ptrdiff_t Longest = 10;
    return llvm::decodeSLEB128AndInc(Next, Next + std::min(End - Next, Longest));
  }
  /// Of things that follow, each of a byte or more.
  size_t count() {
    const uint64_t Stated = number();
    return std::cmp_greater(Stated, End - Next) ? 0 : Stated;
  }
  llvm::StringRef text() { return take(count()); }
  llvm::StringRef take(size_t Wanted) {
    const size_t Bytes = std::min<size_t>(Wanted, End - Next);
    return {reinterpret_cast<const char *>(std::exchange(Next, Next + Bytes)), Bytes};
  }

  template <typename Value> void read(Value &Stored) {
    if constexpr (IsNumber<Value>) {
      Stored = static_cast<Value>(number());
    } else if constexpr (List<Value>) {
      Stored.resize(count());
      for (auto &Each : Stored)
        read(Each);
    } else {
      forEachMember<Value>([&](auto Member) { read(Stored.*Member.Field); });
    }
  }

private:
  template <typename Entry> void read(Ref<Entry> &Mentioned) {
    Mentioned = From.entry<Entry>(number());
  }
  template <typename Value> void read(std::optional<Value> &Stored) {
    if (number())
      read(Stored.emplace());
  }
  void read(std::string &Text) { Text = text(); }
  void read(const Procedure *&Proc) { Proc = findProcedure(text()); }
  void read(Shape &Type) { llvm::copy(take(sizeof(Type)), reinterpret_cast<char *>(&Type)); }
  void read(Span &Extent) {
    read(Extent.Begin);
    read(Extent.End);
  }
  void read(Location &Loc) {
    Position Where;
    read(Where.Line);
    if (Where.Line == 0)
      return;
    const uint64_t File = number();
    read(Where.Column);
    Where.ExpansionLine = Where.Line + static_cast<unsigned>(number());
    if (File >= From.Files.size())
      return;
    Where.File = From.Files[File];
    Loc = From.Into.importLocation(Where);
  }

  StoredModule &From;
  const uint8_t *Next, *End;
};

std::unique_ptr<StoredModule> StoredModule::open(llvm::StringRef Bytes, Module &Into) {
  std::string Start;
  writeNumber(Start, signature());
  if (!Bytes.consume_front(Start))
    return nullptr;
  std::unique_ptr<StoredModule> Opened(new StoredModule(Into));
  Reader In(*Opened, Bytes.data(), Bytes);
  Opened->Files.resize(In.count());
  for (llvm::StringRef &Each : Opened->Files)
    Each = Into.keepFileName(In.text());
  Opened->Offsets = In.text();
  Opened->Entries = Bytes.drop_front(Opened->Offsets.end() - Bytes.begin());
  return Opened;
}

const void *StoredModule::originOf(unsigned Number) const {
  if (Number == 0 || Number > Offsets.size() / OffsetBytes)
    return nullptr;
  const size_t Offset =
      llvm::support::endian::read32le(Offsets.data() + (Number - 1) * OffsetBytes);
  return Offset < Entries.size() ? Entries.data() + Offset : nullptr;
}

template <typename Entry> void StoredModule::read(const void *Origin, Entry &Described) {
  if constexpr (std::is_same_v<Entry, Syntax>) {
    if (Origin < Entries.begin() || Origin >= Entries.end()) {
      Described.Quoted = quote(*static_cast<const Span *>(Origin));
      return;
    }
  }
  Reader(*this, Origin, Entries).read(Described);
  if constexpr (std::is_same_v<Entry, Node>) {
    if (!Described.Written)
      Described.Written =
          Into.import<Syntax>(*this, new (Unquoted.Allocate()) Span(Described.Extent));
  } else if constexpr (std::is_same_v<Entry, Code>) {
    for (const Literal &Each : Described.Constants)
      if (Each.Is == Literal::Number && Each.Name != Constant::None)
        Into.Numbers.try_emplace(Each.Name, Each.Amount);
  }
}

#define MPILINT_DEFINE(Entry)                                                                      \
  void StoredModule::describe(const void *Origin, Entry &Described) { read(Origin, Described); }
MPILINT_IR_ENTRIES(MPILINT_DEFINE)
#undef MPILINT_DEFINE

} // namespace mpilint::ir
