// RUN: %check_mpilint %s mpilint-request-lifecycle --pedantic
#include <mpi.h>
#include <stdlib.h>

void never_completed(double *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  MPI_Isend(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the request 'req' of 'MPI_Isend' is not completed
  // CHECK: :[[@LINE+1]]:1: note: its handle goes out of scope here
}

int lost_on_early_return(double *x, int peer, int skip, MPI_Comm comm) {
  MPI_Request req;
  MPI_Irecv(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the request 'req' of 'MPI_Irecv' is not completed
  // CHECK: :[[@LINE+2]]:5: note: its handle goes out of scope here
  if (skip)
    return 0;
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  return 1;
}

int returns_when_the_call_fails(double *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  int err = MPI_Irecv(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  if (err != MPI_SUCCESS)
    return err;
  return MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void overwritten(double *in, double *out, int peer, MPI_Comm comm) {
  MPI_Request req;
  MPI_Irecv(in, 8, MPI_DOUBLE, peer, 0, comm, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the request 'req' of 'MPI_Irecv' is not completed
  // CHECK: :[[@LINE+1]]:3: note: its handle is overwritten here
  MPI_Isend(out, 8, MPI_DOUBLE, peer, 0, comm, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void overwritten_in_loop(double *x, const int *peers, int n, MPI_Comm comm) {
  MPI_Request req = MPI_REQUEST_NULL;
  for (int i = 0; i < n; i++)
    MPI_Isend(x, 8, MPI_DOUBLE, peers[i], 0, comm, &req);
    // CHECK: :[[@LINE-1]]:5: warning: the request 'req' of 'MPI_Isend' is not completed
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void copied_before_reuse(double *x, const int *peers, int n, MPI_Comm comm) {
  MPI_Request req, *all = malloc(n * sizeof *all);
  for (int i = 0; i < n; i++) {
    MPI_Isend(x, 8, MPI_DOUBLE, peers[i], 0, comm, &req);
    all[i] = req;
  }
  MPI_Waitall(n, all, MPI_STATUSES_IGNORE);
  free(all);
}

void waits_for_previous_step(double *x, int peer, int steps, MPI_Comm comm) {
  MPI_Request req;
  for (int step = 0; step < steps; step++) {
    if (step > 0)
      MPI_Wait(&req, MPI_STATUS_IGNORE);
    MPI_Isend(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  }
  if (steps > 0)
    MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void double_buffered(double *x, int peer, int steps, MPI_Comm comm) {
  MPI_Request req[2] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
  for (int step = 0; step < steps; step++) {
    MPI_Wait(&req[step % 2], MPI_STATUS_IGNORE);
    x[step % 2] = step;
    MPI_Isend(&x[step % 2], 1, MPI_DOUBLE, peer, 0, comm, &req[step % 2]);
  }
  MPI_Waitall(2, req, MPI_STATUSES_IGNORE);
}

void never_started(double *x, int n, int peer, MPI_Comm comm) {
  MPI_Request req;
  if (n > 0)
    MPI_Irecv(x, n, MPI_DOUBLE, peer, 0, comm, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:12: warning: 'MPI_Wait' is given 'req', which no call has set
  // CHECK: :[[@LINE-5]]:15: note: set it to MPI_REQUEST_NULL where nothing is posted
}

void same_guard_on_both(double *x, int n, int peer, MPI_Comm comm) {
  MPI_Request req;
  if (n > 0)
    MPI_Irecv(x, n, MPI_DOUBLE, peer, 0, comm, &req);
  if (n > 0)
    MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void guard_in_array(double **x, const int *counts, int n, MPI_Comm comm) {
  MPI_Request *req = malloc(n * sizeof *req);
  for (int i = 0; i < n; i++)
    if (counts[i])
      MPI_Irecv(x[i], counts[i], MPI_DOUBLE, i, 0, comm, &req[i]);
  for (int i = 0; i < n; i++)
    if (counts[i])
      MPI_Wait(&req[i], MPI_STATUS_IGNORE);
  free(req);
}

void waitall_past_posted(double *lo, double *hi, int up, int down, MPI_Comm comm) {
  MPI_Request req[2];
  int n = 0;
  if (up >= 0)
    MPI_Irecv(hi, 8, MPI_DOUBLE, up, 0, comm, &req[n++]);
  if (down >= 0)
    MPI_Irecv(lo, 8, MPI_DOUBLE, down, 0, comm, &req[n++]);
  MPI_Waitall(2, req, MPI_STATUSES_IGNORE);
  // CHECK: :[[@LINE-1]]:18: warning: 'MPI_Waitall' is given entry 1 of 'req', which no call has set
  // CHECK: :[[@LINE-8]]:15: note: set it to MPI_REQUEST_NULL where nothing is posted
}

void waitall_counts_posted(double *lo, double *hi, int up, int down, MPI_Comm comm) {
  MPI_Request req[2];
  int n = 0;
  if (up >= 0)
    MPI_Irecv(hi, 8, MPI_DOUBLE, up, 0, comm, &req[n++]);
  if (down >= 0)
    MPI_Irecv(lo, 8, MPI_DOUBLE, down, 0, comm, &req[n++]);
  MPI_Waitall(n, req, MPI_STATUSES_IGNORE);
}

void waitall_in_two_halves(double *in, double *out, const int *peers, int n, MPI_Comm comm) {
  MPI_Request *req = malloc(2 * n * sizeof *req);
  for (int i = 0; i < n; i++) {
    MPI_Irecv(&in[i], 1, MPI_DOUBLE, peers[i], 0, comm, &req[i]);
    MPI_Isend(&out[i], 1, MPI_DOUBLE, peers[i], 0, comm, &req[n + i]);
  }
  MPI_Waitall(n, req, MPI_STATUSES_IGNORE);
  MPI_Waitall(n, req + n, MPI_STATUSES_IGNORE);
  free(req);
}

void own_slot_left_unset(double *in, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  MPI_Request *req = malloc(size * sizeof *req);
  for (int p = 0; p < size; p++)
    if (p != rank)
      MPI_Isend(&in[p], 1, MPI_DOUBLE, p, 0, comm, &req[p]);
  MPI_Waitall(size, req, MPI_STATUSES_IGNORE);
  // CHECK: :[[@LINE-1]]:21: warning: 'MPI_Waitall' is given entry 0 of 'req', which no call has set
  // CHECK: :[[@LINE-6]]:16: note: set it to MPI_REQUEST_NULL where nothing is posted
  free(req);
}

void tested_once(double *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  int done;
  MPI_Irecv(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the request 'req' of 'MPI_Irecv' is not completed
  // CHECK: :[[@LINE+2]]:1: note: its handle goes out of scope here
  MPI_Test(&req, &done, MPI_STATUS_IGNORE);
}

void tested_until_done(double *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  int done = 0;
  MPI_Irecv(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  while (!done)
    MPI_Test(&req, &done, MPI_STATUS_IGNORE);
}

void tested_until_null(double *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  int done;
  MPI_Irecv(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  while (req != MPI_REQUEST_NULL)
    MPI_Test(&req, &done, MPI_STATUS_IGNORE);
}

void waitany_until_undefined(double *x, int a, int b, MPI_Comm comm) {
  MPI_Request req[2];
  int which;
  MPI_Irecv(x, 1, MPI_DOUBLE, a, 0, comm, &req[0]);
  MPI_Irecv(x + 1, 1, MPI_DOUBLE, b, 0, comm, &req[1]);
  do
    MPI_Waitany(2, req, &which, MPI_STATUS_IGNORE);
  while (which != MPI_UNDEFINED);
}

void waitany_then_cancel_other(double *x, int a, int b, MPI_Comm comm) {
  MPI_Request req[2];
  int which;
  MPI_Irecv(x, 1, MPI_DOUBLE, a, 0, comm, &req[0]);
  MPI_Irecv(x + 1, 1, MPI_DOUBLE, b, 0, comm, &req[1]);
  MPI_Waitany(2, req, &which, MPI_STATUS_IGNORE);
  MPI_Cancel(&req[1 - which]);
  MPI_Wait(&req[1 - which], MPI_STATUS_IGNORE);
}

void waitsome_until_all(double *x, const int *peers, MPI_Comm comm) {
  MPI_Request req[4];
  int ready, which[4];
  for (int i = 0; i < 4; i++)
    MPI_Irecv(&x[i], 1, MPI_DOUBLE, peers[i], 0, comm, &req[i]);
  for (int left = 4; left > 0; left -= ready) {
    MPI_Waitsome(4, req, &ready, which, MPI_STATUSES_IGNORE);
    for (int i = 0; i < ready; i++)
      x[which[i]] *= 2;
  }
}

void cancelled_only(double *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  MPI_Irecv(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the request 'req' of 'MPI_Irecv' is not completed
  // CHECK: :[[@LINE+2]]:1: note: its handle goes out of scope here
  MPI_Cancel(&req);
}

void send_released(const double *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  MPI_Isend(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  MPI_Request_free(&req);
}

void collective_freed(double *x, MPI_Comm comm) {
  MPI_Request req;
  MPI_Ibcast(x, 8, MPI_DOUBLE, 0, comm, &req);
  MPI_Request_free(&req);
  // CHECK: :[[@LINE-1]]:20: warning: 'MPI_Request_free' is given 'req', but a nonblocking
  // CHECK: :[[@LINE-3]]:3: note: it is started here
}

void freed_after_wait(double *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  MPI_Isend(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Request_free(&req);
  // CHECK: :[[@LINE-1]]:20: warning: 'MPI_Request_free' is given 'req', which is MPI_REQUEST_NULL
}

void started_twice(double *x, int peer, int steps, MPI_Comm comm) {
  MPI_Request req;
  MPI_Send_init(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  for (int step = 0; step < steps; step++)
    MPI_Start(&req);
    // CHECK: :[[@LINE-1]]:15: warning: 'MPI_Start' is given 'req', which is still active
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Request_free(&req);
}

void start_of_plain_request(double *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  MPI_Isend(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  MPI_Start(&req);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Start' is given 'req', which is not a persistent request
  // CHECK: :[[@LINE-3]]:3: note: it is started here
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void persistent_never_freed(double *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  MPI_Recv_init(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the request 'req' of 'MPI_Recv_init' is never freed
  // CHECK: :[[@LINE+3]]:1: note: its handle goes out of scope here
  MPI_Start(&req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void persistent_time_loop(double *in, double *out, int peer, int steps, MPI_Comm comm) {
  MPI_Request req[2];
  MPI_Recv_init(in, 8, MPI_DOUBLE, peer, 0, comm, &req[0]);
  MPI_Send_init(out, 8, MPI_DOUBLE, peer, 0, comm, &req[1]);
  for (int step = 0; step < steps; step++) {
    MPI_Startall(2, req);
    MPI_Waitall(2, req, MPI_STATUSES_IGNORE);
    out[0] = in[0];
  }
  for (int i = 0; i < 2; i++)
    MPI_Request_free(&req[i]);
}

MPI_Request returned(double *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  MPI_Irecv(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the request 'req' of 'MPI_Irecv' is not completed
  // CHECK: :[[@LINE+5]]:1: note: its handle goes out of scope here
  return req;
}
void returned_and_dropped(double *x, int peer, MPI_Comm comm) {
  returned(x, peer, comm);
}

struct exchange {
  MPI_Request *requests;
  int count;
};
struct exchange *stored(double *x, const int *peers, int n, MPI_Comm comm) {
  struct exchange *e = malloc(sizeof *e);
  e->requests = malloc(n * sizeof *e->requests);
  e->count = n;
  for (int i = 0; i < n; i++)
    MPI_Irecv(&x[i], 1, MPI_DOUBLE, peers[i], 0, comm, &e->requests[i]);
  return e;
}
void finish(struct exchange *e) { MPI_Waitall(e->count, e->requests, MPI_STATUSES_IGNORE); }

void finish_elsewhere(MPI_Request *req);
void handed_to_unseen_code(double *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  MPI_Irecv(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
  finish_elsewhere(&req);
}

void nonblocking_consensus(int *inbox, MPI_Comm comm) {
  MPI_Request barrier;
  int entered = 0, done = 0, arrived;
  MPI_Status status;
  while (!done) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, comm, &arrived, &status);
    if (arrived)
      MPI_Recv(inbox, 1, MPI_INT, status.MPI_SOURCE, 0, comm, MPI_STATUS_IGNORE);
    if (entered) {
      MPI_Test(&barrier, &done, MPI_STATUS_IGNORE);
    } else {
      MPI_Ibarrier(comm, &barrier);
      entered = 1;
    }
  }
}

void first_step_flag(double *x, int peer, int steps, MPI_Comm comm) {
  MPI_Request req;
  int pending = 0;
  for (int step = 0; step < steps; step++) {
    if (pending)
      MPI_Test(&req, &(int){0}, MPI_STATUS_IGNORE);
    if (pending && x[8] > 0) {
      MPI_Wait(&req, MPI_STATUS_IGNORE);
      pending = 0;
    }
    if (!pending && x[9 + step] > 0) {
      MPI_Isend(x, 8, MPI_DOUBLE, peer, 0, comm, &req);
      pending = 1;
    }
  }
  if (pending)
    MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void waited_in_batches(double *x, int n, int peer, MPI_Comm comm) {
  MPI_Request req[32];
  int posted = 0;
  for (int i = 0; i < n; i++) {
    MPI_Isend(&x[i], 1, MPI_DOUBLE, peer, 0, comm, &req[posted++]);
    if (posted == 32 || i == n - 1) {
      MPI_Waitall(posted, req, MPI_STATUSES_IGNORE);
      posted = 0;
    }
  }
}

void next_block_prefetched(double *x, int blocks, int peer, MPI_Comm comm) {
  MPI_Request req;
  if (blocks <= 0)
    return;
  MPI_Irecv(x, 1, MPI_DOUBLE, peer, 0, comm, &req);
  for (int block = 0; block < blocks; block++) {
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    if (block + 1 < blocks)
      MPI_Irecv(x + block + 1, 1, MPI_DOUBLE, peer, 0, comm, &req);
    x[block] *= 2;
  }
}

void wait_skipped_on_one_side(double *x, int peer, int urgent, MPI_Comm comm) {
  MPI_Request req;
  MPI_Isend(x, 1, MPI_DOUBLE, peer, 0, comm, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the request 'req' of 'MPI_Isend' is not completed
  if (urgent)
    MPI_Wait(&req, MPI_STATUS_IGNORE);
  else
    x[1] = 0;
}

void wait_on_both_sides(double *x, int peer, int urgent, MPI_Comm comm) {
  MPI_Request req;
  MPI_Isend(x, 1, MPI_DOUBLE, peer, 0, comm, &req);
  if (urgent) {
    MPI_Wait(&req, MPI_STATUS_IGNORE);
  } else {
    x[1] = 0;
    MPI_Wait(&req, MPI_STATUS_IGNORE);
  }
}

void loop_without_its_wait(double *x, const int *peers, int n, MPI_Comm comm) {
  MPI_Request *req = malloc(n * sizeof *req);
  for (int i = 0; i < n; i++)
    MPI_Isend(x, 1, MPI_DOUBLE, peers[i], 0, comm, &req[i]);
    // CHECK: :[[@LINE-1]]:5: warning: the request 'req[i]' of 'MPI_Isend' is not completed
  for (int i = 0; i < n; i++)
    x[i + 1] = 0;
  free(req);
}

void loop_with_its_wait(double *x, const int *peers, int n, MPI_Comm comm) {
  MPI_Request *req = malloc(n * sizeof *req);
  for (int i = 0; i < n; i++)
    MPI_Isend(x, 1, MPI_DOUBLE, peers[i], 0, comm, &req[i]);
  for (int i = 0; i < n; i++) {
    MPI_Wait(&req[i], MPI_STATUS_IGNORE);
    x[i + 1] = 0;
  }
  free(req);
}

void collective_cancelled(MPI_Comm comm) {
  MPI_Request req;
  MPI_Ibarrier(comm, &req);
  MPI_Cancel(&req);
  // CHECK: :[[@LINE-1]]:14: warning: 'MPI_Cancel' is given 'req', but a nonblocking collective
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void receive_cancelled_after_collective(double *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  MPI_Ibarrier(comm, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Irecv(x, 1, MPI_DOUBLE, peer, 0, comm, &req);
  MPI_Cancel(&req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void state_machine_posts_then_tests(double *x, int messages, int peer, MPI_Comm comm) {
  enum { IDLE, POSTED } state = IDLE;
  MPI_Request req;
  while (messages > 0) {
    if (state == IDLE) {
      MPI_Irecv(x, 1, MPI_DOUBLE, peer, 0, comm, &req);
      state = POSTED;
    } else {
      int done;
      MPI_Test(&req, &done, MPI_STATUS_IGNORE);
      if (done) {
        state = IDLE;
        messages--;
      }
    }
  }
}

void one_branch_skips_the_wait(double *x, int has_weights, int peer, MPI_Comm comm) {
  MPI_Request requests[3];
  int n = 0, refused;
  MPI_Isend(x, 1, MPI_DOUBLE, peer, 0, comm, &requests[n++]);
  // CHECK: :[[@LINE-1]]:3: warning: the request 'requests[n++]' of 'MPI_Isend' is not completed
  if (has_weights)
    MPI_Isend(x + 1, 1, MPI_DOUBLE, peer, 0, comm, &requests[n++]);
  MPI_Recv(&refused, 1, MPI_INT, peer, 0, comm, MPI_STATUS_IGNORE);
  if (refused)
    *x = 0;
    // CHECK: :[[@LINE-1]]:5: note: a path from here passes by the 'MPI_Waitall'
  else
    MPI_Waitall(n, requests, MPI_STATUSES_IGNORE);
}

void count_more(int *n);
void waits_if_there_are_any(double *x, int peer, MPI_Comm comm) {
  MPI_Request requests[3];
  int n = 0;
  MPI_Isend(x, 1, MPI_DOUBLE, peer, 0, comm, &requests[n++]);
  count_more(&n);
  if (n > 0)
    MPI_Waitall(n, requests, MPI_STATUSES_IGNORE);
}

static void post(double *x, int peer, MPI_Request *request) {
  MPI_Isend(x, 1, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, request);
  // CHECK: :[[@LINE-1]]:3: warning: the request 'requests[1]' of 'MPI_Isend' is not completed
}
int wants(int what);
void waits_for_the_first_caller_only(double *x, int peer) {
  MPI_Request requests[2];
  post(x, peer, &requests[0]);
  if (wants(0))
    post(x + 1, peer, &requests[1]);
  if (wants(1))
    MPI_Barrier(MPI_COMM_WORLD);
  MPI_Waitall(1, requests, MPI_STATUSES_IGNORE);
}
