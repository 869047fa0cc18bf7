#include "tool/report/Serialize.h"
#include "tool/store/Fields.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace mpilint::report {
namespace {

template <typename T, typename Record>
concept Is = std::same_as<std::remove_const_t<T>, Record>;

// A record travels as its fields. The structured bindings stop
// compiling when a record gains a field, so none can be forgotten.
#define FIELDS(Record, ...)                                                                        \
  auto fieldsOf(Is<Record> auto &R) {                                                              \
    auto &[__VA_ARGS__] = R;                                                                       \
    return std::tie(__VA_ARGS__);                                                                  \
  }
FIELDS(Place, File, Line, Column, Source)
FIELDS(Surroundings, Before, After, CallAbove, CallBelow)
FIELDS(Edit, Begin, End, Offset, Removed, Inserted, FileHash, Around)
FIELDS(Note, Where, Message, Fix, Around, IsVerdict)
FIELDS(Timeline::Step, Rank, Where, Label, Faulty, FollowsLeftOut, Difference)
FIELDS(Timeline::Arrow, From, To, Faulty)
FIELDS(Timeline, Processes, Steps, Arrows)
FIELDS(Warning, Where, Check, Message, Cause, IsPedantic, IsImported, TemplateCall, Function,
       Around, Fix, Notes, Ranks)
FIELDS(Unit, File, Result, Reason)
FIELDS(Complaint, Where, Id, IsError, Message)
FIELDS(Gap, Line, Column, Offset, Kind, Function, Source)
FIELDS(StrayNoLint, Name, Where)
FIELDS(Setup, ChecksOff, Processes, ShowsPedantic, Units)
FIELDS(UntouchedFindings, Revision, Warnings, Hidden)
FIELDS(Report, Warnings, Hidden, Units, Complaints, Gaps, Analysed, Replayed, Unreached, Skipped,
       Failed, Baselined, Fixed, StrayNoLints, Setups, Untouched)
#undef FIELDS

template <typename T>
concept Record = requires(T &R) { fieldsOf(R); };
template <typename T>
concept Map = requires { typename T::mapped_type; };

/// A string is its number, in order of first use, and is spelt out only then.
class Encoder {
public:
  template <typename T> void put(const T &From) {
    if constexpr (std::is_scalar_v<T>) {
      Out.number(static_cast<uint64_t>(From));
    } else if constexpr (Is<T, std::string>) {
      const auto [Known, IsNew] = Numbers.try_emplace(From, Numbers.size());
      Out.number(Known->second);
      if (IsNew)
        Out.text(From);
    } else if constexpr (Record<const T>) {
      std::apply([&](auto &...Fields) { (put(Fields), ...); }, fieldsOf(From));
    } else if constexpr (Map<T>) {
      Out.number(From.size());
      for (const auto &[Key, Value] : From) {
        put(Key);
        put(Value);
      }
    } else {
      Out.number(From.size());
      for (const auto &Element : From)
        put(Element);
    }
  }

  std::string take() { return Out.take(); }

private:
  store::FieldWriter Out;
  StringMap<size_t> Numbers;
};

class Decoder {
public:
  explicit Decoder(StringRef Bytes) : In(Bytes) {}

  template <typename T> void get(T &To) {
    if constexpr (std::is_scalar_v<T>) {
      To = static_cast<T>(In.number());
    } else if constexpr (Is<T, std::string>) {
      const uint64_t Number = In.number();
      if (Number >= Strings.size())
        Strings.push_back(In.text());
      To = Strings[std::min<uint64_t>(Number, Strings.size() - 1)];
    } else if constexpr (Record<T>) {
      std::apply([&](auto &...Fields) { (get(Fields), ...); }, fieldsOf(To));
    } else {
      for (size_t Left = In.count(); Left > 0 && !In.failed(); --Left)
        getElement(To);
    }
  }

  bool readExactlyAll() { return !In.failed() && In.atEnd(); }

private:
  template <typename T> void getElement(T &To) {
    if constexpr (Map<T>) {
      typename T::key_type Key;
      get(Key);
      get(To[Key]);
    } else {
      typename T::value_type Element{};
      get(Element);
      To.insert(To.end(), std::move(Element));
    }
  }

  store::FieldReader In;
  std::vector<StringRef> Strings;
};

bool joinsItsOwnSteps(const Warning &W) {
  return all_of(W.Ranks.Arrows, [&](const Timeline::Arrow &A) {
    return std::max(A.From, A.To) < W.Ranks.Steps.size();
  });
}

} // namespace

std::string serialize(const Report &From) {
  Encoder Out;
  Out.put(From);
  return Out.take();
}

std::optional<Report> deserialize(StringRef Bytes) {
  Report Run;
  Decoder In(Bytes);
  In.get(Run);
  if (!In.readExactlyAll() || !all_of(concat<Warning>(Run.Warnings, Run.Hidden), joinsItsOwnSteps))
    return std::nullopt;
  return Run;
}

} // namespace mpilint::report
