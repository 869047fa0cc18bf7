// An exception that one rank throws is followed to its handler.
// RUN: %audit

//--- load.h
#include "start.h"
#include <cstdio>
struct Missing {};
inline void open_input() {
  if (!std::fopen("input", "r"))
    throw Missing();
}

//--- root-skips-the-barrier.cpp
#include "load.h"
int main() {
  START;
  try {
    if (rank == 0)
      open_input();
    MPI_Barrier(WORLD);
    // CHECK: root-skips-the-barrier.cpp:[[@LINE-1]]:{{.*}} warning: {{.*}} [mpilint-collective-mismatch]
    // CHECK: load.h:{{.*}} note: rank 0 has thrown an exception here
  } catch (const Missing &) {
  }
  return MPI_Finalize();
}

//--- caught-before-the-barrier.cpp
#include "load.h"
int main() {
  START;
  try {
    if (rank == 0)
      open_input();
  } catch (const Missing &) {
  }
  MPI_Barrier(WORLD);
  return MPI_Finalize();
}

//--- all-ranks-throw.cpp
#include "load.h"
int main() {
  START;
  try {
    open_input();
    MPI_Barrier(WORLD);
  } catch (const Missing &) {
  }
  return MPI_Finalize();
}

//--- handler-aborts.cpp
#include "load.h"
int main() {
  START;
  try {
    if (rank == 0)
      open_input();
    MPI_Barrier(WORLD);
  } catch (const Missing &) {
    MPI_Abort(WORLD, 1);
  }
  return MPI_Finalize();
}

//--- destructor-joins-in.cpp
#include "load.h"
struct Meeting {
  ~Meeting() { MPI_Barrier(WORLD); }
};
int main() {
  START;
  try {
    Meeting at_the_end;
    if (rank == 0)
      open_input();
  } catch (const Missing &) {
  }
  return MPI_Finalize();
}
