//===- BufferBounds.cpp - Does a call stay within its buffer? -------------===//
//   int drawn[5];  MPI_Scatter(drawn, 2, MPI_INT, ...);   // overruns from 3 on
// Silent unless both the count and the extent are known, or depend on the same
// unknowns.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/BufferView.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace mpilint {
namespace {

class BufferBoundsRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) override {
    const Procedure &Proc = *Call.Proc;
    for (const Transfer &Side : Proc.Transfers) {
      if (std::optional<Overrun> Found = findOverrun(Flow, Now, Call, Side))
        reportTransfer(Flow, Now, Call, Side, *Found);
      if (Side.Bytes != Absent && Side.Writes)
        checkArray(Flow, Now, Call, Side.Buffer, Flow.identity(Now, Call[Side.Bytes]), 1, 1);
      if (Communicator Comm = Flow.communicatorOf(Now, Call);
          Side.Counts != Absent && !Comm.MayBeInter && !Proc.is(Action::Neighbor))
        for (int Position : {Side.Counts, Side.Displs, Side.Types})
          if (Position != Absent)
            checkArray(Flow, Now, Call, Position, Comm.Size, Flow.pointeeOf(Call, Position).Bytes,
                       Flow.usesBuffer(Now, Call, Side));
    }
    if (int Base = Proc.find(Role::Base); Base != Absent &&
                                          Proc.Params[Base].Passed == Parameter::In &&
                                          Proc.find(Role::Size) != Absent)
      checkArray(Flow, Now, Call, Base, Flow.identity(Now, Call[Role::Size]), 1, 1);
    if (int Statuses = Proc.find(Role::Status);
        Statuses != Absent && Proc.Params[Statuses].IsArray && Proc.is(Action::WaitAll))
      checkArray(Flow, Now, Call, Statuses, Flow.identity(Now, Call[Role::Length]),
                 sizeOf(Unit.Context, Unit.Mpi.type("MPI_Status")).value_or(0), 1);
  }

