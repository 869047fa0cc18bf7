//===- Trace.h - One run, told for people ---------------------------------===//
//   run 2, as run 1 up to step 6:
//        7  rank 0 at a.c:9:5: MPI_Recv matches MPI_Send of rank 2 at a.c:12:5
//           stops: all ranks have finished
// It only reads: making a term or an object here would change later names, and
// with them perhaps a finding. With no stream, nothing is formatted.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/replay/Operations.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

namespace mpilint {

class RunTrace {
public:
  RunTrace(const ir::Module &Form, llvm::raw_ostream *Out) : Form(&Form), Out(Out) {}

  /// This is a copy, whose steps from here on wait until its run begins.
  void branchOff();
  void begin(unsigned Number, bool IsDetour);

  /// Something that a rank does at its current instruction.
  void step(int Rank, const State &S, const llvm::Twine &What);
  void call(int Rank, const MpiCall &Call);
  void match(const Operation &Send, const Operation &Receive);
  /// A step of no one rank.
  void step(const llvm::Twine &What);
  /// A remark, which is no step.
  void note(const llvm::Twine &What);
  void fault(const Fault &Found);
  void stopAtGap(int Rank, const State &S, GapKind Why);

private:
  void write(const llvm::Twine &Line);

  const ir::Module *Form;
  llvm::raw_ostream *Out;
  unsigned Run = 0, Steps = 0;
  unsigned SharedSteps = 0; ///< With the run that this one is a copy of.
  bool HasBegun = false;
  std::string Waiting;
};

/// "ring.c:4:3"
std::string placeOf(const ir::Module &Form, Location Loc);

} // namespace mpilint
