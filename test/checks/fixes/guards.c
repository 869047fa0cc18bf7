// A guard is inserted only where the program is right at the counts that remain.
// RUN: %check_edits %s 'mpilint-*'
// RUN: not mpilint --no-cache --fix-notes --diff %s -- %mpi_flags -DOTHER_FAULT | not grep '^+.*MPI_Abort'
#include <mpi.h>

int main(int argc, char **argv) {
  int primes[4] = {2, 3, 5, 7}, rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  // FIX-NOTES: if (size > 4) MPI_Abort(MPI_COMM_WORLD, 1);
  int mine = primes[rank];
#ifdef OTHER_FAULT
  MPI_Bcast(primes, 5, MPI_INT, 0, MPI_COMM_WORLD);
#endif
  MPI_Allreduce(MPI_IN_PLACE, &mine, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  return MPI_Finalize();
}
