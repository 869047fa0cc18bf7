//===- CallIndex.h - How far does the call at a place reach? --------------===//
//   if (rank == 0)
//     MPI_Send(halo, n,        // From 'halo' or from 'comm', it is these
//              type, 1, 0,     // three lines.
//              comm);
// It reads tokens alone, since the code of other units has no syntax tree. A
// stretch ends with its outermost parenthesis, or else with its statement.
//===----------------------------------------------------------------------===//
#pragma once

#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceLocation.h"
#include <vector>

namespace mpilint::report {

class CallIndex {
public:
  CallIndex(clang::FileID File, const clang::SourceManager &Sources,
            const clang::LangOptions &Language);

  /// The offsets of a first and a last token.
  struct Extent {
    unsigned First, Last;
  };
  Extent around(unsigned Offset) const;

private:
  std::vector<Extent>
      Stretches; ///< By their ends, so a lambda's come before the call that takes it.
};

/// The same for Fortran, in either form: the lines of the statement around \p Offset.
CallIndex::Extent continuedLinesAround(llvm::StringRef Text, unsigned Offset);

} // namespace mpilint::report
