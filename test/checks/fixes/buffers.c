// RUN: %check_fix %s 'mpilint-*' --run
#include <assert.h>
#include <mpi.h>
#include <stdlib.h>

static void value_gets_an_ampersand(int rank) {
  int steps = rank + 7, cast = rank + 8, cells[2] = {0, rank + 9};
  MPI_Bcast(steps, 1, MPI_INT, 0, MPI_COMM_WORLD);
  // CHECK-FIXES: MPI_Bcast(&steps, 1, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Bcast((void *)cast, 1, MPI_INT, 0, MPI_COMM_WORLD);
  // CHECK-FIXES: MPI_Bcast((void *)&cast, 1, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Bcast(cells[1], 1, MPI_INT, 0, MPI_COMM_WORLD);
  // CHECK-FIXES: MPI_Bcast(&cells[1], 1, MPI_INT, 0, MPI_COMM_WORLD);
  assert(steps == 7 && cast == 8 && cells[1] == 9);
}

static void pointer_loses_its_ampersand(int rank) {
  double *row = calloc(4, sizeof *row);
  row[3] = rank + 0.5;
  MPI_Bcast(&row, 4, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  // CHECK-FIXES: MPI_Bcast(row, 4, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  assert(row[3] == 0.5);
  free(row);
}

static void alias_becomes_in_place(int rank) {
  int lowest = rank;
  MPI_Allreduce(&lowest, &lowest, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  // CHECK-FIXES: MPI_Allreduce(MPI_IN_PLACE, &lowest, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  assert(lowest == 0);
}

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  // Only in main is a call known to be its own other side.
  double step = rank + 0.25;
  MPI_Bcast(&step, 1, MPI_FLOAT, 0, MPI_COMM_WORLD);
  // CHECK-FIXES: MPI_Bcast(&step, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  assert(step == 0.25);
  value_gets_an_ampersand(rank);
  pointer_loses_its_ampersand(rank);
  alias_becomes_in_place(rank);
  return MPI_Finalize();
}
