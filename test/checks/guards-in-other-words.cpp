// Guards that say in other words what a check would look for.
// RUN: %check_mpilint %s 'mpilint-*' -- -std=c++20
#include <algorithm>
#include <mpi.h>
#include <utility>

void in_range(MPI_File file, char *text, MPI_Offset n) {
  if (std::in_range<int>(n))
    MPI_File_read(file, text, n, MPI_CHAR, MPI_STATUS_IGNORE);
}

void in_a_wider_range(MPI_File file, char *text, MPI_Offset n) {
  if (std::in_range<unsigned>(n))
    MPI_File_read(file, text, n, MPI_CHAR, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:31: warning: 'n' is narrowed to an int
}

void clamped(MPI_File file, char *text, MPI_Offset n) {
  MPI_File_read(file, text, std::clamp<MPI_Offset>(n, 0, 512), MPI_CHAR, MPI_STATUS_IGNORE);
}

void upper_bits_clear(MPI_File file, char *text, MPI_Offset n) {
  if (!(n >> 31))
    MPI_File_read(file, text, n, MPI_CHAR, MPI_STATUS_IGNORE);
}

void too_few_bits_clear(MPI_File file, char *text, MPI_Offset n) {
  if (!(n >> 32))
    MPI_File_read(file, text, n, MPI_CHAR, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:31: warning: 'n' is narrowed to an int
}

void root_by_another_communicator(MPI_Comm copy, double sum) {
  int rank;
  MPI_Comm_rank(copy, &rank);
  MPI_Reduce(rank == 0 ? MPI_IN_PLACE : &sum, &sum, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
}

void root_by_the_wrong_rank(double sum) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Reduce(rank == 0 ? &sum : MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:14: warning: {{.*}} [mpilint-buffer-alias]
}

struct Bridge {
  int members;
  MPI_Comm comm;
};

void peer_under_a_test_of_a_member(const Bridge &bridge, int *x) {
  if (bridge.members > 1)
    MPI_Bcast(x, 1, MPI_INT, 1, bridge.comm);
}

void peer_under_no_test(const Bridge &bridge, int *x) {
  MPI_Bcast(x, 1, MPI_INT, 1, bridge.comm);
  // CHECK: :[[@LINE-1]]:28: warning: 'MPI_Bcast' names rank 1, which does not exist
}

void own_rank_in_what_may_be_the_other_group(MPI_Comm link, int *x) {
  int rank;
  MPI_Comm_rank(link, &rank);
  MPI_Ssend(x, 1, MPI_INT, rank, 0, link);
  MPI_Recv(x, 1, MPI_INT, rank, 1, link, MPI_STATUS_IGNORE);
}

void own_rank_in_the_world(int *x) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Ssend(x, 1, MPI_INT, rank, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 processes, rank 0 waits in 'MPI_Ssend' for itself
  MPI_Recv(x, 1, MPI_INT, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}
