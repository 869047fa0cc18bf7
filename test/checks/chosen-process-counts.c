// RUN: %check_mpilint %s 'mpilint-*' --processes=2,4,8
#include "Inputs/rank-and-size.h"

void array_by_rank(MPI_Comm comm) {
  int enough[8], few[4];
  enough[rank_in(comm)] = 0;
  few[rank_in(comm)] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'few[rank_in(comm)]' lies past the end of its array with 8 processes
  // CHECK: :[[@LINE-4]]:18: note: 'few' is declared here
}

void literal_root(int n, MPI_Comm comm) {
  MPI_Bcast(&n, 1, MPI_INT, 1, comm);
  MPI_Bcast(&n, 1, MPI_INT, 2, comm);
  // CHECK: :[[@LINE-1]]:29: warning: 'MPI_Bcast' names rank 2, which does not exist with fewer than 3 processes
  // CHECK: :[[@LINE-2]]:29: note: this needs at least 4 processes
}

void gathered(int n, MPI_Comm comm) {
  int enough[8], few[7];
  MPI_Allgather(&n, 1, MPI_INT, enough, 1, MPI_INT, comm);
  MPI_Allgather(&n, 1, MPI_INT, few, 1, MPI_INT, comm);
  // CHECK: :[[@LINE-1]]:33: warning: 'MPI_Allgather' writes 1 element per process to 'few', which holds 7: it overruns
}

void total_that_all_divide(int *mine, int *all, MPI_Comm comm) {
  int each = 64 / size_of(comm);
  MPI_Allgather(mine, each, MPI_INT, all, each, MPI_INT, comm);
}

void total_that_one_does_not_divide(int *mine, int *all, MPI_Comm comm) {
  int each = 100 / size_of(comm);
  // CHECK: :[[@LINE-1]]:18: warning: '100 / size_of(comm)' drops a remainder that no rank handles: 4 elements left over
  // CHECK: :[[@LINE+1]]:3: note: 'MPI_Allgather' moves that many elements for each process
  MPI_Allgather(mine, each, MPI_INT, all, each, MPI_INT, comm);
}

unsigned mask_is_wide_enough(MPI_Comm comm) { return 1u << rank_in(comm); }
