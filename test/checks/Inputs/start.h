// The opening of a test program.
#include <mpi.h>
#define WORLD MPI_COMM_WORLD
#define START                                                                                      \
  int rank, size;                                                                                  \
  MPI_Init(0, 0);                                                                                  \
  MPI_Comm_rank(WORLD, &rank);                                                                     \
  MPI_Comm_size(WORLD, &size)
