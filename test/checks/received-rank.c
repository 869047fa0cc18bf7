// A member that was set to the rank holds another's once a message has filled its structure.
// RUN: %check_mpilint %s 'mpilint-*'
#include <mpi.h>

void share_best(double *x, double score) {
  struct {
    double score;
    int rank;
  } best = {score};
  MPI_Comm_rank(MPI_COMM_WORLD, &best.rank);
  MPI_Allreduce(MPI_IN_PLACE, &best, 1, MPI_DOUBLE_INT, MPI_MAXLOC, MPI_COMM_WORLD);
  MPI_Bcast(x, 1, MPI_DOUBLE, best.rank, MPI_COMM_WORLD);
}

void never_reduced(double *x, double score) {
  struct {
    double score;
    int rank;
  } own = {score};
  MPI_Comm_rank(MPI_COMM_WORLD, &own.rank);
  MPI_Bcast(x, 1, MPI_DOUBLE, own.rank, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 processes, ranks 0 and 1 name different roots
}
