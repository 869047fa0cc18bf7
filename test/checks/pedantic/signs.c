// RUN: %check_both_ways
#include <mpi.h>

void other_width_moves_wrong_data(long long *x, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:19: warning: 'MPI_Bcast' describes 'x', which holds 'long long', as
  MPI_Bcast(x, 1, MPI_INT, 0, comm);
}

void other_sign_changes_no_value(unsigned *x, MPI_Comm comm) {
  // PEDANTIC: :[[@LINE+1]]:19: warning: 'MPI_Bcast' describes 'x', which holds 'unsigned int', as
  MPI_Bcast(x, 1, MPI_INT, 0, comm);
}

void other_sign_changes_no_sum(int *x, MPI_Comm comm) {
  // PEDANTIC: :[[@LINE+1]]:37: warning: 'MPI_Allreduce' describes 'x', which holds 'int', as
  MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_UNSIGNED, MPI_SUM, comm);
}

void negative_value_wins_a_maximum(int *x, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:37: warning: 'MPI_Allreduce' describes 'x', which holds 'int', as
  MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_UNSIGNED, MPI_MAX, comm);
}

void same_sign(int *x, MPI_Comm comm) { MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_INT, MPI_MAX, comm); }

void slight_finding_hides_no_overrun(MPI_Comm comm) {
  unsigned pair[2] = {0, 0};
  // CHECK: :[[@LINE+1]]:13: warning: 'MPI_Bcast' reads 3 elements from 'pair', which holds 2
  MPI_Bcast(pair, 3, MPI_INT, 0, comm);
}

void send_relies_on_buffering(int *out, int *in, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  // CHECK: :[[@LINE+1]]:3: warning: with 2 processes, rank 0 waits in 'MPI_Send' for rank 1, which
  MPI_Send(out, 1, MPI_INT, (rank + 1) % size, 0, comm);
  MPI_Recv(in, 1, MPI_INT, (rank + size - 1) % size, 0, comm, MPI_STATUS_IGNORE);
}
