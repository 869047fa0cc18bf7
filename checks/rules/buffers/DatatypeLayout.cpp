//===- DatatypeLayout.cpp - Does a derived datatype fit its object? -------===//
// Holds the type map against the members of the buffer's type, for the first
// elements of an array of it. A char pointer is taken for raw storage.
//===----------------------------------------------------------------------===//
#include "checks/ir/Budgets.h"
#include "checks/rules/support/BufferView.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace mpilint {
namespace {

class DatatypeLayoutRule : public Rule {
public:
  using Rule::Rule;

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    if (Call.Proc->is(Action::TypeBuild, Action::TypeSubarray))
      checkArrays(Flow, Call);
    if (Call.Proc->is(Action::TypeBuild))
      noteMembersLeftOut(Flow, Call);
    if (Call.Proc->is(Action::FileView))
      checkView(Flow, Call);
    for (const Transfer &Side : Call.Proc->Transfers) {
      const TypeMap *Type = Flow.typeMap(Call[Side.Type]);
      if (!Type || !Type->Made || !isInUse(Flow, Call, Side))
        continue;
      std::string Problem = misfit(Flow, Call, Side, *Type);
      if (Problem.empty() && Side.Writes && Type->Overlaps && !Call.Proc->is(Action::Bcast))
        Problem = "has entries that overlap, so it cannot be received";
      if (Problem.empty() && Side.PerProcess && !Type->IsResized && !Type->isDense(Flow.terms()))
        if (std::optional<Overrun> Found = findOverrun(Flow, Call, Side))
          Problem = say("has an extent that spans its gaps, so the shares run past the end of "
                        "{0}{1}; resize it",
                        quote(Call, Side.Buffer), atCount(Found->Example));
      if (!Problem.empty())
        warn(Flow, Call, Side.Type, say("the datatype {0} {1}", quote(Call, Side.Type), Problem))
            .because(Type->Made->Proc->BaseName, Type->Size.constant().value_or(0),
                     Type->extent(Flow.terms()).constant().value_or(0))
            .about(Type->Made->loc())
            .note(Type->Made->loc(), "the datatype is built here");
    }
  }

  void entryDone(const Evaluation &Flow) override {
    for (auto &[Array, Found] : Unfinished)
      if (Found && !Flow.exhausted())
        Shared.Found.add(*Found);
    Unfinished.clear();
  }

private:
  /// By the array of displacements; nothing once it has served a second constructor.
  MapVector<ObjectId, std::optional<Report>> Unfinished;

  /// Arrays that are filled further than the count says.
  void noteMembersLeftOut(const Query &Flow, const MpiCall &Call) {
    const Value &Places = Call[Role::BytePlace];
    const int CountAt = Call.Proc->find(Role::Length);
    if (!Places.isPointer() || Flow.knowsRanks())
      return;
    auto [Known, IsNew] = Unfinished.try_emplace(Places.Id);
    if (Known->second && Known->second->Loc != argumentAt(Call, CountAt).loc())
      Known->second.reset();
    const int64_t Count = Call[CountAt].constant().value_or(0);
    if (!IsNew || Count < 1 || !isA(withoutImplicit(Call.node(CountAt)), ir::Node::Integer))
      return;
    for (auto [Index, Param] : llvm::enumerate(Call.Proc->Params)) {
      const int Position = static_cast<int>(Index);
      if (!Param.IsArray)
        continue;
      const Shape Element = Flow.pointeeOf(Call, Position);
      const Value Next = Flow.element(Call[Position], Count, Element);
      const bool IsSet =
          Param.Handle == HandleKind::None ? Next.constant() > 0 : Next.Is == Value::Handle;
      if (!IsSet || Call[Position].Amount != 0)
        return;
    }
    if (!Call.Proc->Params[Call.Proc->find(HandleKind::Datatype)].IsArray)
      return;
    Report &Found = warn(
        Flow, Call, CountAt,
        say("{0} is told of {1}, but its arrays describe more, so the datatype leaves those out",
            quoted(Call), counted(Count, "member")));
    Known->second = Found.because("left out").about(Call.loc());
    Found.IsVoid = true;
  }

