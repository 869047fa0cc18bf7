// A call that comes too late only while a helper reports an error is seldom worth mending.
// RUN: %check_both_ways
#include <mpi.h>
#include <stdio.h>

static void save(const char *name) {
  int rank;
  if (!fopen(name, "w")) {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    // PEDANTIC: :[[@LINE-1]]:{{.*}} warning: 'MPI_Comm_rank' is called after MPI_Finalize
    fprintf(stderr, "rank %d cannot write %s\n", rank, name);
  }
}

static void announce(const char *name) {
  int rank;
  if (fopen(name, "r")) {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'MPI_Comm_rank' is called after MPI_Finalize
    printf("rank %d has written %s\n", rank, name);
  }
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  if (argc > 2) {
    MPI_Finalize();
    save(argv[1]);
    return 0;
  }
  MPI_Finalize();
  announce(argv[1]);
  return 0;
}
