// An input that is shared out takes a number, also through reals, and the finding says so.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: for f in *.c; do %check_mpilint $f 'mpilint-*' || exit 1; done

//--- rounded-up.c
#include <math.h>
#include <mpi.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  int size;
  MPI_Init(&argc, &argv);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int n = atoi(argv[1]), share = ceil((double)n / size);
  int *all = calloc(n, sizeof *all), *own = calloc(share, sizeof *own);
  MPI_Scatter(all, share, MPI_INT, own, share, MPI_INT, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:15: warning: 'MPI_Scatter' reads 3 elements per process from 'all', which holds 5: it overruns with 2 processes, if the input is 5
  // CHECK: :[[@LINE-4]]:49: note: that input is shared out here
  return MPI_Finalize();
}

//--- padded.c
#include <math.h>
#include <mpi.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  int size;
  MPI_Init(&argc, &argv);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int n = atoi(argv[1]), share = ceil((double)n / size);
  int *all = calloc(share * size, sizeof *all), *own = calloc(share, sizeof *own);
  MPI_Scatter(all, share, MPI_INT, own, share, MPI_INT, 0, MPI_COMM_WORLD);
  return MPI_Finalize();
}

//--- refused.c
#include <mpi.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  int size;
  MPI_Init(&argc, &argv);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int n = atoi(argv[1]), share = (n + size - 1) / size;
  if (n % size != 0)
    MPI_Abort(MPI_COMM_WORLD, 1);
  int *all = calloc(n, sizeof *all), *own = calloc(share, sizeof *own);
  MPI_Scatter(all, share, MPI_INT, own, share, MPI_INT, 0, MPI_COMM_WORLD);
  return MPI_Finalize();
}
