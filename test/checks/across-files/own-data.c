// Reals that come from the rank differ between ranks, until the ranks have agreed on them.
// RUN: %audit

//--- local-residual.c
#include "start.h"
int main(void) {
  START;
  double residual = rank + 1.0, largest;
  while (residual > 1e-6) {
    residual /= 2;
    MPI_Allreduce(&residual, &largest, 1, MPI_DOUBLE, MPI_MAX, WORLD);
    // CHECK: local-residual.c:[[@LINE-1]]:{{.*}} warning: {{.*}} [mpilint-collective-mismatch]
  }
  return MPI_Finalize();
}

//--- reduced-residual.c
#include "start.h"
int main(void) {
  START;
  double residual = rank + 1.0, largest = 1;
  while (largest > 1e-6) {
    residual /= 2;
    MPI_Allreduce(&residual, &largest, 1, MPI_DOUBLE, MPI_MAX, WORLD);
  }
  return MPI_Finalize();
}

//--- scattered-residual.c
#include "start.h"
#include <stdio.h>
#include <stdlib.h>
int main(void) {
  START;
  double mine[2], *all = calloc(size, sizeof mine);
  fread(all, sizeof mine, size, stdin);
  MPI_Scatter(all, 2, MPI_DOUBLE, mine, 2, MPI_DOUBLE, 0, WORLD);
  for (double residual = mine[0] - mine[1]; residual > 1e-6; residual /= 2)
    MPI_Barrier(WORLD);
  // CHECK: scattered-residual.c:[[@LINE-1]]:{{.*}} warning: {{.*}} [mpilint-collective-mismatch]
  return MPI_Finalize();
}

//--- swaps-until-own-sum-is-small.c
#include "start.h"
int main(void) {
  START;
  double mine = rank + 1.0, theirs;
  if (size != 2)
    MPI_Abort(WORLD, 1);
  do {
    mine /= 2;
    MPI_Sendrecv(&mine, 1, MPI_DOUBLE, 1 - rank, 0, &theirs, 1, MPI_DOUBLE, 1 - rank, 0, WORLD,
                 MPI_STATUS_IGNORE);
    // CHECK: swaps-until-own-sum-is-small.c:[[@LINE-2]]:{{.*}} warning: {{.*}} [mpilint-deadlock]
  } while (mine > 1e-6);
  return MPI_Finalize();
}

//--- swaps-until-joint-sum-is-small.c
#include "start.h"
int main(void) {
  START;
  double mine = rank + 1.0, theirs;
  if (size != 2)
    MPI_Abort(WORLD, 1);
  do {
    mine /= 2;
    MPI_Sendrecv(&mine, 1, MPI_DOUBLE, 1 - rank, 0, &theirs, 1, MPI_DOUBLE, 1 - rank, 0, WORLD,
                 MPI_STATUS_IGNORE);
  } while (mine + theirs > 1e-6);
  return MPI_Finalize();
}
