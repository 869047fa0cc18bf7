//===- Choices.h - Branches that the ranks' values do not decide ----------===//
// A condition on the program's input is decided once for all ranks, and the
// other way in another run. A condition of unknown origin is guessed, all ranks
// follow the first guess, and a fault that the guess may explain is dropped.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/replay/Process.h"

namespace mpilint {

class World;

/// How the ranks have gone at one execution of a branch.
struct Choice {
  Term Condition;
  NodeRef Node;
  FunctionRef In;
  ProcessSet Holds, Fails;
  ProcessSet Readers; ///< Those that guessed, about a value that they have read.
  bool HasOtherGuess = false;
  bool Guessed = false, SameTerm = true;
  bool Shifted = false; ///< The ranks compare one argument with different numbers.
  Traits Skips = 0;     ///< What the side not taken involves.
  Traits Controls = 0;
  /// It steers messages by a value that a caller may have made from the rank.
  bool MayBeRank = false;
  unsigned Order = 0;
  /// Of a loop's test: the Seed and Trips of its frame.
  std::pair<Key, llvm::SmallVector<Frame::Trip, 3>> Loop;
};

class BranchChooser {
public:
  /// Takes a side of the rank's current instruction, and chooses it unless it is \p Known.
  void follow(World &Run, int Rank, Term Condition, std::optional<bool> Known);

  /// A rank has gone on with only some of its paths.
  void noteDroppedPaths() { HasDroppedPaths = true; }
  /// The run only tries another way that one rank may go.
  void noteDetour() { IsDetour = true; }
  /// All ranks are in step again, so most guesses so far have done no harm to what follows.
  void forgetHarmless(World &Run);
  /// The run aborts, so later ones avoid the side that it chose last.
  void noteAbort(World &Run) const;

  bool hasGuessed() const { return HasGuessed; }
  /// Whether the run only tries the other side of a guess.
  bool isDetour() const { return IsDetour; }
  /// Whether a guess may have made up a fault in calls of this kind: Messages or Collectives.
  bool isDoubtful(const World &Run, Trait Concerned) const;
  /// The last branch on which two ranks parted, or null.
  const Choice *divergence(int A, int B) const;

private:
  bool choose(World &Run, int Rank, Term Condition);
  void take(World &Run, int Rank, Term Condition, bool Holds, bool Guessed);

  /// Of one rank, to one undecided branch.
  struct Visits {
    unsigned Count = 0;
    bool Usual = true; ///< The first outcome.
  };

  llvm::DenseMap<Key, Choice> Choices;
  llvm::DenseMap<std::pair<int, Key>, Visits> Visited;
  unsigned ChoicesMade = 0;
  Key LastSide = 0;
  bool HasGuessed = false, HasDroppedPaths = false, IsDetour = false;
};

/// Whether a condition depends on the program's input alone, and so is the same for all ranks.
inline bool isInput(Term Condition) {
  return !Condition.has(Forgotten | Supplied | Varies | Uninterpreted);
}

/// Goes to one side of the current instruction, a branch.
inline void leaveBranch(Frame &Top, bool Holds) {
  assert(Top.current().Does == Op::Branch);
  Top.jumpTo(Holds ? Top.Pc + 1 : Top.current().Imm);
}

} // namespace mpilint
