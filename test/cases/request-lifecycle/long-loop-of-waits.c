#include <mpi.h>

enum { Count = 100 };

int main(void) {
  MPI_Request requests[Count];
  int rank, in[Count];
  MPI_Init(0, 0);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int i = 0; i < Count; i++)
    MPI_Irecv(&in[i], 1, MPI_INT, rank, i, MPI_COMM_WORLD, &requests[i]); // expect: request-lifecycle
  for (int i = 0; i < Count; i++)
    MPI_Send(&i, 1, MPI_INT, rank, i, MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
