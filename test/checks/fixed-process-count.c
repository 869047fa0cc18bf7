// RUN: %check_mpilint %s mpilint-fixed-process-count,mpilint-buffer-bounds
#include "Inputs/rank-and-size.h"
#include <assert.h>
#include <stdlib.h>

#define MAX_RANKS 64

int array_indexed_by_rank(MPI_Comm comm) {
  int seeds[4] = {3, 5, 7, 11};
  return seeds[rank_in(comm)];
  // CHECK: :[[@LINE-1]]:10: warning: 'seeds[rank_in(comm)]' lies past the end of its array with 5 or more processes
  // CHECK: :[[@LINE-3]]:7: note: 'seeds' is declared here
  // CHECK: :[[@LINE-3]]:10: note: this allows at most 4 processes
}

int index_wraps_around(MPI_Comm comm) {
  int seeds[4] = {3, 5, 7, 11}, rank = rank_in(comm);
  return seeds[rank % 4] + (rank < 4 ? seeds[rank] : 0);
}

void gathered_into_fixed_array(int mine, MPI_Comm comm) {
  int all[MAX_RANKS];
  MPI_Allgather(&mine, 1, MPI_INT, all, 1, MPI_INT, comm);
  // CHECK: :[[@LINE-1]]:36: warning: 'MPI_Allgather' writes 1 element per process to 'all'{{.*}} with 65 or more processes
}

void gathered_under_assert(int mine, MPI_Comm comm) {
  int all[MAX_RANKS];
  assert(size_of(comm) <= MAX_RANKS);
  MPI_Allgather(&mine, 1, MPI_INT, all, 1, MPI_INT, comm);
}
static double load[16];
void global_array(MPI_Comm comm) {
  load[rank_in(comm)] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: 'load[rank_in(comm)]' lies past the end of its array with 17 or more processes
}

void heap_array(MPI_Comm comm) {
  int *seen = calloc(8, sizeof *seen);
  seen[rank_in(comm)] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: 'seen[rank_in(comm)]' lies past the end of its array with 9 or more processes
  // CHECK: :[[@LINE-3]]:15: note: the buffer is allocated here
  free(seen);
}

