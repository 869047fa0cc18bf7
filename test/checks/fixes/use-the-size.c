// RUN: %check_fix %s 'mpilint-*' --fix-notes --run
#include <mpi.h>

int main(int argc, char **argv) {
  int rank, size, value = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (rank == 0)
    for (int peer = 1; peer < 3; peer++)
      // CHECK-FIXES: for (int peer = 1; peer < size; peer++)
      MPI_Send(&value, 1, MPI_INT, peer, 0, MPI_COMM_WORLD);
  else
    MPI_Recv(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return MPI_Finalize();
}
