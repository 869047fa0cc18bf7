//===- Budgets.h - How much work the analyses may do ----------------------===//
// Budgets count work, not time, so results repeat. Running out makes values
// unknown or ends an analysis; it never causes a warning.
//===----------------------------------------------------------------------===//
#pragma once

#include <cstddef>
#include <cstdint>

namespace mpilint::budget {

/// Instructions evaluated from one entry function, over all its paths.
inline constexpr int64_t Steps = 3'000'000;
/// Past this many steps paths are always merged, and only small callees are entered.
inline constexpr int64_t LeisurelySteps = 40'000;
/// Past this many no callee is entered, so that the rest goes to the entry function's own code.
inline constexpr int64_t StepsWithCallees = 400'000;

inline constexpr unsigned Paths = 6; ///< Kept apart at one program point.
inline constexpr unsigned CallDepth = 12;
/// Bodies up to these sizes are entered although they do not reach MPI.
inline constexpr unsigned TinyHelper = 18, ShortHelper = 42, LongHelper = 350;
/// A project with more bytes of source, headers aside, stores only its short functions.
inline constexpr uint64_t FullyLinkedBytes = 512 << 10;
inline constexpr unsigned Nesting = 400; ///< Of statements and expressions.
/// A loop with a known trip count up to this is followed exactly.
inline constexpr int64_t UnrolledTrips = 16;
/// Arrays of classes up to this length are built and destroyed element by element.
inline constexpr int64_t ConstructedElements = 8;
inline constexpr unsigned Cells = 160;   ///< Known values kept for one object.
inline constexpr unsigned Handles = 256; ///< Followed at once on one path.
/// What a skipped function writes is known if it leads to no more bodies than this.
inline constexpr size_t FootprintFunctions = 64;
inline constexpr unsigned TermDepth = 24;
inline constexpr unsigned TermParts = 12;
inline constexpr unsigned DatatypeRuns = 256;

inline constexpr int64_t Ranks = 256;
/// Larger counts are replayed only where the smaller ones are not allowed, or leave calls out.
inline constexpr int64_t FewRanks = 16;
inline constexpr unsigned ReplayCallDepth = 128;
inline constexpr size_t WindowAccesses = 512;
inline constexpr int64_t ReplaySteps = 400'000; ///< For one function, and up to FewRanks ranks.
/// For a library function, or a program that did not fit in LeisurelySteps.
inline constexpr int64_t ShortReplaySteps = 100'000;
inline constexpr unsigned WildcardMatches = 32; ///< Tried besides the first.
inline constexpr int64_t ReplayUnrolledTrips = 64;

} // namespace mpilint::budget
