// RUN: %unpack
// RUN: for f in *.c; do %check_mpilint $f mpilint-deadlock -- -I%S/Inputs || exit 1; done

//--- common.h
#include "rank-and-size.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

//--- library.c
#include "common.h"

void ring_receives_first(int *in, int *out, MPI_Comm comm) {
  int rank = rank_in(comm), size = size_of(comm);
  if (size < 2)
    return;
  MPI_Recv(in, 1, MPI_INT, (rank + size - 1) % size, 0, comm, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 processes, rank 0 waits in 'MPI_Recv' for rank 1, which
  MPI_Send(out, 1, MPI_INT, (rank + 1) % size, 0, comm);
}

void ring_sends_first(int *in, int *out, int n, MPI_Comm comm) {
  int rank = rank_in(comm), size = size_of(comm);
  if (size < 2)
    return;
  MPI_Send(out, n, MPI_INT, (rank + 1) % size, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 processes, rank 0 waits in 'MPI_Send' for rank 1, which
  MPI_Recv(in, n, MPI_INT, (rank + size - 1) % size, 0, comm, MPI_STATUS_IGNORE);
}

void ring_posts_receive_first(int *in, int *out, int n, MPI_Comm comm) {
  int rank = rank_in(comm), size = size_of(comm);
  MPI_Request req;
  MPI_Irecv(in, n, MPI_INT, (rank + size - 1) % size, 0, comm, &req);
  MPI_Send(out, n, MPI_INT, (rank + 1) % size, 0, comm);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void chain_unwinds_from_its_end(int *in, int *out, MPI_Comm comm) {
  int rank = rank_in(comm), size = size_of(comm);
  if (rank + 1 < size)
    MPI_Send(out, 1, MPI_INT, rank + 1, 0, comm);
  if (rank > 0)
    MPI_Recv(in, 1, MPI_INT, rank - 1, 0, comm, MPI_STATUS_IGNORE);
}

void waits_before_receiving(int *in, int *out, MPI_Comm comm) {
  int partner = rank_in(comm) ^ 1;
  MPI_Request req;
  if (partner >= size_of(comm))
    return;
  MPI_Issend(out, 1, MPI_INT, partner, 0, comm, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 processes, rank 0 waits in 'MPI_Wait', on its 'MPI_Issend', for rank 1,
  // CHECK: :[[@LINE-3]]:3: note: for the 'MPI_Issend' that it started here
  MPI_Recv(in, 1, MPI_INT, partner, 0, comm, MPI_STATUS_IGNORE);
}

void probes_before_sending(int *in, int *out, MPI_Comm comm) {
  int partner = rank_in(comm) ^ 1;
  if (partner >= size_of(comm))
    return;
  MPI_Probe(partner, 0, comm, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 processes, rank 0 waits in 'MPI_Probe' for rank 1, which
  MPI_Sendrecv(out, 1, MPI_INT, partner, 0, in, 1, MPI_INT, partner, 0, comm, MPI_STATUS_IGNORE);
}

void buffered_swap(int *in, int *out, MPI_Comm comm) {
  int partner = rank_in(comm) ^ 1;
  if (partner >= size_of(comm))
    return;
  MPI_Bsend(out, 1, MPI_INT, partner, 0, comm);
  MPI_Recv(in, 1, MPI_INT, partner, 0, comm, MPI_STATUS_IGNORE);
}

void receive_before_barrier(int *x, MPI_Comm comm) {
  int rank = rank_in(comm);
  if (rank == 1)
    MPI_Recv(x, 1, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
    // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, rank 1 waits in 'MPI_Recv' for rank 0,
    // CHECK: :[[@LINE+1]]:3: note: with 2 processes: rank 0 waits here for rank 1
  MPI_Barrier(comm);
  if (rank == 0 && size_of(comm) > 1)
    MPI_Send(x, 1, MPI_INT, 1, 0, comm);
}

void binomial_tree(double *x, MPI_Comm comm) {
  int rank = rank_in(comm), size = size_of(comm);
  for (int bit = 1; bit < size; bit <<= 1) {
    double other;
    if (rank & bit) {
      MPI_Send(x, 1, MPI_DOUBLE, rank - bit, 0, comm);
      break;
    }
    if (rank + bit < size) {
      MPI_Recv(&other, 1, MPI_DOUBLE, rank + bit, 0, comm, MPI_STATUS_IGNORE);
      *x += other;
    }
  }
}

void half_of_a_protocol(int *x, MPI_Comm comm) {
  if (rank_in(comm) > 0)
    MPI_Recv(x, 1, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
}

void workers_side_of_a_request(int *x, MPI_Comm comm) {
  MPI_Send(x, 1, MPI_INT, 0, 1, comm);
  MPI_Recv(x, 1, MPI_INT, 0, 2, comm, MPI_STATUS_IGNORE);
}

void managers_side_of_a_request(int *x, MPI_Comm comm) {
  for (int worker = 1; worker < size_of(comm); worker++) {
    MPI_Recv(x, 1, MPI_INT, worker, 1, comm, MPI_STATUS_IGNORE);
    MPI_Send(x, 1, MPI_INT, worker, 2, comm);
  }
}

void roles_given_by_caller(int *x, int first, MPI_Comm comm) {
  int partner = rank_in(comm) ^ 1;
  if (partner >= size_of(comm))
    return;
  if (first) {
    MPI_Send(x, 1, MPI_INT, partner, 0, comm);
    MPI_Recv(x, 1, MPI_INT, partner, 0, comm, MPI_STATUS_IGNORE);
  } else {
    MPI_Recv(x, 1, MPI_INT, partner, 0, comm, MPI_STATUS_IGNORE);
    MPI_Send(x, 1, MPI_INT, partner, 0, comm);
  }
}

void all_pairs_send_first(int *in, int *out, MPI_Comm comm) {
  int rank = rank_in(comm), size = size_of(comm);
  for (int peer = 0; peer < size; peer++)
    if (peer != rank)
      MPI_Send(&out[peer], 1, MPI_INT, peer, 0, comm);
      // CHECK: :[[@LINE-1]]:7: warning: with 2 processes, rank 0 waits in 'MPI_Send' for rank 1,
  for (int peer = 0; peer < size; peer++)
    if (peer != rank)
      MPI_Recv(&in[peer], 1, MPI_INT, peer, 0, comm, MPI_STATUS_IGNORE);
}

void odd_even_sort(int *mine, int *theirs, int n, MPI_Comm comm) {
  int rank = rank_in(comm), size = size_of(comm);
  for (int phase = 0; phase < size; phase++) {
    int partner = (phase + rank) % 2 ? rank - 1 : rank + 1;
    if (partner < 0 || partner >= size)
      continue;
    if (rank % 2 == 0)
      MPI_Send(mine, n, MPI_INT, partner, 0, comm);
    MPI_Recv(theirs, n, MPI_INT, partner, 0, comm, MPI_STATUS_IGNORE);
    if (rank % 2 != 0)
      MPI_Send(mine, n, MPI_INT, partner, 0, comm);
  }
}

//--- other-tag.c
#include "common.h"

int main(int argc, char **argv) {
  int x = 0;
  MPI_Init(&argc, &argv);
  int rank = rank_in(MPI_COMM_WORLD), size = size_of(MPI_COMM_WORLD);
  if (rank > 0)
    MPI_Send(&x, 1, MPI_INT, 0, 2, MPI_COMM_WORLD);
  else
    for (int from = 1; from < size; from++)
      MPI_Recv(&x, 1, MPI_INT, from, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      // CHECK: :[[@LINE-1]]:7: warning: with 2 processes, rank 0 waits in 'MPI_Recv' for a message
      // CHECK: :[[@LINE+1]]:10: note: with 2 processes: rank 1 has gone on to MPI_Finalize
  return MPI_Finalize();
}

//--- one-receive-too-many.c
#include "common.h"

int main(int argc, char **argv) {
  int x = 0;
  MPI_Init(&argc, &argv);
  if (rank_in(MPI_COMM_WORLD) > 0)
    MPI_Send(&x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
  else
    for (int i = 0; i < size_of(MPI_COMM_WORLD); i++)
      MPI_Recv(&x, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      // CHECK: :[[@LINE-1]]:7: warning: with 1 process, rank 0 waits in 'MPI_Recv' for a message
  return MPI_Finalize();
}

//--- workers-never-dismissed.c
#include "common.h"

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int tasks = atoi(argv[1]), size = size_of(MPI_COMM_WORLD), task;
  if (size < 2)
    MPI_Abort(MPI_COMM_WORLD, 1);
  if (rank_in(MPI_COMM_WORLD) == 0) {
    for (task = 0; task < tasks; task++)
      MPI_Send(&task, 1, MPI_INT, 1 + task % (size - 1), 0, MPI_COMM_WORLD);
  } else {
    do
      MPI_Recv(&task, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      // CHECK: :[[@LINE-1]]:7: warning: with 2 processes, rank 1 waits in 'MPI_Recv' for a message
      // CHECK: :[[@LINE+3]]:10: note: with 2 processes: rank 0 has gone on to MPI_Finalize
    while (task >= 0);
  }
  return MPI_Finalize();
}

//--- heat-on-a-torus.c
#include "common.h"

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int n = atoi(argv[1]), steps = atoi(argv[2]), dims[2] = {0, 0}, periods[2] = {1, 1};
  double *edge = calloc(n, sizeof *edge), *ghost = calloc(n, sizeof *ghost);
  MPI_Comm torus;
  MPI_Dims_create(size_of(MPI_COMM_WORLD), 2, dims);
  MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periods, 1, &torus);
  for (int step = 0; step < steps; step++) {
    for (int side = 0; side < 4; side++) {
      int from, to;
      MPI_Cart_shift(torus, side / 2, side % 2 ? 1 : -1, &from, &to);
      MPI_Sendrecv(edge, n, MPI_DOUBLE, to, side, ghost, n, MPI_DOUBLE, from, side, torus,
                   MPI_STATUS_IGNORE);
    }
    for (int i = 0; i < n; i++)
      edge[i] = (edge[i] + ghost[i]) / 2;
  }
  MPI_Comm_free(&torus);
  return MPI_Finalize();
}

//--- halo-in-time-loop.c
#include "common.h"

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank = rank_in(MPI_COMM_WORLD), size = size_of(MPI_COMM_WORLD), n = atoi(argv[1]);
  int up = rank ? rank - 1 : MPI_PROC_NULL, down = rank + 1 < size ? rank + 1 : MPI_PROC_NULL;
  double *u = calloc(4 * (size_t)n, sizeof *u);
  for (int step = 0; step < atoi(argv[2]); step++) {
    for (int i = 0; i < n; i++)
      u[n + i] = u[2 * n + i] = (u[i] + u[3 * n + i]) / 2;
    MPI_Send(u + n, n, MPI_DOUBLE, up, 0, MPI_COMM_WORLD);
    MPI_Send(u + 2 * n, n, MPI_DOUBLE, down, 0, MPI_COMM_WORLD);
    // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, rank 0 waits in 'MPI_Send' for rank 1,
    // CHECK: :[[@LINE-3]]:5: note: with 2 processes: rank 1 waits here for rank 0
    MPI_Recv(u, n, MPI_DOUBLE, up, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Recv(u + 3 * n, n, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  return MPI_Finalize();
}

//--- counts-exchanged-first.c
#include "common.h"

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank = rank_in(MPI_COMM_WORLD), size = size_of(MPI_COMM_WORLD), posted = 0;
  int *out = calloc(size, sizeof(int)), *in = calloc(size, sizeof(int)), items[8] = {0}, inbox[8];
  MPI_Request *requests = malloc(size * sizeof *requests);
  srand(rank);
  for (int peer = 0; peer < size; peer++)
    out[peer] = rand() % 8;
  MPI_Alltoall(out, 1, MPI_INT, in, 1, MPI_INT, MPI_COMM_WORLD);
  for (int peer = 0; peer < size; peer++)
    if (out[peer] > 0)
      MPI_Isend(items, out[peer], MPI_INT, peer, 0, MPI_COMM_WORLD, &requests[posted++]);
  for (int peer = 0; peer < size; peer++)
    if (in[peer] > 0)
      MPI_Recv(inbox, in[peer], MPI_INT, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Waitall(posted, requests, MPI_STATUSES_IGNORE);
  return MPI_Finalize();
}

//--- pipeline-until-end-of-input.c
#include "common.h"

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank = rank_in(MPI_COMM_WORLD), size = size_of(MPI_COMM_WORLD), item;
  do {
    if (rank > 0)
      MPI_Recv(&item, 1, MPI_INT, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    else if (scanf("%d", &item) != 1)
      item = -1;
    if (rank < size - 1)
      MPI_Send(&item, 1, MPI_INT, rank + 1, 0, MPI_COMM_WORLD);
  } while (item >= 0);
  return MPI_Finalize();
}

//--- rows-dealt-in-turn.c
#include "common.h"

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank = rank_in(MPI_COMM_WORLD), size = size_of(MPI_COMM_WORLD), rows = atoi(argv[1]), x = 0;
  if (rank == 0) {
    for (int row = 0; row < rows; row++)
      if (row % size != 0)
        MPI_Recv(&x, 1, MPI_INT, row % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  } else {
    for (int row = rank; row < rows; row += size)
      MPI_Send(&x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
  }
  return MPI_Finalize();
}

//--- polling-server.c
#include "common.h"

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int left = size_of(MPI_COMM_WORLD) - 1, x = 0, arrived;
  MPI_Status status;
  if (rank_in(MPI_COMM_WORLD) > 0) {
    while (rand() % 4)
      MPI_Send(&x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    MPI_Send(&x, 1, MPI_INT, 0, 1, MPI_COMM_WORLD);
    left = 0;
  }
  while (left > 0) {
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
    if (!arrived)
      continue;
    MPI_Recv(&x, 1, MPI_INT, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD, &status);
    left -= status.MPI_TAG;
  }
  return MPI_Finalize();
}
