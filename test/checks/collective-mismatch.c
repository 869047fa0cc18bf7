// RUN: %unpack
// RUN: for f in *.c; do %check_mpilint $f mpilint-collective-mismatch -- -I%S/Inputs || exit 1; done

//--- common.h
#include "rank-and-size.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

//--- library.c
#include "common.h"

void reduce_on_root_only(double *x, double *sum, MPI_Comm comm) {
  if (rank_in(comm) == 0)
    MPI_Reduce(x, sum, 1, MPI_DOUBLE, MPI_SUM, 0, comm);
    // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, rank 0 calls 'MPI_Reduce', but rank 1 never
    // CHECK: :[[@LINE+1]]:1: note: with 2 processes: rank 1 leaves here
}

void same_collective_in_both_arms(double *x, MPI_Comm comm) {
  if (rank_in(comm) == 0)
    MPI_Reduce(MPI_IN_PLACE, x, 1, MPI_DOUBLE, MPI_SUM, 0, comm);
  else
    MPI_Reduce(x, NULL, 1, MPI_DOUBLE, MPI_SUM, 0, comm);
}

void idle_ranks_return_early(double *x, int n, MPI_Comm comm) {
  if (rank_in(comm) >= n)
    return;
  MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_DOUBLE, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 processes, rank 0 calls 'MPI_Allreduce', but rank 1
  // CHECK: :[[@LINE-3]]:5: note: with 2 processes: rank 1 leaves here
}

void every_rank_returns_early(double *x, int n, MPI_Comm comm) {
  if (n == 0 || size_of(comm) == 1)
    return;
  MPI_Allreduce(MPI_IN_PLACE, x, n, MPI_DOUBLE, MPI_SUM, comm);
}

int root_returns_on_bad_file(const char *path, int *n, MPI_Comm comm) {
  if (rank_in(comm) == 0) {
    FILE *file = fopen(path, "r");
    if (!file)
      return -1;
    *n = fgetc(file);
    fclose(file);
  }
  MPI_Bcast(n, 1, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 processes, rank 1 calls 'MPI_Bcast', but rank 0 never
  // CHECK: :[[@LINE-6]]:7: note: with 2 processes: rank 0 leaves here
  return 0;
}

int root_broadcasts_the_failure(const char *path, int *n, MPI_Comm comm) {
  int failed = 0;
  if (rank_in(comm) == 0)
    failed = fopen(path, "r") == NULL;
  MPI_Bcast(&failed, 1, MPI_INT, 0, comm);
  if (failed)
    return -1;
  MPI_Bcast(n, 1, MPI_INT, 0, comm);
  return 0;
}

void root_aborts_on_bad_file(const char *path, int *n, MPI_Comm comm) {
  if (rank_in(comm) == 0 && !fopen(path, "r")) {
    MPI_Abort(comm, 1);
    return;
  }
  MPI_Bcast(n, 1, MPI_INT, 0, comm);
}

void cyclic_trip_count(double *x, int n, MPI_Comm comm) {
  for (int i = rank_in(comm); i < n; i += size_of(comm))
    MPI_Allreduce(MPI_IN_PLACE, &x[i], 1, MPI_DOUBLE, MPI_SUM, comm);
    // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, rank 0 calls 'MPI_Allreduce', but rank 1
    // CHECK: :[[@LINE+1]]:1: note: with 2 processes: rank 1 leaves here
}

void trip_count_agreed_first(double *x, int n, MPI_Comm comm) {
  int rounds = n / size_of(comm) + (rank_in(comm) < n % size_of(comm));
  MPI_Allreduce(MPI_IN_PLACE, &rounds, 1, MPI_INT, MPI_MAX, comm);
  for (int i = 0; i < rounds; i++)
    MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_DOUBLE, MPI_SUM, comm);
}

void ranks_take_turns(MPI_Comm comm) {
  for (int turn = 0; turn < size_of(comm); turn++) {
    if (turn == rank_in(comm))
      printf("%d\n", turn);
    MPI_Barrier(comm);
  }
}

