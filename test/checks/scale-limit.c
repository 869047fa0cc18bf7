// RUN: %check_mpilint %s mpilint-scale-limit --pedantic
#include "Inputs/rank-and-size.h"
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

struct particle {
  short owner;
  unsigned home : 10;
};

void rank_in_short(struct particle *p, MPI_Comm comm) {
  p->owner = rank_in(comm);
  // CHECK: :[[@LINE-1]]:14: warning: 'rank_in(comm)' no longer fits 'short' from 32769 processes on
  // CHECK: :[[@LINE-2]]:14: note: keep ranks and process counts in an int
}

int size_in_byte(MPI_Comm comm) {
  uint8_t size = (uint8_t)size_of(comm);
  // CHECK: :[[@LINE-1]]:18: warning: 'size_of(comm)' no longer fits 'uint8_t' (unsigned char) from 256 processes on
  return size;
}

void narrow_under_guard(struct particle *p, MPI_Comm comm) {
  assert(size_of(comm) <= 1024);
  p->home = rank_in(comm);
}

void narrow_on_purpose(char *fill, MPI_Comm comm) {
  int rank = rank_in(comm);
  fill[0] = 'a' + rank % 26;
  fill[1] = rank & 0x7f;
  fill[2] = rank == 0;
}

void test_pattern(char *fill, int n, MPI_Comm comm) {
  int rank = rank_in(comm);
  for (int i = 0; i < n; i++)
    fill[i] = (char)(rank + i);
}

unsigned bit_per_rank(MPI_Comm comm) {
  return 1u << rank_in(comm);
  // CHECK: :[[@LINE-1]]:13: warning: '1u << rank_in(comm)' shifts past the 32 bits of 'unsigned int'{{.*}} from 33 processes on
  // CHECK: :[[@LINE-2]]:13: note: use an array with an entry for each rank, or refuse larger runs
}

uint64_t wide_bit_per_rank(MPI_Comm comm) {
  return 1ULL << rank_in(comm);
  // CHECK: :[[@LINE-1]]:15: warning: '1ULL << rank_in(comm)' shifts past the 64 bits of 'unsigned long{{.*}} from 65 processes on
}

void bit_set_of_words(uint64_t *words, MPI_Comm comm) {
  int rank = rank_in(comm);
  words[rank / 64] |= 1ULL << (rank % 64);
}

int levels_of_tree(MPI_Comm comm) {
  int size = size_of(comm), level = 0;
  while ((1 << level) < size)
    level++;
  return level;
}

double *table_of_pairs(MPI_Comm comm) {
  int size = size_of(comm);
  return malloc(size * size * sizeof(double));
  // CHECK: :[[@LINE-1]]:22: warning: 'size * size' overflows int from 46341 processes on
  // CHECK: :[[@LINE-2]]:17: note: multiply in 64 bits, and keep the result in 64 bits
}

double *wide_table_of_pairs(MPI_Comm comm) {
  int size = size_of(comm);
  return malloc(sizeof(double) * size * size);
}

int square_grid(MPI_Comm comm) {
  int size = size_of(comm), side = 1;
  while (side * side < size)
    side++;
  return side;
}

void rank_as_tag(int n, MPI_Comm comm) {
  MPI_Send(&n, 1, MPI_INT, 0, rank_in(comm), comm);
  // CHECK: :[[@LINE-1]]:31: warning: the tag 'rank_in(comm)' passes 32767{{.*}} from 32769 processes on
  // CHECK: :[[@LINE-2]]:31: note: the source already tells messages apart
}

void scaled_rank_as_tag(int n, MPI_Comm comm) {
  int tag = 100 * rank_in(comm) + 7;
  MPI_Send(&n, 1, MPI_INT, 0, tag, comm);
  // CHECK: :[[@LINE-1]]:31: warning: the tag 'tag' passes 32767, the largest that MPI guarantees, from 329 processes on
}

void tag_kept_in_range(int n, MPI_Comm comm) {
  MPI_Send(&n, 1, MPI_INT, 0, 100 * rank_in(comm) % 32768, comm);
}

void tag_checked_against_limit(int n, MPI_Comm comm) {
  int *limit, found, tag = 100 * rank_in(comm);
  MPI_Comm_get_attr(comm, MPI_TAG_UB, &limit, &found);
  if (tag > *limit)
    MPI_Abort(comm, 1);
  MPI_Send(&n, 1, MPI_INT, 0, tag, comm);
}

void seed_may_wrap(MPI_Comm comm) { srand(1234567u * rank_in(comm)); }

void peer_cast_to_short(int n, int peer, MPI_Comm comm) {
  MPI_Send(&n, 1, MPI_INT, (short)peer, 0, comm);
  // CHECK: :[[@LINE-1]]:28: warning: the rank 'peer' no longer fits 'short' from 32769 processes on
  MPI_Send(&n, 1, MPI_INT, peer, 0, comm);
}

void peer_cast_under_guard(int n, int peer, MPI_Comm comm) {
  assert(size_of(comm) <= 1024);
  MPI_Send(&n, 1, MPI_INT, (short)peer, 0, comm);
}

void tag_of_rank_times_unknown_count(int n, int fields, int field, MPI_Comm comm) {
  MPI_Send(&n, 1, MPI_INT, 0, rank_in(comm) * fields + field, comm);
  // CHECK: :[[@LINE-1]]:31: warning: the tag 'rank_in(comm) * fields + field' passes 32767
  MPI_Send(&n, 1, MPI_INT, 0, (rank_in(comm) * fields + field) % 32768, comm);
}
