//===- Startup.cpp - What runs before and after an entry function? --------===//
// Only main can rely on the first values of globals; any other entry, on those
// of constants alone.
//===----------------------------------------------------------------------===//
#include "checks/ir/Budgets.h"
#include "checks/ir/Layout.h"
#include "checks/link/Program.h"
#include "llvm/ADT/SetVector.h"

namespace mpilint {
namespace {

class Startup {
public:
  explicit Startup(FunctionRef Entry) : Entry(Entry) {
    const ir::Code &Body = *Entry->Instructions;
    Out.Regions.emplace_back();
    for (size_t Count = 0; Count < Body.Params.size(); ++Count)
      Out.Params.push_back(newRegister());
    Out.This = Body.This == NoReg ? NoReg : newRegister();
    Out.Into = Body.Into == NoReg ? NoReg : newRegister();
  }

  void initialize(VariableRef Global) {
    if (!Global->Initializer || Global->Initializer->Body.empty() || Global->Initializer->TooDeep)
      return;
    unsigned First = Out.end();
    append(*Global->Initializer);
    if (Entry->IsMain && ir::destructorOf(Global->Of))
      ToDestroy.emplace_back(Global->Of, Out.Body[First].Dst);
  }

  ir::Code finish() {
    CallSite Site{.Loc = Entry->Loc,
                  .Callee = Entry,
                  .This = Out.This,
                  .Into = Out.Into,
                  .Args = Out.Params,
                  .Returns = Entry->Result};
    Site.ArgNodes.resize(Site.Args.size());
    emit({.Does = Op::Move, .Dst = ResultReg, .A = call(std::move(Site))});
    for (auto [Type, Object] : llvm::reverse(ToDestroy))
      destroy(Type, Object);
    emit({.Does = Op::Return});
    Out.Regions.front().End = Out.end();
    return std::move(Out);
  }

private:
  Reg newRegister() { return Out.Registers++; }

  Reg emit(Instruction Step) {
    Step.InUse = Out.Registers;
    return Out.Body.emplace_back(Step).Dst;
  }

  Reg call(CallSite Site) {
    Shape Type = Site.Returns ? Site.Returns->AsScalar : Shape();
    Out.Calls.push_back(std::move(Site));
    return emit(
        {.Does = Op::Call, .Type = Type, .Dst = newRegister(), .Imm = std::ssize(Out.Calls) - 1});
  }

  void destroy(TypeRef Type, Reg Object) {
    int64_t Size = Type->Bytes.value_or(0), Stride = ir::innermostElement(Type)->Bytes.value_or(0);
    if (Stride == 0 || Size / Stride > budget::ConstructedElements)
      return;
    for (int64_t At = Size - Stride; At >= 0; At -= Stride)
      call(
          {.Loc = Entry->Body->end(),
           .Callee = ir::destructorOf(Type),
           .This = At == 0
                       ? Object
                       : emit({.Does = Op::Offset, .Dst = newRegister(), .A = Object, .Imm = At})});
  }

  /// Renumbers all that \p Part refers to by position.
  void append(const ir::Code &Part) {
    const unsigned Position = Out.end(), RegionBase = Out.Regions.size() - 1;
    const Reg RegisterBase = Out.Registers - 1;
    auto Shift = [&](Reg &Each) { Each += Each == NoReg ? 0 : RegisterBase; };
    auto ShiftRegion = [&](unsigned &Each) { Each += Each == 0 ? 0 : RegionBase; };
    for (Instruction Step : Part.Body) {
      for (Reg *Each : {&Step.Dst, &Step.A, &Step.B, &Step.Subscript, &Step.InUse})
        Shift(*Each);
      ShiftRegion(Step.Region);
      Step.Imm += baseOf(Step.Does, Position);
      Out.Body.push_back(Step);
    }
    for (CallSite Site : Part.Calls) {
      llvm::for_each(Site.Args, Shift);
      for (Reg *Each : {&Site.Target, &Site.This, &Site.Into})
        Shift(*Each);
      Out.Calls.push_back(std::move(Site));
    }
    for (Region Each : llvm::drop_begin(Part.Regions)) {
      Each.Begin += Position;
      Each.End += Position;
      ShiftRegion(Each.Parent);
      Out.Regions.push_back(Each);
    }
    for (Loop Each : Part.Loops) {
      ShiftRegion(Each.Region);
      for (unsigned *At : {&Each.Head, &Each.Body, &Each.Exit})
        *At += Position;
      if (Each.Comparison)
        *Each.Comparison += Position;
      Shift(Each.Counter);
      llvm::for_each(Each.Assigned, Shift);
      Out.Loops.push_back(std::move(Each));
    }
    llvm::append_range(Out.Constants, Part.Constants);
    Out.Registers += Part.Registers - 1;
  }

  int64_t baseOf(Op Does, unsigned Position) const {
    if (Does == Op::Constant)
      return std::ssize(Out.Constants);
    if (Does == Op::Call)
      return std::ssize(Out.Calls);
    if (Does == Op::LoopEnter || Does == Op::LoopBack)
      return std::ssize(Out.Loops);
    return Does == Op::Jump || Does == Op::Branch || Does == Op::Aside ? Position : 0;
  }

  FunctionRef Entry;
  ir::Code Out;
  std::vector<std::pair<TypeRef, Reg>> ToDestroy;
};

} // namespace

LinkedCode startupOf(Program &Unit, FunctionRef Entry) {
  llvm::SetVector<VariableRef> Globals;
  if (Entry->IsMain)
    Globals.insert_range(Unit.startupGlobals());
  for (FunctionRef Definition : Unit.Calls.reachableFrom(Entry))
    for (VariableRef Each : Unit.outlineOf(Definition).Globals)
      if (Entry->IsMain || Each->IsImmutable)
        Globals.insert(Unit.resolve(Each));
  Startup Around(Entry);
  // Constants are in place before any code runs.
  for (bool RunsCode : {false, true})
    for (VariableRef Each : Globals)
      if (Each->Initializer && Each->Initializer->Calls.empty() != RunsCode)
        Around.initialize(Each);
  return linkCode(Unit, Around.finish());
}

} // namespace mpilint
