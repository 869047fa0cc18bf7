// Persistent collectives match in the order in which they are made, however they are started.
// REQUIRES: mpich
// RUN: %check_mpilint %s 'mpilint-*' --mpi=mpich -- -I%S/Inputs
#include "rank-and-size.h"

void started_in_different_orders(int *x, MPI_Comm comm) {
  MPI_Request requests[2];
  int first = rank_in(comm) == 0;
  MPI_Bcast_init(x, 1, MPI_INT, 0, comm, MPI_INFO_NULL, &requests[0]);
  MPI_Barrier_init(comm, MPI_INFO_NULL, &requests[1]);
  MPI_Start(&requests[first]);
  MPI_Start(&requests[!first]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  MPI_Request_free(&requests[0]);
  MPI_Request_free(&requests[1]);
}

void started_in_different_branches(int *x, MPI_Comm comm) {
  MPI_Request share, meet;
  MPI_Bcast_init(x, 1, MPI_INT, 0, comm, MPI_INFO_NULL, &share);
  MPI_Barrier_init(comm, MPI_INFO_NULL, &meet);
  if (rank_in(comm) == 0) {
    MPI_Start(&share);
    MPI_Start(&meet);
  } else {
    MPI_Start(&meet);
    MPI_Start(&share);
  }
  MPI_Wait(&share, MPI_STATUS_IGNORE);
  MPI_Wait(&meet, MPI_STATUS_IGNORE);
  MPI_Request_free(&share);
  MPI_Request_free(&meet);
}

void completed_in_different_orders(MPI_Comm comm) {
  MPI_Request one, other;
  MPI_Barrier_init(comm, MPI_INFO_NULL, &one);
  MPI_Barrier_init(comm, MPI_INFO_NULL, &other);
  if (rank_in(comm) == 0) {
    MPI_Start(&one);
    // CHECK: :[[@LINE+1]]:5: warning: with 2 processes, ranks 0 and 1 wait for different requests
    MPI_Wait(&one, MPI_STATUS_IGNORE);
    MPI_Start(&other);
    MPI_Wait(&other, MPI_STATUS_IGNORE);
  } else {
    MPI_Start(&other);
    MPI_Wait(&other, MPI_STATUS_IGNORE);
    MPI_Start(&one);
    MPI_Wait(&one, MPI_STATUS_IGNORE);
  }
  MPI_Request_free(&one);
  MPI_Request_free(&other);
}

void made_in_different_orders(int *x, MPI_Comm comm) {
  MPI_Request requests[2];
  if (rank_in(comm) == 0) {
    // CHECK: :[[@LINE+1]]:5: warning: with 2 processes, rank 0 calls 'MPI_Bcast_init' while rank 1
    MPI_Bcast_init(x, 1, MPI_INT, 0, comm, MPI_INFO_NULL, &requests[0]);
    MPI_Barrier_init(comm, MPI_INFO_NULL, &requests[1]);
  } else {
    MPI_Barrier_init(comm, MPI_INFO_NULL, &requests[1]);
    MPI_Bcast_init(x, 1, MPI_INT, 0, comm, MPI_INFO_NULL, &requests[0]);
  }
  MPI_Request_free(&requests[0]);
  MPI_Request_free(&requests[1]);
}
