// RUN: %check_both_ways
//
// A user who names a large count wants to know what breaks there; below it, nothing does.
// DEFINE: %{run} = mpilint --no-cache %s
// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning: --check-prefixes
// RUN: %each_mpi not %{run} --processes=2-100000 -- -I"$mpi" -I%S/../Inputs | %{check}=CHECK,PEDANTIC
// RUN: %each_mpi %{run} --pedantic --processes=2-100 -- -I"$mpi" -I%S/../Inputs
#include "rank-and-size.h"

int rank_is_truncated(MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:16: warning: 'rank_in(comm)' no longer fits 'short' from 32769 processes on
  short rank = rank_in(comm);
  return rank;
}

int multiple_of_the_square_breaks_early(MPI_Comm comm) {
  int size = size_of(comm);
  // CHECK: :[[@LINE+1]]:20: warning: '16 * size * size' overflows int from 11586 processes on
  return 16 * size * size;
}

int square_breaks_late(MPI_Comm comm) {
  int size = size_of(comm);
  // PEDANTIC: :[[@LINE+1]]:15: warning: 'size * size' overflows int from 46341 processes on
  return size * size;
}

long long square_in_64_bits(MPI_Comm comm) {
  int size = size_of(comm);
  return (long long)size * size;
}

void multiple_of_the_rank_as_a_tag(int *x, int peer, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:33: warning: the tag '100 * rank_in(comm)' passes 32767, the largest that
  MPI_Send(x, 1, MPI_INT, peer, 100 * rank_in(comm), comm);
}

void rank_as_a_tag(int *x, int peer, MPI_Comm comm) {
  // PEDANTIC: :[[@LINE+1]]:33: warning: the tag 'rank_in(comm)' passes 32767, the largest that MPI
  MPI_Send(x, 1, MPI_INT, peer, rank_in(comm), comm);
}
