//===- Losses.h - Which lost handles are worth a warning? -----------------===//
// A handle that only some merged paths made may be released under a condition
// that repeats, in other words, the one it was made under. Its loss counts only
// if no path at all releases what that call makes.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/rules/support/Rule.h"

namespace mpilint {

class LossRule : public Rule {
public:
  using Rule::Rule;
  void handleLost(const Query &Flow, const HandleState &Handle, Ending How, Location At) override;
  void entryDone(const Evaluation &Flow) override;
  void rollBack(size_t Checkpoint) override;

protected:
  virtual bool concerns(const HandleState &Handle) const = 0;
  /// The warning at the call that made the handle.
  virtual std::string describe(const Evaluation &Flow, const HandleState &Handle,
                               const std::string &Name, bool OnAllPaths) const = 0;
  virtual std::string remedy(const HandleState &Handle) const = 0;
  void lose(const Query &Flow, const HandleState &Handle, Location At, llvm::StringRef How);

private:
  struct Loss {
    const MpiCall *Made;
    Report Found;
    std::string OnSomePaths; ///< Its wording if another path releases the handle.
    bool IsDoubtful;
    size_t Checkpoint;
    pedantic::Loss Harm;
  };
  std::vector<Loss> Losses;
};

} // namespace mpilint
