#include "checks/replay/Trace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mpilint {

std::string placeOf(const ir::Module &Form, Location Loc) {
  Position Where = Form.locate(Loc);
  if (Where.File.empty())
    return "an unknown place";
  return llvm::formatv("{0}:{1}:{2}", Where.File, Where.Line, Where.Column);
}

static llvm::StringRef nameOf(Fault::Kind Is) {
  switch (Is) {
  case Fault::CollectiveSkipped:
    return "a collective is skipped";
  case Fault::CollectiveDiffers:
    return "the collectives differ";
  case Fault::RootDiffers:
    return "the roots differ";
  case Fault::OperationDiffers:
    return "the reductions differ";
  case Fault::ArgumentDiffers:
    return "the arguments differ";
  case Fault::DataDiffers:
    return "the data of a collective differ";
  case Fault::Cycle:
    return "ranks wait in a cycle";
  case Fault::NoPartner:
    return "a message is never sent";
  case Fault::NeverReceived:
    return "a message is never received";
  case Fault::Truncated:
    return "a message is truncated";
  case Fault::TypeDiffers:
    return "the types of a message differ";
  case Fault::OwnCheckFails:
    return "the program's own check fails";
  case Fault::OutsideWindow:
    return "an access lies outside its window";
  case Fault::Conflict:
    return "accesses to a window conflict";
  }
  llvm_unreachable("every kind of fault has a name");
}

/// Empty for an argument that is not shown.
static llvm::StringRef wordFor(Role Plays) {
  switch (Plays) {
  case Role::Count:
    return "count";
  case Role::Dest:
    return "to";
  case Role::Source:
    return "from";
  case Role::Target:
    return "on";
  case Role::Root:
    return "root";
  case Role::Tag:
  case Role::RecvTag:
    return "tag";
  default:
    return "";
  }
}

static std::string spell(const Value &Given) {
  if (Given.Name != Constant::None)
    return infoOf(Given.Name).Name.str();
  std::optional<int64_t> Known = Given.constant();
  return Known ? std::to_string(*Known) : "?";
}

void RunTrace::write(const llvm::Twine &Line) {
  if (HasBegun)
    *Out << Line << '\n';
  else
    Waiting += (Line + "\n").str();
}

void RunTrace::branchOff() {
  assert(Waiting.empty() && "only a run that has begun can go two ways");
  SharedSteps = Steps;
  HasBegun = false;
}

void RunTrace::begin(unsigned Number, bool IsDetour) {
  if (!Out)
    return;
  *Out << "  run " << Number;
  if (Run)
    *Out << ", as run " << Run << " up to step " << SharedSteps;
  if (IsDetour)
    *Out << " (a detour, whose gaps do not count)";
  *Out << ":\n" << std::exchange(Waiting, {});
  Run = Number;
  HasBegun = true;
}

void RunTrace::step(const llvm::Twine &What) {
  if (Out)
    write(llvm::formatv("{0,7}  ", ++Steps) + What);
}

void RunTrace::note(const llvm::Twine &What) {
  if (Out)
    write("         " + What);
}

void RunTrace::step(int Rank, const State &S, const llvm::Twine &What) {
  if (Out)
    step("rank " + llvm::Twine(Rank) + " at " + placeOf(*Form, S.top().loc()) + ": " + What);
}

void RunTrace::call(int Rank, const MpiCall &Call) {
  if (!Out)
    return;
  llvm::SmallVector<std::string> Shown;
  for (auto [Param, Given] : llvm::zip(Call.Proc->Params, Call.Args))
    if (llvm::StringRef Word = wordFor(Param.Plays); !Word.empty() && Param.Passed == Parameter::In)
      Shown.push_back((Word + " " + spell(Given)).str());
  step(llvm::formatv("rank {0} at {1}: {2}({3})", Rank, placeOf(*Form, Call.loc()), Call.Proc->Name,
                     llvm::join(Shown, ", ")));
}

void RunTrace::match(const Operation &Send, const Operation &Receive) {
  if (Out)
    step(llvm::formatv("rank {0} at {1}: {2} matches {3} of rank {4} at {5}", Receive.Process,
                       placeOf(*Form, Receive.Call->loc()), Receive.Call->Proc->Name,
                       Send.Call->Proc->Name, Send.Process, placeOf(*Form, Send.Call->loc())));
}

void RunTrace::fault(const Fault &Found) {
  if (!Out)
    return;
  std::string Text = ("fault: " + nameOf(Found.Is)).str();
  if (Found.HiddenByBuffering)
    Text += " unless sends are buffered";
  std::vector<Stand> Involved{Found.Here, Found.There};
  llvm::append_range(Involved, Found.Others);
  for (const Stand &Each : Involved)
    if (Each.Loc.isValid())
      Text += llvm::formatv("; rank {0} at {1}", Each.Rank, placeOf(*Form, Each.Loc));
  note(Text);
}

void RunTrace::stopAtGap(int Rank, const State &S, GapKind Why) {
  if (Out)
    note(llvm::formatv("stops: a gap for rank {0} at {1}: {2}", Rank, placeOf(*Form, S.top().loc()),
                       infoOf(Why).Reason));
}

} // namespace mpilint
