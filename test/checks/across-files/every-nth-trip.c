// Replay skips ahead to the trip on which a long loop does something else.
// RUN: %audit

//--- tags-differ.c
#include "start.h"
static void save_if_due(int step, int rank) {
  int state = 0;
  if (step % 250 != 0)
    return;
  if (rank == 0)
    MPI_Recv(&state, 1, MPI_INT, 1, 1, WORLD, MPI_STATUS_IGNORE);
  // CHECK: tags-differ.c:[[@LINE-1]]:{{.*}} warning: {{.*}} [mpilint-deadlock]
  if (rank == 1)
    MPI_Send(&state, 1, MPI_INT, 0, 2, WORLD);
}
int main(void) {
  START;
  if (size < 2)
    MPI_Abort(WORLD, 1);
  for (int step = 1; step < 999; ++step) {
    MPI_Barrier(WORLD);
    save_if_due(step, rank);
  }
  return MPI_Finalize();
}

//--- tags-agree.c
#include "start.h"
static void save_if_due(int step, int rank) {
  int state = 0;
  if (step % 250 != 0)
    return;
  if (rank == 0)
    MPI_Recv(&state, 1, MPI_INT, 1, 1, WORLD, MPI_STATUS_IGNORE);
  if (rank == 1)
    MPI_Send(&state, 1, MPI_INT, 0, 1, WORLD);
}
int main(void) {
  START;
  if (size < 2)
    MPI_Abort(WORLD, 1);
  for (int step = 1; step < 999; ++step) {
    MPI_Barrier(WORLD);
    save_if_due(step, rank);
  }
  return MPI_Finalize();
}
