// RUN: %unpack
// RUN: for f in *.c; do %check_mpilint $f mpilint-rma-epoch -- -I%S/Inputs || exit 1; done

//--- common.h
#include "rank-and-size.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

//--- library.c
#include "common.h"

void put_outside_epoch(int *cells, int *x, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &win);
  MPI_Put(x, 1, MPI_INT, rank_in(comm), 0, 1, MPI_INT, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Put' is called outside any epoch: no fence, lock or start
  // CHECK: :[[@LINE-3]]:3: note: the window is made here
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

void caller_opens_the_epoch(int *x, int peer, MPI_Win win) {
  MPI_Put(x, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_flush(peer, win);
}

void put_after_last_fence(int *cells, int *x, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &win);
  MPI_Win_fence(0, win);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
  MPI_Put(x, 1, MPI_INT, rank_in(comm), 0, 1, MPI_INT, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Put' is called outside any epoch: no fence, lock or start
  // CHECK: :[[@LINE-5]]:3: note: the window is made here
  MPI_Win_free(&win);
}

void closing_fence_missing(int *cells, int *x, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &win);
  MPI_Win_fence(0, win);
  MPI_Put(x, 1, MPI_INT, rank_in(comm), 0, 1, MPI_INT, win);
  MPI_Win_free(&win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_free' is called while an epoch is still open
  // CHECK: :[[@LINE-3]]:3: note: 'MPI_Put' is called here
}

void false_promise_of_noprecede(int *cells, int *x, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &win);
  MPI_Win_fence(0, win);
  MPI_Put(x, 1, MPI_INT, rank_in(comm), 0, 1, MPI_INT, win);
  MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_fence' is called with MPI_MODE_NOPRECEDE, but it has
  // CHECK: :[[@LINE-3]]:3: note: 'MPI_Put' is called here
  MPI_Win_free(&win);
}

void fences_then_locks(int *cells, int *x, int steps, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &win);
  int next = (rank_in(comm) + 1) % size_of(comm);
  MPI_Win_fence(0, win);
  for (int step = 0; step < steps; step++) {
    MPI_Put(x, 1, MPI_INT, next, 0, 1, MPI_INT, win);
    MPI_Win_fence(0, win);
  }
  MPI_Win_lock(MPI_LOCK_SHARED, next, 0, win);
  MPI_Get(x, 1, MPI_INT, next, 0, 1, MPI_INT, win);
  MPI_Win_unlock(next, win);
  MPI_Win_free(&win);
}

void every_target_locked_in_turn(int *cells, int *x, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &win);
  int size = size_of(comm);
  for (int peer = 0; peer < size; peer++)
    MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  for (int peer = 0; peer < size; peer++)
    MPI_Get(x + peer, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  for (int peer = 0; peer < size; peer++)
    MPI_Win_unlock(peer, win);
  MPI_Win_free(&win);
}

void freed_while_locked(int *cells, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &win);
  MPI_Win_lock_all(0, win);
  MPI_Win_free(&win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_free' is called while an epoch is still open
  // CHECK: :[[@LINE-3]]:3: note: 'MPI_Win_lock_all' is called here
}

void lock_all_ended_by_unlock(int *cells, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &win);
  MPI_Win_lock_all(0, win);
  MPI_Win_unlock(0, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_unlock' is called without the matching lock
  // CHECK: :[[@LINE-3]]:3: note: 'MPI_Win_lock_all' is called here
  MPI_Win_free(&win);
}

void flush_between_fences(int *cells, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &win);
  MPI_Win_fence(0, win);
  MPI_Win_flush(0, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_flush' is called without a lock on its target
  // CHECK: :[[@LINE-4]]:3: note: the window is made here
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

void complete_missing(int *cells, int *x, MPI_Group peers, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &win);
  MPI_Win_post(peers, 0, win);
  MPI_Win_start(peers, 0, win);
  MPI_Win_wait(win);
  MPI_Win_free(&win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_free' is called while an epoch is still open
  // CHECK: :[[@LINE-4]]:3: note: 'MPI_Win_start' is called here
}

void post_start_complete_test(int *cells, int *x, int steps, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &win);
  int size = size_of(comm), next = (rank_in(comm) + 1) % size;
  int last = (rank_in(comm) + size - 1) % size;
  MPI_Group all, target, origin;
  MPI_Comm_group(comm, &all);
  MPI_Group_incl(all, 1, &next, &target);
  MPI_Group_incl(all, 1, &last, &origin);
  for (int step = 0; step < steps; step++) {
    MPI_Win_post(origin, 0, win);
    MPI_Win_start(target, 0, win);
    MPI_Put(x, 1, MPI_INT, next, 0, 1, MPI_INT, win);
    MPI_Win_complete(win);
    for (int done = 0; !done;)
      MPI_Win_test(win, &done);
    *x = cells[0];
  }
  MPI_Group_free(&all);
  MPI_Group_free(&target);
  MPI_Group_free(&origin);
  MPI_Win_free(&win);
}

