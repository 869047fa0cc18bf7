//===- Heap.cpp - Memory that is cheap to fault in and to fork ------------===//

#include "tool/worker/Heap.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/Compiler.h"
#include <malloc.h>
#include <sys/mman.h>

namespace mpilint {

void startFreshHeap() {
#if defined(__GLIBC__) && !LLVM_ADDRESS_SANITIZER_BUILD
  constexpr size_t HugePage = 2 << 20, Reserve = 128 << 20;
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 2 * Reserve);
  char *Rest = static_cast<char *>(malloc(Reserve));
  if (!Rest)
    return;
  const size_t Shared = llvm::offsetToAlignedAddr(Rest, llvm::Align(HugePage));
  madvise(Rest + Shared, Reserve - HugePage, MADV_HUGEPAGE);
  // What is left of the parent's last page stays allocated, and so unused.
  [[maybe_unused]] static void *volatile Unused;
  Unused = realloc(Rest, Shared + 1);
#endif
}

} // namespace mpilint