void converges_on_reduced_value(double *u, int n, MPI_Comm comm) {
  double error;
  do {
    double local = rank_in(comm);
    for (int i = 0; i < n; i++)
      local += u[i] *= 0.5;
    MPI_Allreduce(&local, &error, 1, MPI_DOUBLE, MPI_MAX, comm);
  } while (error > 1e-6);
}

void stops_by_local_clock(double limit, MPI_Comm comm) {
  double start = MPI_Wtime();
  while (MPI_Wtime() - start < limit)
    MPI_Barrier(comm);
    // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, rank 1 calls 'MPI_Barrier', but rank 0
    // CHECK: :[[@LINE+1]]:1: note: with 2 processes: rank 0 leaves here
}

void stops_by_roots_clock(double limit, MPI_Comm comm) {
  double start = MPI_Wtime(), now = 0;
  while (now < limit) {
    now = MPI_Wtime() - start;
    MPI_Bcast(&now, 1, MPI_DOUBLE, 0, comm);
  }
}

void other_order(int *x, MPI_Comm comm) {
  if (rank_in(comm) == 0) {
    MPI_Bcast(x, 1, MPI_INT, 0, comm);
    // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, rank 0 calls 'MPI_Bcast' while rank 1 calls
    // CHECK: :[[@LINE+3]]:5: note: with 2 processes: rank 1 calls 'MPI_Barrier' here
    MPI_Barrier(comm);
  } else {
    MPI_Barrier(comm);
    MPI_Bcast(x, 1, MPI_INT, 0, comm);
  }
}