void only_root_exposes(int *x, MPI_Comm comm) {
  int *cells, rank = rank_in(comm);
  MPI_Win win;
  MPI_Win_allocate(rank == 0 ? size_of(comm) * sizeof(int) : 0, sizeof(int), MPI_INFO_NULL, comm,
                   &cells, &win);
  MPI_Win_fence(0, win);
  MPI_Put(x, 1, MPI_INT, 0, rank, 1, MPI_INT, win);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

void callers_window_used_after_unlock(int *x, int peer, MPI_Win win) {
  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  MPI_Put(x, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_unlock(peer, win);
  MPI_Put(x, 1, MPI_INT, peer, 1, 1, MPI_INT, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Put' is called outside any epoch
}

void callers_window_locked_twice(int peer, MPI_Win win) {
  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_lock' is called while an epoch on the same target is
  MPI_Win_unlock(peer, win);
}

void caller_may_hold_another_lock(int *x, int peer, int other, MPI_Win win) {
  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  MPI_Put(x, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Put(x, 1, MPI_INT, other, 1, 1, MPI_INT, win);
  MPI_Win_unlock(peer, win);
}

void lock_inside_fence_epoch(int *x, int peer, MPI_Win win) {
  MPI_Win_fence(0, win);
  MPI_Put(x, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_lock' is called in the middle of a fence epoch
  MPI_Win_unlock(peer, win);
  MPI_Win_fence(0, win);
}

void lock_after_fence_epoch(int *x, int peer, MPI_Win win) {
  MPI_Win_fence(0, win);
  MPI_Put(x, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_fence(0, win);
  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  MPI_Win_unlock(peer, win);
}

//--- other-target-locked.c
#include "common.h"

static void other_target_locked(int *cells, int *x, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &win);
  int rank = rank_in(comm);
  MPI_Win_lock(MPI_LOCK_SHARED, rank, 0, win);
  MPI_Get(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Get' is called on a rank that is not locked
  // CHECK: :[[@LINE-3]]:3: note: 'MPI_Win_lock' is called here
  MPI_Win_unlock(rank, win);
  MPI_Win_free(&win);
}
int main(int argc, char **argv) {
  int cells[4] = {0}, x = 1;
  MPI_Init(&argc, &argv);
  other_target_locked(cells, &x, MPI_COMM_WORLD);
  return MPI_Finalize();
}

//--- displacement-in-bytes.c
#include "common.h"

static void displacement_in_bytes(int *cells, int *x, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &win);
  MPI_Win_fence(0, win);
  MPI_Get(x, 1, MPI_INT, 0, 3 * sizeof(int), 1, MPI_INT, win);
  // CHECK: :[[@LINE-1]]:3: warning: with 1 process, 'MPI_Get' reaches byte 52 of rank 0's window,
  // CHECK: :[[@LINE+7]]:3: note: rank 0 gets there from here
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}
int main(int argc, char **argv) {
  int cells[4] = {0}, x = 1;
  MPI_Init(&argc, &argv);
  displacement_in_bytes(cells, &x, MPI_COMM_WORLD);
  return MPI_Finalize();
}

//--- target-exposes-nothing.c
#include "common.h"

static void target_exposes_nothing(int *x, MPI_Comm comm) {
  int *cell, rank = rank_in(comm);
  MPI_Win win;
  MPI_Win_allocate(rank == 0 ? sizeof(int) : 0, sizeof(int), MPI_INFO_NULL, comm, &cell, &win);
  MPI_Win_fence(0, win);
  MPI_Get(x, 1, MPI_INT, size_of(comm) - 1, 0, 1, MPI_INT, win);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 processes, 'MPI_Get' reaches byte 4 of rank 1's window,
  // CHECK: :[[@LINE+7]]:3: note: rank 0 gets there from here
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}
int main(int argc, char **argv) {
  int x = 1;
  MPI_Init(&argc, &argv);
  target_exposes_nothing(&x, MPI_COMM_WORLD);
  return MPI_Finalize();
}

//--- unset-target.c
#include "common.h"

void unset_target_is_not_all_targets(MPI_Win win) {
  int target;
  MPI_Win_lock(MPI_LOCK_SHARED, target, 0, win);
  MPI_Win_unlock(target, win);
}
void lock_is_not_lock_all(int *x, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(x, sizeof *x, sizeof *x, MPI_INFO_NULL, comm, &win);
  MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, win);
  MPI_Win_unlock_all(win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_unlock_all' is called without the matching lock
  // CHECK: :[[@LINE-3]]:3: note: 'MPI_Win_lock' is called here
}
