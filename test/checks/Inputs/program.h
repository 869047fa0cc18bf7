// The start and end of a program, for tests whose point lies in between.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define WORLD MPI_COMM_WORLD
#define START(rank, size)                                                                          \
  int rank, size;                                                                                  \
  MPI_Init(&argc, &argv);                                                                          \
  MPI_Comm_rank(WORLD, &rank);                                                                     \
  MPI_Comm_size(WORLD, &size)
