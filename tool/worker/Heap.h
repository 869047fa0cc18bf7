//===- Heap.h - Memory that is cheap to fault in and to fork --------------===//
#pragma once

namespace mpilint {

/// Makes this process's heap go on in huge pages that it shares with no other. Workers are many and
/// short-lived, and with small pages a quarter of their time goes into faults.
void startFreshHeap();

} // namespace mpilint
