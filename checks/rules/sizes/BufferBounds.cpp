//===- BufferBounds.cpp - Does a call stay within its buffer? -------------===//
//   int drawn[5];  MPI_Scatter(drawn, 2, MPI_INT, ...);   // overruns from 3 on
// Silent unless both the count and the extent are known, or depend on the same
// unknowns.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/BufferView.h"

using namespace llvm;

namespace mpilint {
namespace {

class BufferBoundsRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    const Procedure &Proc = *Call.Proc;
    for (const Transfer &Side : Proc.Transfers) {
      if (std::optional<Overrun> Found = findOverrun(Flow, Call, Side))
        reportTransfer(Flow, Call, Side, *Found);
      checkStart(Flow, Call, Side);
      if (Side.Bytes != Absent && Side.Writes)
        checkArray(Flow, Call, Side.Buffer, Flow.identity(Call[Side.Bytes]), 1, 1);
      if (Communicator Comm = Flow.communicatorOf(Call);
          Side.Counts != Absent && !Comm.MayBeInter && !Proc.is(Action::Neighbor))
        for (int Position : {Side.Counts, Side.Displs, Side.Types})
          if (Position != Absent)
            checkArray(Flow, Call, Position, Comm.Size, Flow.pointeeOf(Call, Position).Bytes,
                       Flow.usesBuffer(Call, Side));
    }
    checkPacking(Flow, Call);
    checkResults(Flow, Call);
    if (int Base = Proc.find(Role::Base); Base != Absent &&
                                          Proc.Params[Base].Passed == Parameter::In &&
                                          Proc.find(Role::Size) != Absent)
      checkArray(Flow, Call, Base, Flow.identity(Call[Role::Size]), 1, 1);
    if (int Statuses = Proc.find(Role::Status);
        Statuses != Absent && Proc.Params[Statuses].IsArray && Proc.is(Action::WaitAll))
      checkArray(Flow, Call, Statuses, Flow.identity(Call[Role::Length]),
                 Unit.Machine.StatusBytes.value_or(0), 1);
  }

private:
  void weigh(Report &Warning, const Query &Flow, const Overrun &Found, const Value &Buffer) {
    // What is needed may depend on the process count, which is no part of the fault.
    Term Extent = Flow.extentOf(Flow.asPointer(Buffer).Id).value_or(0);
    if (Extent.isConstant() && !Found.Example.IsFromOneRun)
      Warning.because(say("holds {0}", Extent.Constant));
    if (Found.Needed && !Found.Example.DependsOnCount && Found.Example.Processes <= 1 &&
        !Found.Example.IsFromOneRun)
      Warning.because(say("needs {0}", *Found.Needed));
    Warning.pedanticIf(needsHugeRun(Found.Example)).strikes(Harm::Overruns, Found.Example);
    // The guard that fixed-process-count asks for mends this too.
    if (Found.Example.IsFromOneRun || (Found.Example.DependsOnCount && Found.Example.AndAbove))
      Warning.yieldsOn(Flow.entry()->Loc, Subject::AtMostGuard);
  }

  void checkStart(const Query &Flow, const MpiCall &Call, const Transfer &Side) {
    const ByteRange Used = Flow.bytesOf(Call, Side);
    if (!Used.Object || Used.Begin.constant().value_or(0) >= 0 || Used.Start != 0 ||
        !Flow.extentOf(Used.Object) || Flow.object(Used.Object).Is == Object::Outside ||
        Call[Side.Type].Name == Constant::None || !Flow.isWholeProgram() ||
        !isInUse(Flow, Call, Side) || !Flow.holds(Flow.usesBuffer(Call, Side)) ||
        hasGuard(Flow.Now, Forgotten) || Call[Role::Dest].Amount.has(Opaque) ||
        Call[Role::Source].Amount.has(Opaque) || Call[Side.Count].constant() <= 0)
      return;
    noteOrigin(warn(Flow, Call, Side.Buffer,
                    say("{0} is given {1}, which lies before the start of its array", quoted(Call),
                        quote(Call, Side.Buffer))),
               Flow.object(Used.Object));
  }

  void checkPacking(const Query &Flow, const MpiCall &Call) {
    const std::optional<Term> End = Flow.positionAfter(Call);
    const Term Room = Call[Role::Bytes].Amount;
    if (!End || !Call[Role::Bytes].isNumber() || Flow.terms().subtract(*End, Room).has(Forgotten) ||
        !Flow.holds(Flow.terms().less(Room, *End)))
      return;
    // A default of 0 is left only if none of the cases applies, which a caller may rule out.
    if (Room == 0 && hasGuard(Flow.Now, Supplied | Forgotten))
      return;
    const int Position = Call.Proc->find(Role::Bytes);
    warn(Flow, Call, Position,
         say("{0} goes past the {1} bytes of the packed buffer{2}", quoted(Call),
             quote(Call, Position),
             End->isConstant() && Room.isConstant()
                 ? say(": it needs {0}, and there are {1}", End->Constant, Room.Constant)
                 : ""))
        .about(declarationPlace(Call.node(Position)), Subject::OwnMistake);
  }

