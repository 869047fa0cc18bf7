#include "checks/frontend/fortran/Loops.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace mpilint::fortran {
namespace {

using Block = std::vector<Stmt>;
using Counts = DenseMap<Label, int>;

template <typename Visitor> void visitAll(Stmt &Whole, Visitor Visit) {
  Visit(Whole);
  for (Stmt &Each : concat<Stmt>(Whole.Body, Whole.Else))
    visitAll(Each, Visit);
}

Counts jumpsIn(MutableArrayRef<Stmt> Statements) {
  Counts Found;
  for (Stmt &Each : Statements)
    visitAll(Each, [&](Stmt &Part) { Found[Part.Target] += Part.Is == Stmt::Goto; });
  return Found;
}

void recoverIn(Block &Statements, const Counts &All) {
  std::vector<Counts> Jumps;
  const bool HasLabels = any_of(
      Statements, [&](const Stmt &Each) { return Each.Labelled && All.lookup(Each.Labelled); });
  for (size_t At = 0; HasLabels && At < Statements.size(); ++At)
    Jumps.push_back(jumpsIn(Statements[At]));
  // From the end, so that the earlier statements keep their places.
  for (size_t First = Jumps.size(); First-- > 0;) {
    const Label Head = Statements[First].Labelled;
    size_t End = Head && All.lookup(Head) ? Statements.size() : First;
    while (End > First && !Jumps[End - 1].lookup(Head))
      --End;
    if (End == First)
      continue;
    const MutableArrayRef<Stmt> Within = MutableArrayRef(Statements).slice(First, End - First);
    Counts Inner = jumpsIn(Within);
    if (any_of(Within.drop_front(), [&](const Stmt &Each) {
          return Each.Labelled && Inner.lookup(Each.Labelled) != All.lookup(Each.Labelled);
        }))
      continue;
    Stmt Loop{.Is = Stmt::While, .Text = Within.back().Text, .Labelled = Head, .Target = Head};
    Loop.Body.assign(std::make_move_iterator(Within.begin()),
                     std::make_move_iterator(Within.end()));
    Loop.Body.front().Labelled = 0;
    Loop.Body.push_back({.Is = Stmt::Exit, .Text = Loop.Text, .Target = Head});
    Statements.erase(Statements.begin() + First + 1, Statements.begin() + End);
    Jumps.erase(Jumps.begin() + First + 1, Jumps.begin() + End);
    Statements[First] = std::move(Loop);
    Jumps[First] = std::move(Inner);
  }
  for (Stmt &Each : Statements) {
    recoverIn(Each.Body, All);
    recoverIn(Each.Else, All);
  }
}

} // namespace

void recoverLoops(std::vector<Stmt> &Body) { recoverIn(Body, jumpsIn(Body)); }

} // namespace mpilint::fortran
