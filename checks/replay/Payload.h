//===- Payload.h - What does a call send or expect? -----------------------===//
#pragma once

#include "checks/flow/Evaluator.h"

namespace mpilint {

/// For the v and w forms, of the share of the rank \p Peer. Copies is negative if it is unknown.
Signature signatureOf(Evaluator &Flow, const State &S, const MpiCall &Call, const Transfer &Side,
                      int Peer = 0);
/// Whether the bytes of a message lie side by side from the start of its buffer.
bool isContiguous(Evaluator &Flow, const Signature &Data);
/// What is known of a buffer, as far as it can mean anything to another process.
Snapshot contentsOf(Evaluator &Flow, const State &S, const Value &Buffer, const Signature &Data);

/// Like Signature::against, but also for counts that are the same function of unknown inputs.
Signature::Fit fitOf(Evaluator &Flow, Guards Inputs, const Signature &Sent,
                     const Signature &Received);

} // namespace mpilint