  /// Strings, and arrays with as many entries as an argument says.
  void checkResults(const Query &Flow, const MpiCall &Call) {
    for (auto [Index, Param] : llvm::enumerate(Call.Proc->Params)) {
      const int Position = static_cast<int>(Index);
      if (const std::optional<Overrun> Found =
              Param.LeastBytes ? findOverrun(Flow, Call, Position, Param.LeastBytes) : std::nullopt;
          Found && Found->Available)
        noteOrigin(
            warn(Flow, Call, Position,
                 say("{0} may write {1} characters or more to {2}, which holds {3}", quoted(Call),
                     Param.LeastBytes, quote(Call, Position), *Found->Available)),
            Flow.object(Flow.asPointer(Call[Position]).Id),
            "size it by the MPI_MAX_ constant for this string");
      else if (Param.IsArray && Param.Passed != Parameter::Out &&
               Param.Handle == HandleKind::None &&
               Call.Proc->is(Action::CartCreate, Action::DimsCreate, Action::GroupIncl,
                             Action::GroupExcl))
        checkArray(Flow, Call, Position, Flow.identity(Call[Role::Length]),
                   Flow.pointeeOf(Call, Position).Bytes, 1);
    }
  }

  void checkArray(const Query &Flow, const MpiCall &Call, int Position, Term Count, int64_t Bytes,
                  Term Used) {
    std::optional<Overrun> Found =
        findOverrun(Flow, Call, Position, Flow.terms().multiply(Count, Bytes), Used);
    if (!Found)
      return;
    const Object &Of = Flow.object(Flow.asPointer(Call[Position]).Id);
    StringRef Noun = Bytes == 1 ? "byte" : "element";
    std::string Amounts = Found->Needed && Found->Available
                              ? say(": it has {0} of the {1} needed", *Found->Available / Bytes,
                                    counted(*Found->Needed / Bytes, Noun))
                              : "";
    Report &Warning = warn(Flow, Call, Position,
                           say("{0} is too short for {1}{2}{3}", nameOf(Of, Call, Position),
                               quoted(Call), atCount(Found->Example), Amounts));
    noteOrigin(Warning, Of);
    weigh(Warning, Flow, *Found, Call[Position]);
  }

  // In these, \p Element is the size of a predefined datatype, and 0 for any other.

  static std::string amountMoved(const MpiCall &Call, const Transfer &Side, int64_t Element,
                                 const Overrun &Found) {
    if (Side.Count == Absent || !Element)
      return Found.Needed ? counted(*Found.Needed, "byte") : "its data";
    std::optional<int64_t> Count = Call[Side.Count].constant();
    return Count ? counted(*Count, "element") : quote(Call, Side.Count) + " elements";
  }

  static StringRef unitOf(const MpiCall &Call, const Transfer &Side) {
    if (Side.PerNeighbor)
      return " per neighbour";
    return holdsEveryShare(Call, Side) ? " per process" : "";
  }

  /// What is wrong with the buffer, to follow "which".
  static std::string shortfall(const Query &Flow, const MpiCall &Call, const Transfer &Side,
                               int64_t Element, const Overrun &Found) {
    const bool InElements = Element && Side.Count != Absent;
    const Term Offset = Flow.asPointer(Call[Side.Buffer]).Amount;
    if (Found.Available && *Found.Available <= 0 && Offset != 0)
      return "lies past the end of its array";
    if (Found.Available == 0)
      return "is empty";
    if (Found.Available && (Found.Room.isConstant() || !Found.Example.AndAbove))
      return say("{0} {1}", Offset == 0 || Found.InMember ? "holds" : "leaves room for",
                 InElements && *Found.Available % Element == 0
                     ? std::to_string(*Found.Available / Element)
                     : counted(*Found.Available, "byte"));
    if (const std::optional<int64_t> Excess =
            Flow.terms().subtract(Found.Reach, Found.Room).constant())
      return say("is {0} too short", InElements && *Excess % Element == 0
                                         ? counted(*Excess / Element, "element")
                                         : counted(*Excess, "byte"));
    if (Element > 1 && Found.Reach == Flow.terms().multiply(Found.Room, Element))
      return say("has only that many bytes, and each element takes {0}", Element);
    return "is too short for that";
  }

