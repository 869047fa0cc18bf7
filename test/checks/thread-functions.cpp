// Another thread may be the other end of a thread's messages, but its own faults are still faults.
// RUN: %check_mpilint %s 'mpilint-*' -- -I%S/Inputs
#include "rank-and-size.h"
#include <pthread.h>
#include <thread>

void without_threads_it_waits_for_itself(int *x) {
  int rank = rank_in(MPI_COMM_WORLD);
  // CHECK: :[[@LINE+1]]:3: warning: with 2 processes, rank 0 waits in 'MPI_Recv' for itself
  MPI_Recv(x, 1, MPI_INT, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Send(x, 1, MPI_INT, rank, 0, MPI_COMM_WORLD);
}

static void echo(int *x) {
  int rank = rank_in(MPI_COMM_WORLD);
  MPI_Recv(x, 1, MPI_INT, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Send(x, 1, MPI_INT, rank, 0, MPI_COMM_WORLD);
}

std::thread started_as_a_standard_thread(int *x) { return std::thread(echo, x); }

std::thread started_as_a_lambda(int *x) {
  return std::thread([x] {
    int rank = rank_in(MPI_COMM_WORLD);
    MPI_Recv(x, 1, MPI_INT, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Send(x, 1, MPI_INT, rank, 0, MPI_COMM_WORLD);
  });
}

void *started_by_another_unit(void *x) {
  int rank = rank_in(MPI_COMM_WORLD);
  MPI_Recv(x, 1, MPI_INT, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Send(x, 1, MPI_INT, rank, 0, MPI_COMM_WORLD);
  return nullptr;
}

static void *overruns_its_buffer(void *) {
  int pair[2];
  // CHECK: :[[@LINE+1]]:12: warning: 'MPI_Recv' writes 3 elements to 'pair', which holds 2
  MPI_Recv(pair, 3, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return nullptr;
}

void start(pthread_t *thread) { pthread_create(thread, nullptr, overruns_its_buffer, nullptr); }

static MPI_Comm shared;
static pthread_barrier_t ready;

void *another_thread_sets_a_static(void *) {
  shared = MPI_COMM_NULL;
  pthread_barrier_wait(&ready);
  MPI_Barrier(shared);
  return nullptr;
}

void without_threads_the_static_stays_null() {
  shared = MPI_COMM_NULL;
  // CHECK: :[[@LINE+1]]:15: warning: 'MPI_Barrier' is given the communicator 'shared', which is
  MPI_Barrier(shared);
}