void other_root(int *x) {
  MPI_Bcast(x, 1, MPI_INT, rank_in(MPI_COMM_WORLD), MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 processes, ranks 0 and 1 name different roots in
}

void sending_half_of_a_broadcast(int *x, MPI_Comm comm) {
  MPI_Bcast(x, 1, MPI_INT, rank_in(comm), comm);
}

void neighbour_as_root(int *x, MPI_Comm comm) {
  MPI_Bcast(x, 1, MPI_INT, !rank_in(comm), comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 processes, ranks 0 and 1 name different roots in
}

void root_agreed_by_reduction(double *x, MPI_Comm comm) {
  struct {
    double value;
    int rank;
  } best = {*x, rank_in(comm)};
  MPI_Allreduce(MPI_IN_PLACE, &best, 1, MPI_DOUBLE_INT, MPI_MAXLOC, comm);
  MPI_Bcast(x, 1, MPI_DOUBLE, best.rank, comm);
}

void other_operation(int *x, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_INT, rank_in(comm) ? MPI_MAX : MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 processes, ranks 0 and 1 name different operations in
}

void uneven_shares_gathered_with_counts(int *mine, int n, MPI_Comm comm) {
  int size = size_of(comm), share = n / size + (rank_in(comm) < n % size);
  int *counts = malloc(size * sizeof(int)), *starts = calloc(size, sizeof(int));
  int *all = malloc(n * sizeof(int));
  MPI_Gather(&share, 1, MPI_INT, counts, 1, MPI_INT, 0, comm);
  if (rank_in(comm) == 0)
    for (int i = 1; i < size; i++)
      starts[i] = starts[i - 1] + counts[i - 1];
  MPI_Gatherv(mine, share, MPI_INT, all, counts, starts, MPI_INT, 0, comm);
}

void other_signature(void *x, MPI_Comm comm) {
  MPI_Bcast(x, 1, rank_in(comm) ? MPI_FLOAT : MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 processes, in 'MPI_Bcast', rank 0 passes 1 x MPI_INT but
}

void same_signature_by_another_type(int *x, MPI_Comm comm) {
  MPI_Datatype strided;
  MPI_Type_vector(4, 1, 2, MPI_INT, &strided);
  MPI_Type_commit(&strided);
  if (rank_in(comm) == 0)
    MPI_Bcast(x, 1, strided, 0, comm);
  else
    MPI_Bcast(x, 4, MPI_INT, 0, comm);
  MPI_Type_free(&strided);
}

void blocking_against_nonblocking(MPI_Comm comm) {
  MPI_Request req = MPI_REQUEST_NULL;
  if (rank_in(comm) == 0)
    MPI_Ibarrier(comm, &req);
    // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, rank 0 calls 'MPI_Ibarrier' while rank 1
    // CHECK: :[[@LINE+2]]:5: note: with 2 processes: rank 1 calls 'MPI_Barrier' here
  else
    MPI_Barrier(comm);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void constructor_on_members_only(MPI_Comm comm, MPI_Comm *workers) {
  if (rank_in(comm) > 0)
    MPI_Comm_split(comm, 0, 0, workers);
    // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, rank 1 calls 'MPI_Comm_split', but rank 0
    // CHECK: :[[@LINE+1]]:1: note: with 2 processes: rank 0 leaves here
}

void halves_work_apart(int *x, MPI_Comm comm) {
  MPI_Comm half;
  int odd = rank_in(comm) % 2;
  MPI_Comm_split(comm, odd, 0, &half);
  if (odd)
    MPI_Barrier(half);
  else
    MPI_Bcast(x, 1, MPI_INT, 0, half);
  MPI_Comm_free(&half);
}

void leaders_given_by_caller(int *x, MPI_Comm node, MPI_Comm leaders) {
  if (rank_in(node) == 0)
    MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_INT, MPI_SUM, leaders);
  MPI_Bcast(x, 1, MPI_INT, 0, node);
}

void header_written_collectively(const char *path, int *n, MPI_Comm comm) {
  MPI_File file;
  MPI_File_open(comm, path, MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
  if (rank_in(comm) == 0)
    MPI_File_write_at_all(file, 0, n, 1, MPI_INT, MPI_STATUS_IGNORE);
    // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, rank 0 calls 'MPI_File_write_at_all' while
    // CHECK: :[[@LINE+1]]:3: note: with 2 processes: rank 1 calls 'MPI_File_close' here
  MPI_File_close(&file);
}

void root_opens_alone(const char *path, int *n, MPI_Comm comm) {
  MPI_File file;
  if (rank_in(comm) == 0) {
    MPI_File_open(MPI_COMM_SELF, path, MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
    MPI_File_write_at_all(file, 0, n, 1, MPI_INT, MPI_STATUS_IGNORE);
    MPI_File_close(&file);
  }
}

void rows_of_a_grid(int *x, MPI_Comm comm) {
  int dims[2] = {0, 0}, periods[2] = {0, 0}, keep[2] = {0, 1}, at[2];
  MPI_Comm grid, row;
  MPI_Dims_create(size_of(comm), 2, dims);
  MPI_Cart_create(comm, 2, dims, periods, 0, &grid);
  MPI_Cart_coords(grid, rank_in(grid), 2, at);
  MPI_Cart_sub(grid, keep, &row);
  if (at[0] == 0)
    MPI_Bcast(x, 1, MPI_INT, 0, row);
  MPI_Comm_free(&row);
  MPI_Comm_free(&grid);
}

void root_is_the_owner_of_each_row(double *row, int n, MPI_Comm comm) {
  int rank = rank_in(comm), size = size_of(comm);
  for (int k = 0; k < n; k++)
    if (k % size == rank)
      MPI_Bcast(row, n - k, MPI_DOUBLE, rank, comm);
    else
      MPI_Bcast(row, n - k, MPI_DOUBLE, k % size, comm);
}

void node_leaders_reduce(int *x, MPI_Comm comm) {
  MPI_Comm node, leaders;
  MPI_Comm_split_type(comm, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  int leads = rank_in(node) == 0;
  MPI_Comm_split(comm, leads ? 0 : MPI_UNDEFINED, rank_in(comm), &leaders);
  if (leads) {
    MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_INT, MPI_SUM, leaders);
    MPI_Comm_free(&leaders);
  }
  MPI_Bcast(x, 1, MPI_INT, 0, node);
  MPI_Comm_free(&node);
}

void commands_drive_the_workers(int *x, int n, MPI_Comm comm) {
  int command = 1;
  if (rank_in(comm) == 0) {
    for (int i = 0; i < n; i++) {
      MPI_Bcast(&command, 1, MPI_INT, 0, comm);
      MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_INT, MPI_SUM, comm);
    }
    command = 0;
    MPI_Bcast(&command, 1, MPI_INT, 0, comm);
    return;
  }
  while (MPI_Bcast(&command, 1, MPI_INT, 0, comm), command)
    MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_INT, MPI_SUM, comm);
}

void exchange_halo(MPI_Comm comm);

void own_rank_as_root(int *x) {
  MPI_Comm comm = MPI_COMM_WORLD;
  exchange_halo(comm);
  MPI_Bcast(x, 1, MPI_INT, rank_in(comm), comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 processes, ranks 0 and 1 name different roots
}

void own_rank_as_root_where_replay_stops(int *x) {
  MPI_Comm comm = MPI_COMM_WORLD;
  if (rank_in(comm) % 2)
    exchange_halo(comm);
  MPI_Bcast(x, 1, MPI_INT, rank_in(comm), comm);
  // CHECK: :[[@LINE-1]]:3: warning: every rank names itself as the root of 'MPI_Bcast'
}

void own_rank_as_root_on_the_root(int *x, int root, MPI_Comm comm) {
  int rank = rank_in(comm);
  exchange_halo(comm);
  if (rank == root)
    MPI_Bcast(x, 1, MPI_INT, rank, comm);
  else
    MPI_Bcast(x, 1, MPI_INT, root, comm);
}

void lone_rank_test_after_unseen_call(MPI_Comm comm) {
  exchange_halo(comm);
  if (rank_in(comm) == 0)
    MPI_Barrier(comm);
    // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, rank 0 calls 'MPI_Barrier', but rank 1
}

void lone_rank_test_before_unseen_call(MPI_Comm comm) {
  if (rank_in(comm) == 0)
    MPI_Barrier(comm);
    // CHECK: :[[@LINE-1]]:5: warning: only some ranks call 'MPI_Barrier': with 2 processes, rank 1
  exchange_halo(comm);
}

void others_may_join_in_unseen_call(MPI_Comm comm) {
  int rank = rank_in(comm);
  exchange_halo(comm);
  if (rank == 0)
    MPI_Barrier(comm);
  if (rank != 0)
    exchange_halo(comm);
}

//--- size-known-to-root-only.c
#include "common.h"

int main(int argc, char **argv) {
  int steps = 0;
  MPI_Init(&argc, &argv);
  if (rank_in(MPI_COMM_WORLD) == 0)
    steps = atoi(argv[1]);
  for (int step = 0; step < steps; step++)
    MPI_Barrier(MPI_COMM_WORLD);
    // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, rank 0 calls 'MPI_Barrier', but rank 1
    // CHECK: :[[@LINE+1]]:10: note: with 2 processes: rank 1 has gone on to MPI_Finalize
  return MPI_Finalize();
}

//--- fault-late-in-time-loop.c
#include "common.h"

int main(int argc, char **argv) {
  double energy = 0, total;
  MPI_Init(&argc, &argv);
  int rank = rank_in(MPI_COMM_WORLD);
  for (int step = 1; step <= 100000; step++) {
    for (long i = 0; i < 10000000; i++)
      energy += i;
    MPI_Barrier(MPI_COMM_WORLD);
    if (step % 1000 == 0 && rank == 0)
      MPI_Reduce(&energy, &total, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
      // CHECK: :[[@LINE-1]]:7: warning: with 2 processes, rank 0 calls 'MPI_Reduce' while rank 1 calls 'MPI_Barrier'
      // CHECK: :[[@LINE-3]]:29: note: the two ranks part ways here
  }
  return MPI_Finalize();
}

//--- cyclic-trip-count.c
#include "common.h"

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  for (int i = rank_in(MPI_COMM_WORLD); i < 10; i += size_of(MPI_COMM_WORLD))
    MPI_Barrier(MPI_COMM_WORLD);
    // CHECK: :[[@LINE-1]]:5: warning: with 3 processes, rank 0 calls 'MPI_Barrier', but rank 1
    // CHECK: :[[@LINE+1]]:10: note: with 3 processes: rank 1 has gone on to MPI_Finalize
  return MPI_Finalize();
}

//--- other-datatype.c
#include "common.h"

int main(int argc, char **argv) {
  int whole = 1;
  float real;
  MPI_Init(&argc, &argv);
  if (rank_in(MPI_COMM_WORLD) == 0)
    MPI_Bcast(&whole, 1, MPI_INT, 0, MPI_COMM_WORLD);
    // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, in 'MPI_Bcast', rank 0 passes 1 x MPI_INT
    // CHECK: :[[@LINE+2]]:5: note: with 2 processes: rank 1 calls 'MPI_Bcast' here
  else
    MPI_Bcast(&real, 1, MPI_FLOAT, 0, MPI_COMM_WORLD);
  return MPI_Finalize();
}

//--- settings-broadcast-as-bytes.c
#include "common.h"

struct settings {
  int steps, report;
  char name[32];
};
int main(int argc, char **argv) {
  struct settings settings = {0};
  MPI_Init(&argc, &argv);
  if (rank_in(MPI_COMM_WORLD) == 0 &&
      scanf("%d %d %31s", &settings.steps, &settings.report, settings.name) != 3)
    settings.steps = -1;
  MPI_Bcast(&settings, sizeof settings, MPI_BYTE, 0, MPI_COMM_WORLD);
  for (int step = 0; step < settings.steps; step++)
    if (settings.report && strcmp(settings.name, "quiet") != 0)
      MPI_Barrier(MPI_COMM_WORLD);
  return MPI_Finalize();
}

//--- settings-broadcast-packed.c
#include "common.h"

int main(int argc, char **argv) {
  char packed[64];
  int steps = 0, position = 0;
  MPI_Init(&argc, &argv);
  int rank = rank_in(MPI_COMM_WORLD);
  if (rank == 0) {
    steps = atoi(argv[1]);
    MPI_Pack(&steps, 1, MPI_INT, packed, 64, &position, MPI_COMM_WORLD);
  }
  MPI_Bcast(packed, 64, MPI_PACKED, 0, MPI_COMM_WORLD);
  if (rank != 0)
    MPI_Unpack(packed, 64, &position, &steps, 1, MPI_INT, MPI_COMM_WORLD);
  for (int step = 0; step < steps; step++)
    MPI_Barrier(MPI_COMM_WORLD);
  return MPI_Finalize();
}

//--- tolerance-sent-to-each-rank.c
#include "common.h"

int main(int argc, char **argv) {
  double tolerance = 0, error = 1;
  MPI_Init(&argc, &argv);
  if (rank_in(MPI_COMM_WORLD) == 0) {
    tolerance = atof(argv[1]);
    for (int to = 1; to < size_of(MPI_COMM_WORLD); to++)
      MPI_Send(&tolerance, 1, MPI_DOUBLE, to, 0, MPI_COMM_WORLD);
  } else {
    MPI_Recv(&tolerance, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  while (error > tolerance) {
    double mine = error * drand48(), start = MPI_Wtime();
    MPI_Reduce(&mine, &error, 1, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
    if (rank_in(MPI_COMM_WORLD) == 0 && MPI_Wtime() - start > 60)
      error = 0;
    MPI_Bcast(&error, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  }
  return MPI_Finalize();
}

//--- neighbours-without-first-rank.c
#include "common.h"

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int size = size_of(MPI_COMM_WORLD), periodic = 1, out = 0, in[2];
  MPI_Comm ring;
  MPI_Cart_create(MPI_COMM_WORLD, 1, &size, &periodic, 0, &ring);
  if (rank_in(ring) != 0)
    MPI_Neighbor_allgather(&out, 1, MPI_INT, in, 1, MPI_INT, ring);
    // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, rank 1 calls 'MPI_Neighbor_allgather', but
    // CHECK: :[[@LINE+2]]:10: note: with 2 processes: rank 0 has gone on to MPI_Finalize
  MPI_Comm_free(&ring);
  return MPI_Finalize();
}