  void reportTransfer(const Query &Flow, const MpiCall &Call, const Transfer &Side,
                      const Overrun &Found) {
    const Object &Of = Flow.object(Flow.asPointer(Call[Side.Buffer]).Id);
    const TypeMap &Type = *Flow.typeMap(Call[Side.Type]);
    int64_t Element = Type.Name != Constant::None ? Type.Upper.Constant : 0;
    std::string Amount = amountMoved(Call, Side, Element, Found),
                Holds = shortfall(Flow, Call, Side, Element, Found);
    std::string When = Found.Room.isConstant() ? atCounts(Found.Example) : atCount(Found.Example);
    if (When.empty() && Side.PerProcess && Found.Example.Processes > 1)
      When = " with " + counted(Found.Example.Processes, "process");
    // The inputs that were sampled all happen to fail at this count; replay names a simpler one.
    const bool IsChance =
        !Found.Needed && Found.Example.DependsOnCount && !Found.Example.FineFromThere;
    if (IsChance)
      When += ", for some inputs";
    Report &Warning = warn(Flow, Call, Side.Buffer,
                           say("{0} {1} {2}{3} {4} {5}, which {6}{7}{8}", quoted(Call),
                               Side.Reads ? "reads" : "writes", Amount,
                               Side.Count != Absent && Element ? unitOf(Call, Side) : "",
                               Side.Reads ? "from" : "to", nameOf(Of, Call, Side.Buffer), Holds,
                               When.empty() ? "" : ": it overruns", When));
    weigh(Warning, Flow, Found, Call[Side.Buffer]);

    Warning.IsLastResort = Warning.When.NeedsCertainInput = IsChance;
    Warning.Weight -= IsChance;
    if (!adviseOnCount(Warning, Call, Side, Element, viewOf(Flow, Call, Side.Buffer).Pointee,
                       Found) &&
        !Found.InMember)
      noteOrigin(Warning, Of,
                 Side.PerProcess && Found.Example.DependsOnCount &&
                         !Call[Side.Count].Amount.has(Sized)
                     ? "size it by the process count"
                     : "");
  }

  /// Recognises the counts that show what was meant.
  bool adviseOnCount(Report &Warning, const MpiCall &Call, const Transfer &Side, int64_t Element,
                     TypeRef Pointee, const Overrun &Found) {
    NodeRef Count = argumentAt(Call, Side.Count).Node;
    if (!Count)
      return false;
    const Value &Given = Call[Side.Count];
    ir::Syntax::Form Form = Count->Written->Computes;
    NodeRef Share = shareOf(Call, Side);
    auto Advise = [&](const char *Advice, Fix Recount) {
      // An argument of a helper may be used for more than this count.
      Warning.note(Count->begin(), Advice,
                   Count == Call.node(Side.Count) ? std::move(Recount) : Fix());
      return true;
    };
    const char *NotTheTotal = "the count is each process's share, not the total";
    if (Element > 1 && (Form == ir::Syntax::Size || Form == ir::Syntax::TimesSize))
      return Advise("the count is in elements, not in bytes",
                    Language.countElements(Count, Pointee, Element));
    if (Given.IsProcessId && Given.Amount.has(Sized) &&
        (Side.PerProcess || Found.Available == Element))
      return Advise("this is the number of elements for each process, not the number of processes",
                    Language.countShare(Count, Share));
    if (Side.PerProcess && Given.Amount.has(Sized) &&
        (Form == ir::Syntax::Product || Form == ir::Syntax::TimesSize))
      return Advise(NotTheTotal, dropProcessCount(Call, Count));
    if (Side.PerProcess && Found.Example.Processes == 2 && Share && !Share->Written->IsOne &&
        !Given.Amount.has(Forgotten))
      return Advise(NotTheTotal, Language.countShare(Count, Share));
    return false;
  }

  /// The count on the call's other side, which a share has to match; null if there is none.
  static NodeRef shareOf(const MpiCall &Call, const Transfer &Side) {
    for (const Transfer &Other : Call.Proc->Transfers)
      if (Other.Count != Side.Count && Call.node(Other.Count) &&
          Call[Other.Type] == Call[Side.Type] &&
          Call[Other.Count].Amount != Call[Side.Count].Amount && Call[Other.Count].Amount != 0)
        return Call.node(Other.Count);
    return nullptr;
  }

  Fix dropProcessCount(const MpiCall &Call, NodeRef Count) {
    NodeRef Product = withoutCasts(Count);
    if (isProcessCount(Call, variableOf(Product->Index)))
      return Language.keepFactor(Count, Product->Operand);
    if (isProcessCount(Call, variableOf(Product->Operand)))
      return Language.keepFactor(Count, Product->Index);
    return {};
  }

  bool isProcessCount(const MpiCall &Call, VariableRef Factor) {
    return Factor && Call.Chain &&
           any_of(Unit.mpiCallsOf(Call.Chain->Callee), [&](const ir::Outline::Call &Each) {
             const Procedure *Proc = procedureOf(Each.Callee);
             return Proc && Proc->is(Action::Size) && lastAddressed(Each.At) == Factor;
           });
  }
};

} // namespace

MPILINT_RULE(BufferBounds)

} // namespace mpilint
