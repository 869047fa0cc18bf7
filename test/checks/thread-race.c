// RUN: %check_mpilint %s mpilint-thread-race -- -fopenmp
#include <mpi.h>
#include <omp.h>
#include <string.h>

static void clear(double *x, int n) { memset(x, 0, n * sizeof *x); }

void no_barrier(double *x, int n) {
#pragma omp parallel
  {
    x[omp_get_thread_num()] = 1;
#pragma omp master
    MPI_Bcast(x, n, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    // CHECK: :[[@LINE-1]]:5: warning: 'MPI_Bcast' uses 'x' while another thread may be writing it
    // CHECK: :[[@LINE-4]]:5: note: another thread may be here
  }
}

void barrier(double *x, int n) {
#pragma omp parallel
  {
    x[omp_get_thread_num()] = 1;
#pragma omp barrier
#pragma omp master
    MPI_Bcast(x, n, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  }
}

static void all_wait(void) {
#pragma omp barrier
}
void barrier_in_helper(double *x, int n) {
#pragma omp parallel
  {
    x[omp_get_thread_num()] = 1;
    all_wait();
#pragma omp master
    MPI_Bcast(x, n, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  }
}

void interior_beside_halo(double *x, int n, int peer) {
#pragma omp parallel
  {
#pragma omp master
    MPI_Recv(x, 1, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
#pragma omp for nowait
    for (int i = 2; i < n; i++)
      x[i] = 0;
  }
}

void unordered_tasks(double *x, int n, int peer) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task
    clear(x, n);
#pragma omp task
    MPI_Send(x, n, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD);
    // CHECK: :[[@LINE-1]]:5: warning: 'MPI_Send' uses 'x' while another thread may be writing it
  }
}

void dependent_tasks(double *x, int n, int peer) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(out : x[0])
    clear(x, n);
#pragma omp task depend(in : x[0])
    MPI_Send(x, n, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD);
  }
}

void filled_before_the_task(double *x, int n, int peer) {
#pragma omp parallel
#pragma omp single
  {
    clear(x, n);
#pragma omp task
    MPI_Send(x, n, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD);
  }
}

void collective_by_all(MPI_Comm comm) {
#pragma omp parallel
  MPI_Barrier(comm);
  // CHECK: :[[@LINE-1]]:3: warning: several threads may be in collectives on 'comm' at once
}

void communicator_each(MPI_Comm *comms) {
#pragma omp parallel
  {
    MPI_Comm own = comms[omp_get_thread_num()];
    MPI_Barrier(own);
  }
}

void chosen_thread(MPI_Comm comm) {
#pragma omp parallel
  {
    int id = omp_get_thread_num();
    if (id == 0)
      MPI_Barrier(comm);
  }
}

void one_request_for_all(double *x, int peer) {
  MPI_Request request;
#pragma omp parallel
  {
    MPI_Isend(&x[omp_get_thread_num()], 1, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &request);
    // CHECK: :[[@LINE-1]]:5: warning: all threads store the request of 'MPI_Isend' in the same variable 'request'
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
}

static MPI_Request per_thread;
#pragma omp threadprivate(per_thread)
void request_each(double *x, int peer) {
  MPI_Request request;
#pragma omp parallel private(request)
  {
    MPI_Isend(&x[omp_get_thread_num()], 1, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &request);
    MPI_Isend(&x[omp_get_thread_num()], 1, MPI_DOUBLE, peer, 1, MPI_COMM_WORLD, &per_thread);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Wait(&per_thread, MPI_STATUS_IGNORE);
  }
}

void freed_too_soon(double *x, int peer, MPI_Comm comm) {
#pragma omp parallel
  {
#pragma omp single nowait
    MPI_Send(x, 1, MPI_DOUBLE, peer, 0, comm);
#pragma omp single
    MPI_Comm_free(&comm);
    // CHECK: :[[@LINE-1]]:5: warning: one thread may free the communicator 'comm' while another uses it
  }
}

void freed_afterwards(double *x, int peer, MPI_Comm comm) {
#pragma omp parallel
  {
#pragma omp single
    MPI_Send(x, 1, MPI_DOUBLE, peer, 0, comm);
#pragma omp single
    MPI_Comm_free(&comm);
  }
}

void probed_by_all(int peer) {
#pragma omp parallel
  {
    double own;
    MPI_Probe(peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Recv(&own, 1, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    // CHECK: :[[@LINE-1]]:5: warning: another thread can take the message that 'MPI_Probe' has found
  }
}

void tag_each(int peer) {
#pragma omp parallel
  {
    double own;
    int tag = omp_get_thread_num();
    MPI_Probe(peer, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Recv(&own, 1, MPI_DOUBLE, peer, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
}

void private_is_unset(int steps, int peer) {
#pragma omp parallel private(steps)
#pragma omp master
  MPI_Send(&steps, 1, MPI_INT, peer, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:12: warning: 'MPI_Send' is given 'steps', which is private to the thread and has not been set
}

void private_is_set(int steps, int tag, int peer) {
#pragma omp parallel private(steps) firstprivate(tag)
#pragma omp master
  {
    steps = 1;
    MPI_Send(&steps, 1, MPI_INT, peer, tag, MPI_COMM_WORLD);
  }
}

void loop_counter_is_set(double *x, int n, int peer) {
  int i;
#pragma omp parallel for private(i)
  for (i = 0; i < n; i++)
    MPI_Send(&x[i], 1, MPI_DOUBLE, peer, i, MPI_COMM_WORLD);
}
