//===- HandleLeak.cpp - Handles that are never freed ----------------------===//
// A handle leaks when its last copy goes out of scope or is overwritten. One that
// is returned, kept in outside memory or given to unseen code is not ours to free.
//===----------------------------------------------------------------------===//
#include "checks/rules/lifetimes/Losses.h"

using namespace llvm;

namespace mpilint {
namespace {

class HandleLeakRule : public LossRule {
public:
  using LossRule::LossRule;

private:
  bool concerns(const HandleState &Handle) const override {
    return Handle.Kind != HandleKind::Request;
  }

  std::string describe(const Evaluation &Flow, const HandleState &Handle, const std::string &Name,
                       bool OnAllPaths) const override {
    const MpiCall &Made = *Handle.Made;
    if (!OnAllPaths)
      return say("the {0} {1} is not {2} on every path{3}", nounOf(Handle.Kind), Name,
                 Handle.Kind == HandleKind::File ? "closed" : "freed",
                 Made.InLoop ? ": one can leak in each iteration" : "");
    StringRef Repeats;
    if (Made.InLoop)
      Repeats = ": one leaks in each iteration";
    else if (Made.Chain && !Made.Chain->Callee->IsMain)
      Repeats = ": one leaks in each call";
    return say("the {0} {1} is never {2}{3}{4}", nounOf(Handle.Kind), Name,
               Handle.Kind == HandleKind::File ? "closed" : "freed", Repeats,
               Handle.Kind == HandleKind::Comm && !Repeats.empty()
                   ? ", and MPI has a limited number of them"
                   : "");
  }

  std::string remedy(const HandleState &Handle) const override {
    StringRef Type = Handle.Kind == HandleKind::Datatype ? "MPI_Type" : typeNameOf(Handle.Kind);
    return say("call {0}_{1} before that", Type,
               Handle.Kind == HandleKind::File ? "close" : "free");
  }
};

} // namespace

MPILINT_RULE(HandleLeak)

} // namespace mpilint
