// Leaving by exit(0) is no failed check, whichever message comes first.
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int rank, size, value;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (rank != 0)
    MPI_Send(&rank, 1, MPI_INT, 0, 2, MPI_COMM_WORLD);
  else
    for (int i = 1; i < size; ++i)
      MPI_Recv(&value, 1, MPI_INT, MPI_ANY_SOURCE, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Finalize();
  exit(0);
}