private:
  void weigh(Report &Warning, Evaluator &Flow, const Overrun &Found, const Value &Buffer,
             const State &Now) {
    // What is needed may depend on the process count, which is no part of the fault.
    Term Extent = Flow.extentOf(Now, Flow.asPointer(Buffer).Id).value_or(0);
    if (Extent.isConstant() && !Found.Example.IsFromOneRun)
      Warning.because(say("holds {0}", Extent.Constant));
    if (Found.Needed && !Found.Example.DependsOnCount && Found.Example.Processes <= 1 &&
        !Found.Example.IsFromOneRun)
      Warning.because(say("needs {0}", *Found.Needed));
    Warning.pedanticIf(needsHugeRun(Found.Example));
    // The guard that fixed-process-count asks for mends this too.
    if (Found.Example.IsFromOneRun || (Found.Example.DependsOnCount && Found.Example.AndAbove))
      Warning.YieldsAt.push_back(Flow.Entry.getBody()->getEndLoc());
  }

  void checkArray(Evaluator &Flow, const State &Now, const MpiCall &Call, int Position, Term Count,
                  int64_t Bytes, Term Used) {
    std::optional<Overrun> Found =
        findOverrun(Flow, Now, Call, Position, Flow.Pool.multiply(Count, Bytes), Used);
    if (!Found)
      return;
    const Object &Of = Flow.object(Flow.asPointer(Call[Position]).Id);
    StringRef Noun = Bytes == 1 ? "byte" : "element";
    std::string Amounts = Found->Needed && Found->Available
                              ? say(": it has {0} of the {1} needed", *Found->Available / Bytes,
                                    counted(*Found->Needed / Bytes, Noun))
                              : "";
    Report &Warning = warn(Flow, Now, Call, Position,
                           say("{0} is too short for {1}{2}{3}", nameOf(Of, Call, Position),
                               quoted(Call), atCount(Found->Example), Amounts));
    noteOrigin(Warning, Of);
    weigh(Warning, Flow, *Found, Call[Position], Now);
  }

  void reportTransfer(Evaluator &Flow, const State &Now, const MpiCall &Call, const Transfer &Side,
                      const Overrun &Found) {
    const Object &Of = Flow.object(Flow.asPointer(Call[Side.Buffer]).Id);
    const TypeMap &Type = *Flow.typeMap(Now, Call[Side.Type]);
    std::optional<int64_t> Count = Call[Side.Count].constant();
    int64_t Element = Type.Name != Constant::None ? Type.Upper.Constant : 0;
    std::string Amount = Count && Element                  ? counted(*Count, "element")
                         : Side.Count != Absent && Element ? quote(Call, Side.Count) + " elements"
                         : Found.Needed                    ? counted(*Found.Needed, "byte")
                                                           : "more";
    std::string Holds =
        !Found.Available ||
                (Found.Example.DependsOnCount &&
                 Flow.extentOf(Now, Flow.asPointer(Call[Side.Buffer]).Id).value_or(0).has(Sized))
            ? "fewer"
        : Element && Side.Count != Absent && *Found.Available % Element == 0
            ? std::to_string(*Found.Available / Element)
            : counted(*Found.Available, "byte");
    std::string When = atCount(Found.Example);
    if (When.empty() && Side.PerProcess && Found.Example.Processes > 1)
      When = " with " + counted(Found.Example.Processes, "process");
    Report &Warning =
        warn(Flow, Now, Call, Side.Buffer,
             say("{0} {1} {2}{3} {4} {5}, which holds {6}{7}{8}", quoted(Call),
                 Side.Reads ? "reads" : "writes", Amount,
                 Side.PerProcess && Side.Count != Absent && Element ? " per process" : "",
                 Side.Reads ? "from" : "to", nameOf(Of, Call, Side.Buffer), Holds,
                 When.empty() ? "" : ": it overruns", When));
    weigh(Warning, Flow, Found, Call[Side.Buffer], Now);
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
                     QualType Pointee, const Overrun &Found) {
    const Expr *Count = argumentAt(Call, Side.Count).Node;
    if (!Count)
      return false;
    const Value &Given = Call[Side.Count];
    static const auto InBytes = ignoringParenCasts(
        binaryOperator(hasOperatorName("*"),
                       hasOperands(ignoringParenCasts(sizeOfExpr(anything())), expr().bind("it"))));
    static const auto WholeInBytes = ignoringParenCasts(sizeOfExpr(anything()));
    static const auto Product = ignoringParenCasts(binaryOperator(hasOperatorName("*")).bind("it"));
    SourceLocation At = Count->getBeginLoc();
    // An argument of a helper may be used for more than this count.
    auto Recount = [&](const std::string &With) {
      return Count == Call.node(Side.Count) && !With.empty() ? Text.replace(Count, With) : Fix();
    };
    if (const Expr *Elements = Element > 1 ? Text.find(expr(InBytes), Count) : nullptr) {
      Warning.note(At, "the count is in elements, not in bytes", Recount(Text.text(Elements)));
    } else if (Element > 1 && Text.find(expr(WholeInBytes).bind("it"), Count)) {
      Warning.note(
          At, "the count is in elements, not in bytes",
          Recount(say(
              "{0} / {1}", Text.text(Count),
              Pointee.isNull()
                  ? std::to_string(Element)
                  : "sizeof(" +
                        Unit.Context.getBaseElementType(Pointee).getUnqualifiedType().getAsString(
                            Unit.Context.getPrintingPolicy()) +
                        ")")));
    } else if (Given.IsProcessId && Given.Amount.has(Sized) &&
               (Side.PerProcess || Found.Available == Element)) {
      Warning.note(At,
                   "this is the number of elements for each process, not the number of processes",
                   Source::isPure(Count) ? Recount(shareOf(Call, Side)) : Fix());
    } else if (const auto *Total = Side.PerProcess && Given.Amount.has(Sized)
                                       ? Text.find<BinaryOperator>(expr(Product), Count)
                                       : nullptr) {
      const Expr *Share = isProcessCount(Call, Total->getRHS())   ? Total->getLHS()
                          : isProcessCount(Call, Total->getLHS()) ? Total->getRHS()
                                                                  : nullptr;
      Warning.note(At, "the count is each process's share, not the total",
                   Share ? Recount(Text.text(Share)) : Fix());
    } else if (Side.PerProcess && Found.Example.Processes == 2 && shareOf(Call, Side) != "1" &&
               !Given.Amount.has(Forgotten)) {
      Warning.note(At, "the count is each process's share, not the total",
                   Source::isPure(Count) ? Recount(shareOf(Call, Side)) : Fix());
    } else {
      return false;
    }
    return true;
  }

  /// The count on the call's other side, which a share has to match; empty if it cannot be
  /// repeated.
  std::string shareOf(const MpiCall &Call, const Transfer &Side) {
    for (const Transfer &Other : Call.Proc->Transfers)
      if (Other.Count != Side.Count && Call.node(Other.Count) &&
          Call[Other.Type] == Call[Side.Type] &&
          Call[Other.Count].Amount != Call[Side.Count].Amount && Call[Other.Count].Amount != 0)
        return Source::isPure(Call.node(Other.Count)) ? Text.text(Call.node(Other.Count)) : "";
    return "1";
  }

  bool isProcessCount(const MpiCall &Call, const Expr *Factor) {
    return Call.Chain &&
           llvm::any_of(Unit.outlineOf(Call.Chain->Callee).MpiCalls, [&](const Expr *Each) {
             CallSyntax Query = *CallSyntax::of(Each);
             const Procedure *Proc = procedureOf(Query.Callee);
             return Proc && Proc->is(Action::Size) && !Query.Args.empty() &&
                    declarationOf(Factor) &&
                    declarationOf(addressedBy(Query.Args.back())) == declarationOf(Factor);
           });
  }
};

} // namespace

MPILINT_RULE(BufferBounds)

} // namespace mpilint
