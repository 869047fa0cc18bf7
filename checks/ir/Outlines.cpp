#include "checks/ir/Outlines.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace mpilint::ir {

FunctionRef declare(Module &Form, const Procedure &Proc, TypeRef Result) {
  return Form.add(Function{.Name = Proc.Name,
                           .LongNames = Form.add(Names{Proc.Name, Proc.Name}),
                           .Proc = &Proc,
                           .Result = Result,
                           .IsExternal = true});
}

FunctionRef declareLibrary(Module &Form, StringRef Name, TypeRef Result) {
  return Form.add(Function{.Name = Name.str(),
                           .LongNames = Form.add(Names{Name.str(), Name.str()}),
                           .Result = Result,
                           .IsExternal = true,
                           .IsLibrary = true,
                           .IsBuiltin = true,
                           .NeverReturns = Name == "exit" || Name == "abort",
                           .IsThreadQuery = Name == "omp_get_thread_num"});
}

void outlineCalls(const Code &Runs, Outline &Body) {
  SetVector<FunctionRef> Callees, Addressed;
  for (const CallSite &Site : Runs.Calls) {
    if (!Site.Callee) {
      Body.Own |= Unseen;
      continue;
    }
    Callees.insert(Site.Callee);
    if (Site.Node && !Site.Callee->IsLibrary && !Site.Callee->isDefined())
      Body.OutsideCalls.push_back({Site.Callee, Site.Node});
  }
  for (const Literal &Known : Runs.Constants)
    if (Known.Callee && Addressed.insert(Known.Callee))
      Callees.insert(Known.Callee);
  Body.Callees = {Callees.begin(), Callees.end()};
  Body.Addressed = {Addressed.begin(), Addressed.end()};
  for (const Instruction &Step : Runs.Body)
    Body.Own |= Step.Does == Op::Allocate ? Allocates : 0;
  Body.HasParallelRegion = any_of(Runs.Regions, std::mem_fn(&Region::IsParallel));
}

} // namespace mpilint::ir