  void checkView(const Query &Flow, const MpiCall &Call) {
    const int Position = Call.Proc->find(Role::Type) + 1;
    const TypeMap *Type = Flow.typeMap(Call[Position]);
    if (!Type || !Type->Made)
      return;
    int64_t Last = 0;
    for (const TypeMap::Run &Each : Type->Runs) {
      if (Each.Offset < Last) {
        warn(Flow, Call, Position,
             say("the datatype {0} {1}, which a file view must not", quote(Call, Position),
                 &Each == &Type->Runs.front()
                     ? say("starts at byte {0}", Each.Offset)
                     : say("goes back from byte {0} to byte {1}", Last, Each.Offset)))
            .about(Type->Made->loc())
            .note(Type->Made->loc(), "the datatype is built here; sort its displacements");
        return;
      }
      Last = Each.Offset;
    }
  }
  void checkArrays(const Query &Flow, const MpiCall &Call) {
    Term Count = Flow.identity(Call[Role::Length]);
    for (auto [Index, Param] : llvm::enumerate(Call.Proc->Params)) {
      int Position = static_cast<int>(Index);
      if (!Param.IsArray)
        continue;
      Shape Element = Flow.pointeeOf(Call, Position);
      if (findOverrun(Flow, Call, Position, Flow.terms().multiply(Count, Element.Bytes)))
        warn(Flow, Call, Position,
             say("{0} has fewer entries than the {1} that {2} reads", quote(Call, Position),
                 quote(Call, Call.Proc->find(Role::Length)), quoted(Call)));
      for (int64_t Entry = 0;
           Entry < std::min<int64_t>(Count.constant().value_or(0), budget::Cells) &&
           Call[Position].isPointer() && trustsUnset(Flow.Now);
           ++Entry)
        if (Flow.element(Call[Position], Entry, Element).Is == Value::Unset) {
          warn(Flow, Call, Position,
               say("entry {0} of {1} has not been set when {2} reads it",
                   Entry + Language.words().FirstIndex, quote(Call, Position), quoted(Call)));
          break;
        }
    }
  }

  std::string misfit(const Query &Flow, const MpiCall &Call, const Transfer &Side,
                     const TypeMap &Type) {
    BufferView View = viewOf(Flow, Call, Side.Buffer);
    if (!View.Whole)
      return "";
    TypeRef Element = innermostElement(View.Whole);
    // A pointer to a scalar may lead into a struct that we know nothing of.
    if (Element->IsChar || (Element->isScalar() && Type.Element == Constant::None))
      return "";
    std::optional<int64_t> Extent = Type.extent(Flow.terms()).constant();
    Term Count = Flow.elementsOf(Call, Side).value_or(2);
    int64_t Copies = Extent && std::abs(*Extent / 2) < ToTheEnd / 4
                         ? std::min<int64_t>(Flow.rangeOf(Count).High, 2)
                         : 1;
    if (Count.has(Opaque) && addressedBy(View.Typed) && !isSubscript(addressedBy(View.Typed)))
      Copies = 1;
    constexpr int64_t MaxEntriesPerRun = 32;
    for (int64_t Copy = 0; Copy < Copies; ++Copy)
      for (const TypeMap::Run &Each : Type.Runs)
        for (int64_t Entry = 0; Entry < std::min(Each.Count, MaxEntriesPerRun) && Each.Stride > 1;
             ++Entry) {
          int64_t Offset = Each.Offset + Entry * Each.Stride;
          ir::Leaf There = leafAt(View.Whole, View.Offset + Offset + Copy * Extent.value_or(0));
          if (There.Is == ir::Leaf::Unknown ||
              (There.Is == ir::Leaf::Scalar &&
               sameRepresentation(Unit.Machine, There.Of, Each.Basic)))
            continue;
          if (Copy > 0)
            return strideProblem(*Extent, Element);

          return say("puts {0} at byte {1}, where {2} has {3}{4}", quoted(Each.Basic), Offset,
                     quote(Call, Side.Buffer), There.Is == ir::Leaf::Inside ? "the middle of " : "",
                     describe(There));
        }
    std::optional<int64_t> Size = sizeOf(Element);
    bool Strays = Copies > 1 && Element->Is == ir::Type::Class && Type.Element == Constant::None &&
                  Size > 0 && *Extent % *Size != 0 && *Size % std::max<int64_t>(*Extent, 1) != 0;
    return Strays ? strideProblem(*Extent, Element) : "";
  }

  static std::string describe(const ir::Leaf &There) {
    if (There.Is == ir::Leaf::Padding)
      return "padding";
    return There.Member ? say("the {0} member '{1}'", quoted(There.Of), There.Member->Name)
                        : quoted(There.Of);
  }

  static std::string strideProblem(int64_t Extent, TypeRef Element) {
    return say(
        "has an extent of {0}, but {1} takes {2}, so every element after the first is misplaced",
        counted(Extent, "byte"), quoted(Element), sizeOf(Element).value_or(0));
  }
};

} // namespace

MPILINT_RULE(DatatypeLayout)

} // namespace mpilint
