//===- Totals.h - Inputs that a program shares out ------------------------===//
//   scanf("%d", &n);  int share = (n + size - 1) / size;
// Such an input is an amount of work, so any small number is a fair one. Replay
// first learns of them, and then runs again with a number in their place.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/domain/Term.h"
#include "checks/ir/Ref.h"
#include "llvm/ADT/MapVector.h"

namespace mpilint {

struct Totals {
  /// By the name of the symbol: the first division of it by the process count.
  llvm::MapVector<Key, NodeRef> Divided;
  std::optional<int64_t> Chosen;

  void noteDivision(Term Dividend, NodeRef Division) {
    const Atom *Input = Dividend.parts().size() == 1 ? Dividend.parts()[0].Of : nullptr;
    if (!Chosen && Division && Input && Input->Is == Atom::Unknown && (Input->From & Read))
      Divided.try_emplace(Input->Name, Division);
  }
  std::optional<int64_t> valueOf(Key Name) const {
    return Chosen && Divided.contains(Name) ? Chosen : std::nullopt;
  }
};

} // namespace mpilint
