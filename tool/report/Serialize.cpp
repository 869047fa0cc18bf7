#include "tool/report/Serialize.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace mpilint::report {
namespace {

template <typename T, typename Record>
concept Is = std::same_as<std::remove_const_t<T>, Record>;

// A record travels as the array of its fields. The structured bindings stop
// compiling when a record gains a field, so none can be forgotten.
#define FIELDS(Record, ...)                                                                        \
  auto fieldsOf(Is<Record> auto &R) {                                                              \
    auto &[__VA_ARGS__] = R;                                                                       \
    return std::tie(__VA_ARGS__);                                                                  \
  }
FIELDS(Place, File, Line, Column, Source)
FIELDS(Edit, Begin, End, Offset, Removed, Inserted, FileHash)
FIELDS(Note, Where, Message, Fix)
FIELDS(Timeline::Step, Rank, Where, Label, Faulty)
FIELDS(Timeline::Arrow, From, To, Faulty)
FIELDS(Timeline, Processes, Steps, Arrows)
FIELDS(Warning, Where, Check, Message, Cause, IsPedantic, Function, LinesBefore, LinesAfter, Fix,
       Notes, Ranks)
FIELDS(Unit, File, Result, Reason)
FIELDS(Shortfall, Where, Function, Budget)
FIELDS(Report, Warnings, Hidden, Units, Shortfalls, Analysed, Skipped, Failed, Baselined, Fixed)
using CallsInFile = std::pair<std::string, std::set<unsigned>>;
FIELDS(CallsInFile, File, Offsets)
FIELDS(CallSites::value_type, File, Offsets)
#undef FIELDS

template <typename T>
concept Record = requires(T &R) { fieldsOf(R); };

template <typename T> json::Value encode(const T &From) {
  if constexpr (std::is_scalar_v<T>) {
    return static_cast<int64_t>(From);
  } else if constexpr (Is<T, std::string>) {
    return escapeBytes(From);
  } else {
    json::Array Parts;
    if constexpr (Record<const T>)
      std::apply([&](auto &...Fields) { (Parts.push_back(encode(Fields)), ...); }, fieldsOf(From));
    else
      for (const auto &Element : From)
        Parts.push_back(encode(Element));
    return Parts;
  }
}

template <typename T> bool decode(const json::Value &From, T &To) {
  const json::Array *Parts = From.getAsArray();
  if constexpr (std::is_scalar_v<T>) {
    std::optional<int64_t> Number = From.getAsInteger();
    To = static_cast<T>(Number.value_or(0));
    return Number == static_cast<int64_t>(To);
  } else if constexpr (Is<T, std::string>) {
    To = unescapeBytes(From.getAsString().value_or(""));
    return From.kind() == json::Value::String;
  } else if constexpr (Record<T>) {
    size_t Next = 0;
    auto DecodeAll = [&](auto &...Fields) {
      return Parts->size() == sizeof...(Fields) && (decode((*Parts)[Next++], Fields) && ...);
    };
    return Parts && std::apply(DecodeAll, fieldsOf(To));
  } else {
    To.clear();
    return Parts && all_of(*Parts, [&](const json::Value &Part) {
             std::conditional_t<Is<T, CallSites>, CallsInFile, typename T::value_type> Element{};
             bool Decoded = decode(Part, Element);
             To.insert(To.end(), std::move(Element));
             return Decoded;
           });
  }
}

bool joinsItsOwnSteps(const Warning &W) {
  return all_of(W.Ranks.Arrows, [&](const Timeline::Arrow &A) {
    return std::max(A.From, A.To) < W.Ranks.Steps.size();
  });
}

} // namespace

json::Value toJSON(const Report &From) { return encode(From); }

bool fromJSON(const json::Value &From, Report &To, json::Path Path) {
  if (decode(From, To) && all_of(concat<Warning>(To.Warnings, To.Hidden), joinsItsOwnSteps))
    return true;
  Path.report("expected a report");
  return false;
}

// Each byte becomes the character with its number.
std::string escapeBytes(StringRef Bytes) {
  std::string Escaped;
  for (unsigned char Byte : Bytes) {
    if (Byte >= 0x80)
      Escaped += static_cast<char>(0xC0 | Byte >> 6);
    Escaped += static_cast<char>(Byte >= 0x80 ? Byte & 0xBF : Byte);
  }
  return Escaped;
}

std::string unescapeBytes(StringRef Escaped) {
  std::string Bytes;
  unsigned High = 0;
  for (unsigned char Byte : Escaped) {
    if (Byte >= 0xC0)
      High = Byte << 6;
    else
      Bytes += static_cast<char>(Byte >= 0x80 ? High | (Byte & 0x3F) : Byte);
  }
  return Bytes;
}

} // namespace mpilint::report