void literal_peer(int n, MPI_Comm comm) {
  int rank = rank_in(comm);
  if (rank == 0)
    MPI_Send(&n, 1, MPI_INT, 1, 0, comm);
    // CHECK: :[[@LINE-1]]:30: warning: 'MPI_Send' names rank 1, which does not exist with 1 process
    // CHECK: :[[@LINE-2]]:30: note: this needs at least 2 processes
  else if (rank == 1)
    MPI_Recv(&n, 1, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
}

void literal_peer_after_guard(int n, MPI_Comm comm) {
  if (size_of(comm) < 2)
    return;
  if (rank_in(comm) == 0)
    MPI_Send(&n, 1, MPI_INT, 1, 0, comm);
}

void guard_aborts_on_one_rank(int n, MPI_Comm comm) {
  int rank = rank_in(comm), all[4];
  if (rank == 0 && size_of(comm) != 4)
    MPI_Abort(comm, 1);
  MPI_Allgather(&n, 1, MPI_INT, all, 1, MPI_INT, comm);
}

void own_rank_proves_the_peer(int n, MPI_Comm comm) {
  if (rank_in(comm) == 3)
    MPI_Send(&n, 1, MPI_INT, 2, 0, comm);
}

void literal_root(int n, MPI_Comm comm) {
  MPI_Bcast(&n, 1, MPI_INT, 2, comm);
  // CHECK: :[[@LINE-1]]:29: warning: 'MPI_Bcast' names rank 2, which does not exist with fewer than 3 processes
}

void literal_loop_bound(int n, MPI_Comm comm) {
  if (rank_in(comm) == 0)
    for (int peer = 1; peer < 4; peer++)
      MPI_Send(&n, 1, MPI_INT, peer, 0, comm);
    // CHECK: :[[@LINE-1]]:32: warning: 'MPI_Send' names rank 3, which does not exist with fewer than 4 processes
}

void loop_up_to_size(int n, MPI_Comm comm) {
  if (rank_in(comm) == 0)
    for (int peer = 1; peer < size_of(comm); peer++)
      MPI_Send(&n, 1, MPI_INT, peer, 0, comm);
}

void literal_ring(int n, MPI_Comm comm) {
  int next = (rank_in(comm) + 1) % 4;
  MPI_Sendrecv_replace(&n, 1, MPI_INT, next, 0, MPI_ANY_SOURCE, 0, comm, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:40: warning: 'MPI_Sendrecv_replace' names rank 1, which does not exist with 1 process
}

void literal_divisor(MPI_Comm comm) {
  double all[100] = {0}, mine[25];
  MPI_Scatter(all, 100 / 4, MPI_DOUBLE, mine, 100 / 4, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:15: warning: 'MPI_Scatter' reads 25 elements per process from 'all'{{.*}} with 5 or more processes
}

void partner_by_parity(int n, MPI_Comm comm) {
  MPI_Sendrecv_replace(&n, 1, MPI_INT, rank_in(comm) ^ 1, 0, MPI_ANY_SOURCE, 0, comm,
                       MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-2]]:40: warning: 'MPI_Sendrecv_replace' names rank 1, which does not exist with 1 process
  // CHECK: :[[@LINE-3]]:40: note: this fails at some process counts and not at others
}

void colour_by_literal(MPI_Comm comm, MPI_Comm *part) {
  MPI_Comm_split(comm, rank_in(comm) / 4, rank_in(comm) % 4, part);
}

void literal_grid(MPI_Comm comm, MPI_Comm *grid) {
  int dims[2] = {2, 3}, periods[2] = {0, 0};
  MPI_Cart_create(comm, 2, dims, periods, 0, grid);
  // CHECK: :[[@LINE-1]]:28: warning: 'MPI_Cart_create' asks for a grid of 6 processes, so it fails with fewer
  // CHECK: :[[@LINE-2]]:3: note: MPI_Dims_create gives a grid for any count
}

void computed_grid(MPI_Comm comm, MPI_Comm *grid) {
  int dims[2] = {0, 0}, periods[2] = {0, 0};
  MPI_Dims_create(size_of(comm), 2, dims);
  MPI_Cart_create(comm, 2, dims, periods, 0, grid);
}

void grid_checked_against_size(MPI_Comm comm, MPI_Comm *grid) {
  int dims[2] = {2, 3}, periods[2] = {0, 0};
  if (dims[0] * dims[1] != size_of(comm))
    exit(1);
  MPI_Cart_create(comm, 2, dims, periods, 0, grid);
}

void grid_for_literal_count(MPI_Comm comm, MPI_Comm *grid) {
  int dims[2] = {0, 0}, periods[2] = {0, 0};
  MPI_Dims_create(4, 2, dims);
  MPI_Cart_create(comm, 2, dims, periods, 0, grid);
  // CHECK: :[[@LINE-1]]:28: warning: 'MPI_Cart_create' asks for a grid of 4 processes, so it fails with fewer
}

static void require(int holds) {
  if (!holds)
    MPI_Abort(MPI_COMM_WORLD, 1);
}

void guarded_by_helper(int n, MPI_Comm comm) {
  require(size_of(comm) > 2);
  MPI_Bcast(&n, 1, MPI_INT, 2, comm);
}

void tree_depth_is_bounded(MPI_Comm comm, int *out) {
  int partners[32], levels = 0;
  for (int bit = 1; bit < size_of(comm); bit <<= 1)
    partners[levels++] = rank_in(comm) ^ bit;
  *out = levels ? partners[0] : 0;
}

static void only_called_after_guard(int n) { MPI_Bcast(&n, 1, MPI_INT, 1, MPI_COMM_WORLD); }
void guard_in_caller(int n) {
  if (size_of(MPI_COMM_WORLD) == 2)
    only_called_after_guard(n);
}

void guard_broadcast_as_flag(MPI_Comm comm) {
  int fits = 1, all[8], rank = rank_in(comm);
  if (rank == 0 && size_of(comm) > 8)
    fits = 0;
  MPI_Bcast(&fits, 1, MPI_INT, 0, comm);
  if (fits)
    all[rank] = 0;
}

void guard_by_switch(MPI_Comm comm) {
  int all[4];
  switch (size_of(comm)) {
  case 2:
  case 4:
    all[rank_in(comm)] = 0;
  }
}

void table_filled_then_passed(double *mine, double *all, MPI_Comm comm) {
  int size = size_of(comm), counts[8], *starts = calloc(size, sizeof *starts);
  for (int i = 0; i < size; i++)
    counts[i] = 0;
    // CHECK: :[[@LINE-1]]:5: warning: 'counts[i]' lies past the end of its array with 9 or more processes
  MPI_Allgatherv(mine, 0, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, comm);
}

void literal_divisor_overruns_array(MPI_Comm comm) {
  double all[100] = {0};
  int each = 100 / 4, first = rank_in(comm) * each;
  for (int i = first; i < first + each; i++)
    all[i] = 1;
    // CHECK: :[[@LINE-1]]:5: warning: 'all[i]' lies past the end of its array with 5 or more
}

void literal_divisor_under_assert(MPI_Comm comm) {
  double all[100] = {0};
  int each = 100 / 4, first = rank_in(comm) * each;
  assert(size_of(comm) == 4);
  for (int i = first; i < first + each; i++)
    all[i] = 1;
}

void request_for_each_rank(MPI_Comm comm) {
  MPI_Request requests[MAX_RANKS];
  int size = size_of(comm);
  for (int i = 0; i < size; i++)
    MPI_Isend(NULL, 0, MPI_INT, i, 0, comm, &requests[i]);
    // CHECK: :[[@LINE-1]]:46: warning: 'requests[i]' lies past the end of its array with 65 or more
  MPI_Waitall(size, requests, MPI_STATUSES_IGNORE);
}

void requests_allocated_by_size(MPI_Comm comm) {
  int size = size_of(comm);
  MPI_Request *requests = malloc(size * sizeof *requests);
  for (int i = 0; i < size; i++)
    MPI_Isend(NULL, 0, MPI_INT, i, 0, comm, &requests[i]);
  MPI_Waitall(size, requests, MPI_STATUSES_IGNORE);
  free(requests);
}

struct halo {
  int neighbours;
};

void peers_bounded_by_unknown_member(const struct halo *halo, int x, MPI_Comm comm) {
  int *sent = calloc(size_of(comm) - 1, sizeof *sent);
  for (int i = 0; i < halo->neighbours; i++) {
    MPI_Bsend(&x, 1, MPI_INT, i + 1, 0, comm);
    sent[i] = x;
  }
  free(sent);
}

void guarded_by_the_size_of_the_group(MPI_Group *one, MPI_Group *other) {
  MPI_Group all;
  int members, third = 2, fourth = 3;
  MPI_Comm_group(MPI_COMM_WORLD, &all);
  MPI_Group_size(all, &members);
  if (members >= 3) {
    MPI_Group_incl(all, 1, &third, one);
    MPI_Group_incl(all, 1, &fourth, other);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'MPI_Group_incl' names rank 3
    // CHECK: :[[@LINE-2]]:{{.*}} note: this needs at least 4 processes
  }
}
