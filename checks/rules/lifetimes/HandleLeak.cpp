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

  void mpiCall(const Query &Flow, const MpiCall &Call) override {
    if (!Flow.isWholeProgram() || Flow.knowsRanks() || Call.Proc->find(Parameter::Made) == Absent)
      return;
    std::optional<Key> &Only = MadeOnce.try_emplace(Call.loc(), Call.Instance).first->second;
    if (Call.InLoop || Only != Call.Instance)
      Only.reset();
  }

  void kept(const KeptHandles &Handles, const KeptHandles::Maker &Made) override {
    if (Made.Kind >= HandleKind::Request || !Handles.neverHappens(Fate::Released, Made.Place))
      return;
    const bool IsFile = Made.Kind == HandleKind::File;
    const auto Seen = MadeOnce.find(Made.Call->begin());
    // A class whose objects come and go has a destructor.
    const RecordRef Owner = Made.Place->Owner;
    const bool Lasts =
        !Owner || (Made.In->Class && (!Owner->Destructor || Owner->Destructor->IsDefaulted));
    bool IsOnce = Seen == MadeOnce.end() ? Lasts : Seen->second.has_value();
    // However often it is replaced, each object loses just its last one.
    const bool IsReplaced = Handles.happens(Fate::Replaced, Made.Place);
    if (IsReplaced)
      IsOnce = Lasts || !Made.In->Class;
    const StringRef Freed = IsFile ? "closed" : "freed";
    Report &Found =
        warn(Made.Call->begin(),
             IsReplaced ? say("the {0} '{1}' is {2} only to be replaced, so the last one is left",
                              nounOf(Made.Kind), Made.Place->Name, Freed)
                        : say("the {0} '{1}' is never {2}: no function of the project does that",
                              nounOf(Made.Kind), Made.Place->Name, Freed));
    Found.because("kept")
        .note(Made.Place->Loc, "it is kept here")
        .about(IsReplaced ? Made.Place->Loc : Location())
        .pedanticIf(pedantic::loss({.IsMadeOnce = IsOnce, .LosesData = IsFile}))
        .IsLastResort = true;
  }

private:
  /// For the calls that main reaches: their only instance, if they have just one.
  DenseMap<Location, std::optional<Key>> MadeOnce;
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
