#include "checks/analysis/StateDump.h"
#include "checks/ir/EnumNames.h"
#include "checks/link/Program.h"
#include "checks/replay/Trace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace mpilint {
namespace {

constexpr size_t MaxCellsShown = 8;

/// "count", or "comm" for a handle.
std::string roleOf(const Parameter &Param) {
  return convertToSnakeFromCamelCase(Param.Plays == Role::Handle ? ir::nameOf(Param.Handle)
                                                                 : ir::nameOf(Param.Plays));
}

/// The lines for one call on one path.
class CallDump {
public:
  CallDump(raw_ostream &Out, const Query &Flow, TermText &Terms)
      : Out(Out), Flow(Flow), Now(Flow.Now), Terms(Terms) {}

  void print(const MpiCall &Call);

private:
  void printFrames();
  void printPath();
  void printObject(ObjectId Id);
  void printHandle(const HandleState &Handle);
  std::string text(const Value &Any);
  std::string pointer(ObjectId Id, Term Offset);
  std::string nameOf(ObjectId Id);
  std::string place(Location Loc) const { return placeOf(Flow.unit().Form, Loc); }
  std::string text(const MpiCall &Call) const {
    return Call.Proc->Name + " at " + place(Call.loc());
  }

  raw_ostream &Out;
  const Query &Flow;
  const State &Now;
  TermText &Terms;
  SetVector<ObjectId> Mentioned;
};

std::string CallDump::nameOf(ObjectId Id) {
  Mentioned.insert(Id);
  VariableRef Variable = Flow.object(Id).Variable;
  return (Variable ? Variable->Name : "") + "#" + utostr(Id);
}

std::string CallDump::pointer(ObjectId Id, Term Offset) {
  return "&" + nameOf(Id) + (Offset == 0 ? "" : " + " + Terms.text(Offset));
}

std::string CallDump::text(const Value &Any) {
  const std::string OrNull = Any.MayBeNull ? " or null" : "";
  if (Any.Name != Constant::None)
    return infoOf(Any.Name).Name.str() + OrNull;
  switch (Any.Is) {
  case Value::Unset:
    return "unset";
  case Value::Number: {
    std::string Text = Terms.text(Any.Amount);
    for (const Hazard *Each = Any.Risk; Each; Each = Each->Earlier)
      Text += formatv(" [{0} at {1}]", ir::nameOf(Each->Is),
                      place(Each->At ? Each->At->begin() : Location()));
    return Text;
  }
  case Value::Pointer:
    return pointer(Any.Id, Any.Amount) + OrNull;
  case Value::Handle:
    return "h" + utostr(Any.Id) + OrNull;
  case Value::Function:
    return "a function";
  case Value::Zeros:
    return "zeros";
  case Value::UnknownBytes:
    return "unknown bytes";
  }
  llvm_unreachable("every kind of value is listed");
}

void CallDump::printFrames() {
  // The first frame is the startup code, which calls the entry function.
  for (auto [Depth, Each] : enumerate(Now.Frames)) {
    if (Depth == 0)
      continue;
    Out << "  in " << Each.Runs->Of->Name;
    if (Depth == 1)
      Out << ", the entry";
    else
      Out << ", called at " << place(Now.Frames[Depth - 1].loc());
    // A general trip counts its attempts downwards.
    for (const Frame::Trip &Trip : Each.Trips)
      Out << (Trip.Count >= 0 ? "; trip " + itostr(Trip.Count + 1)
                              : "; general trip, attempt " + itostr(-Trip.Count));
    Out << '\n';
  }
  if (Now.Frames.size() == 1)
    Out << "  in an initialiser or destructor of a global, for " << Flow.entry()->Name << '\n';
}

void CallDump::printPath() {
  Out << "  path: MPI is " << ir::nameOf(Now.Mpi);
  if (Now.IsAside)
    Out << ", on an aside";
  if (Now.HasMissedCode)
    Out << ", after missed code";
  if (Now.UnseenCalls)
    Out << ", after calls that may communicate unseen";
  Out << '\n';
  for (const Guard &Each : Now.Path.all())
    Out << "  guard " << Terms.text(Each) << '\n';
}

void CallDump::printObject(ObjectId Id) {
  const Object &Fixed = Flow.object(Id);
  const Block *Contents = Now.find(Id);
  Out << "  object " << nameOf(Id) << ": " << ir::nameOf(Fixed.Is);
  if (Fixed.Is == Object::Outside)
    Out << " at address " << Terms.text(Fixed.Address);
  if (Fixed.Type)
    Out << " of " << Fixed.Type->Name->Quoted;
  if (Contents && Contents->Extent)
    Out << ", " << Terms.text(*Contents->Extent) << " bytes";
  else if (!Contents && Fixed.Type && Fixed.Type->Bytes && Fixed.Is != Object::Outside)
    Out << ", " << *Fixed.Type->Bytes << " bytes";
  else
    Out << ", extent unknown";
  if (Fixed.Made)
    Out << ", made at " << place(Fixed.Made->begin());
  if (!Contents) {
    Out << '\n';
    return;
  }
  Out << (Contents->Escaped ? ", escaped" : "") << (Contents->Dead ? ", dead" : "") << '\n';
  for (const Cell &Each : ArrayRef(Contents->Cells).take_back(MaxCellsShown)) {
    Out << "    at " << Terms.text(Each.Offset) << ": ";
    Out << text(Each.Holds) << '\n';
  }
  if (Contents->Cells.size() > MaxCellsShown)
    Out << "    and " << Contents->Cells.size() - MaxCellsShown << " earlier writes\n";
}

void CallDump::printHandle(const HandleState &Handle) {
  Out << "  handle h" << Handle.Id << ": " << nounOf(Handle.Kind) << ", " << ir::nameOf(Handle.Is);
  const std::pair<bool, StringRef> Remarks[] = {
      {Handle.Committed, "committed"},
      {Handle.Maybe, "not made on a merged path"},
      {Handle.SkippedWait != nullptr, "completed on a merged path"},
      {Handle.Lent, "seen by unknown code"},
  };
  for (auto [Holds, Remark] : Remarks)
    if (Holds)
      Out << ", " << Remark;
  if (Handle.DoneIf)
    Out << ", done if " << Terms.text(*Handle.DoneIf);
  if (Handle.Made)
    Out << ", made by " << text(*Handle.Made);
  if (Handle.Changed && Handle.Changed != Handle.Made)
    Out << ", changed by " << text(*Handle.Changed);
  Out << '\n';
  for (const Loan &Each : Now.Loans) {
    if (Each.Owner != Handle.Id)
      continue;
    Out << "    " << (Each.Writes ? "writes " : "reads ");
    Out << (Each.Of.Bytes ? Terms.text(*Each.Of.Bytes) : "some") << " bytes at ";
    Out << pointer(Each.Of.Object, Each.Of.Begin) << '\n';
  }
}

void CallDump::print(const MpiCall &Call) {
  Out << place(Call.loc()) << ": " << Call.Proc->Name << '\n';
  printFrames();
  for (auto [Position, Param, Passed] : enumerate(Call.Proc->Params, Call.Args)) {
    Out << "  " << Position + 1 << ' ' << roleOf(Param) << " = " << text(Passed);
    if (NodeRef Given = Call.node(Position); Given && Given->Written)
      Out << "  // " << Given->Written->Quoted;
    Out << '\n';
  }
  // Only those that arguments point to: what they point to in turn may be all of memory.
  for (ObjectId Id : SmallVector<ObjectId>(Mentioned.getArrayRef()))
    printObject(Id);
  for (const HandleState &Each : Now.Handles)
    printHandle(Each);
  printPath();
  for (const std::string &Line : Terms.takeLegend())
    Out << "  where " << Line << '\n';
}

} // namespace

void StateDump::mpiCall(const Query &Flow, const MpiCall &Call) {
  if (!Terms)
    Terms.emplace(Flow);
  CallDump(Out, Flow, *Terms).print(Call);
}

} // namespace mpilint
