// RUN: %check_mpilint %s 'mpilint-*'
#include <mpi.h>

int converged(void);

void label_in_a_dead_branch_below(double *x, int failed, MPI_Comm comm) {
  if (failed)
    goto report;
  if (0) {
  report:
    // CHECK: :[[@LINE+1]]:21: warning: 'MPI_Bcast' describes 'x', which holds 'double', as
    MPI_Bcast(x, 1, MPI_INT, 0, comm);
  }
}

void label_in_a_dead_branch_above(double *x, int failed, MPI_Comm comm) {
  if (0) {
  report:
    // CHECK: :[[@LINE+1]]:21: warning: 'MPI_Bcast' describes 'x', which holds 'double', as
    MPI_Bcast(x, 1, MPI_INT, 0, comm);
    return;
  }
  if (failed)
    goto report;
}

void dead_branch_without_a_label(double *x, MPI_Comm comm) {
  if (0)
    MPI_Bcast(x, 1, MPI_INT, 0, comm);
}

void label_in_a_dead_branch_cleans_up(int failed, MPI_Comm comm) {
  MPI_Comm copy;
  if (0) {
  cleanup:
    MPI_Comm_free(&copy);
    return;
  }
  MPI_Comm_dup(comm, &copy);
  if (failed)
    goto cleanup;
  MPI_Comm_free(&copy);
}

void only_later_trips_leave_the_loop(double *x, MPI_Comm comm) {
  int trips = 0;
again:
  MPI_Bcast(x, 1, MPI_DOUBLE, 0, comm);
  if (++trips < 10)
    goto again;
  // CHECK: :[[@LINE+1]]:19: warning: 'MPI_Bcast' describes 'x', which holds 'double', as 'MPI_INT'
  MPI_Bcast(x, 1, MPI_INT, 0, comm);
}

void each_trip_completes_its_request(double *x, MPI_Comm comm) {
  MPI_Request request;
again:
  MPI_Ibcast(x, 1, MPI_DOUBLE, 0, comm, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  if (!converged())
    goto again;
}

void request_is_polled_by_a_goto(double *x, MPI_Comm comm) {
  MPI_Request request;
  int done;
  MPI_Ibcast(x, 1, MPI_DOUBLE, 0, comm, &request);
poll:
  MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  if (!done)
    goto poll;
  *x = 0;
}
