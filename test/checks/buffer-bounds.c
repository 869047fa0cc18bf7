// RUN: %check_mpilint %s mpilint-buffer-bounds
#include "Inputs/rank-and-size.h"
#include <stdlib.h>
#include <string.h>

void count_past_array(MPI_Comm comm) {
  double row[8] = {0};
  MPI_Send(row, 9, MPI_DOUBLE, 0, 0, comm);
  // CHECK: :[[@LINE-1]]:12: warning: 'MPI_Send' reads 9 elements from 'row', which holds 8
  // CHECK: :[[@LINE-3]]:10: note: 'row' is declared here
  MPI_Send(row, 8, MPI_DOUBLE, 0, 0, comm);
}

void count_past_offset(int n, MPI_Comm comm) {
  double *row = calloc(n + 2, sizeof *row);
  MPI_Send(&row[3], n, MPI_DOUBLE, 0, 0, comm);
  // CHECK: :[[@LINE-1]]:12: warning: 'MPI_Send' reads 'n' elements from '&row[3]', which is 1 element too short
  // CHECK: :[[@LINE-3]]:17: note: the buffer is allocated here
  MPI_Send(row + 1, n + 1, MPI_DOUBLE, 0, 0, comm);
}

void count_in_bytes(MPI_Comm comm) {
  int ids[6];
  MPI_Bcast(ids, sizeof ids, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' reads 24 elements from 'ids', which holds 6
  // CHECK: :[[@LINE-2]]:18: note: the count is in elements, not in bytes
  MPI_Bcast(ids, sizeof ids, MPI_BYTE, 0, comm);
  MPI_Bcast(ids, sizeof ids / sizeof *ids, MPI_INT, 0, comm);
}

void allocated_in_elements(int n, MPI_Comm comm) {
  double *row = malloc(n);
  MPI_Bcast(row, n, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' reads 'n' elements from 'row', which has only that many bytes, and each element takes 8
}

void process_count_as_count(int n, MPI_Comm comm) {
  MPI_Bcast(&n, size_of(comm), MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' reads 'size_of(comm)' elements from 'n'{{.*}} with 2 or more processes
  // CHECK: :[[@LINE-2]]:17: note: this is the number of elements for each process, not the number of processes
}

void total_for_share(int each, MPI_Comm comm) {
  int total = each * size_of(comm);
  int *all = calloc(total, sizeof(int)), *mine = malloc(each * sizeof(int));
  MPI_Scatter(all, total, MPI_INT, mine, each, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:15: warning: 'MPI_Scatter' reads 'total' elements per process from 'all', which is too short for that: it overruns with 2 processes
  // CHECK: :[[@LINE-2]]:20: note: the count is each process's share, not the total
  MPI_Scatter(all, each, MPI_INT, mine, each, MPI_INT, 0, comm);
}

void total_for_both_shares(int each, MPI_Comm comm) {
  int total = each * size_of(comm);
  int *all = calloc(total, sizeof(int)), *mine = malloc(each * sizeof(int));
  MPI_Scatter(all, total, MPI_INT, mine, total, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:15: warning: 'MPI_Scatter' reads 'total' elements per process from 'all', which is too short for that: it overruns with 2 processes
}

void gather_into_one_share(int n, double *mine, MPI_Comm comm) {
  double *all = malloc(n * sizeof *all);
  MPI_Allgather(mine, n, MPI_DOUBLE, all, n, MPI_DOUBLE, comm);
  // CHECK: :[[@LINE-1]]:38: warning: 'MPI_Allgather' writes 'n' elements per process to 'all'{{.*}} with 2 or more processes
  // CHECK: :[[@LINE-3]]:17: note: the buffer is allocated here
}

void gather_into_scalar(int mine, MPI_Comm comm) {
  int all;
  MPI_Gather(&mine, 1, MPI_INT, &all, 1, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:33: warning: 'MPI_Gather' writes 1 element per process to 'all'{{.*}} with 2 or more processes
  // CHECK: :[[@LINE-3]]:7: note: 'all' is declared here
}

void small_where_it_is_ignored(int mine, MPI_Comm comm) {
  int *all = malloc((rank_in(comm) == 0 ? size_of(comm) : 1) * sizeof *all);
  MPI_Gather(&mine, 1, MPI_INT, all, 1, MPI_INT, 0, comm);
  int dummy;
  if (rank_in(comm) == 0)
    MPI_Gather(&mine, 1, MPI_INT, all, 1, MPI_INT, 0, comm);
  else
    MPI_Gather(&mine, 1, MPI_INT, &dummy, 1, MPI_INT, 0, comm);
}

void all_to_all(MPI_Comm comm) {
  int size = size_of(comm);
  int out[size], in[size];
  MPI_Alltoall(out, size, MPI_INT, in, size, MPI_INT, comm);
  // CHECK: :[[@LINE-1]]:16: warning: 'MPI_Alltoall' reads 'size' elements per process from 'out'{{.*}} with 2 or more processes
  MPI_Alltoall(out, 1, MPI_INT, in, 1, MPI_INT, comm);
}

void reduce_scatter(int n, double *mine, MPI_Comm comm) {
  double *terms = calloc(n, sizeof *terms);
  MPI_Reduce_scatter_block(terms, mine, n, MPI_DOUBLE, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:28: warning: 'MPI_Reduce_scatter_block' reads 'n' elements per process from{{.*}} with 2 or more processes
}

void gathered_counts(double *mine, int n, MPI_Comm comm) {
  int size = size_of(comm), counts[size], starts[size], total = 0;
  MPI_Allgather(&n, 1, MPI_INT, counts, 1, MPI_INT, comm);
  for (int i = 0; i < size; i++) {
    starts[i] = total;
    total += counts[i];
  }
  double *all = malloc(total * sizeof *all);
  MPI_Allgatherv(mine, n, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, comm);
}

void share_rounded_up(int n, double *mine, MPI_Comm comm) {
  int size = size_of(comm), each = (n + size - 1) / size;
  double *exact = calloc(n, sizeof *exact), *padded = calloc(each * size, sizeof *padded);
  MPI_Scatter(exact, each, MPI_DOUBLE, mine, each, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:15: warning: 'MPI_Scatter' reads 'each' elements per process from 'exact', which is too short for that: it overruns with 6 processes, for some inputs
  MPI_Scatter(padded, each, MPI_DOUBLE, mine, each, MPI_DOUBLE, 0, comm);
}

void guarded_process_count(int *mine, MPI_Comm comm) {
  int pairs[8] = {0};
  if (size_of(comm) > 4)
    MPI_Abort(comm, 1);
  MPI_Scatter(pairs, 2, MPI_INT, mine, 2, MPI_INT, 0, comm);
}

void guard_too_loose(int *mine, MPI_Comm comm) {
  int pairs[8] = {0};
  if (size_of(comm) > 5)
    return;
  MPI_Scatter(pairs, 2, MPI_INT, mine, 2, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:15: warning: 'MPI_Scatter' reads 2 elements per process from 'pairs'{{.*}} with 5 or more processes
}

void literal_text(MPI_Comm comm) {
  MPI_Send("done", 32, MPI_CHAR, 0, 0, comm);
  // CHECK: :[[@LINE-1]]:12: warning: 'MPI_Send' reads 32 elements from '"done"', which holds 5
  MPI_Send("done", strlen("done") + 1, MPI_CHAR, 0, 0, comm);
}

struct box {
  double low[3], high[3];
  int id;
};

void members(struct box *b, MPI_Comm comm) {
  MPI_Bcast(b->low, 6, MPI_DOUBLE, 0, comm);
  MPI_Bcast(b->high, 6, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' reads 6 elements from 'b->high', which holds 3
}

struct packet {
  int n;
  char payload[1];
};

void trailing_array(int n, MPI_Comm comm) {
  struct packet *p = malloc(sizeof *p + n);
  MPI_Bcast(p->payload, n, MPI_CHAR, 0, comm);
}

void whole_matrix(MPI_Comm comm) {
  double m[4][5];
  MPI_Bcast(m[0], 20, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&m[1][0], 20, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' reads 20 elements from '&m[1][0]', which leaves room for 15
}

void derived_datatype(MPI_Comm comm) {
  double m[4][5];
  MPI_Datatype column;
  MPI_Type_vector(4, 1, 5, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  MPI_Bcast(&m[0][4], 1, column, 0, comm);
  MPI_Bcast(&m[1][0], 1, column, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' reads 128 bytes from '&m[1][0]', which leaves room for 120 bytes
  MPI_Type_free(&column);
}

static void *allocate(size_t n, size_t width) {
  void *p = malloc(n * width);
  if (!p)
    abort();
  return p;
}

static void share(double *data, int n, MPI_Comm comm) { MPI_Bcast(data, n, MPI_DOUBLE, 0, comm); }
void through_allocator_and_wrapper(int n, MPI_Comm comm) {
  double *row = allocate(n, sizeof *row);
  share(row, n + 1, comm);
  // CHECK: :[[@LINE-1]]:9: warning: 'MPI_Bcast' reads 'n + 1' elements from 'row', which is 1 element too short
  // CHECK: :[[@LINE-5]]:57: note: it is passed on to 'MPI_Bcast' here
  share(row, n, comm);
}

void files_packing_and_windows(MPI_File file, MPI_Win win, MPI_Comm comm) {
  int header[4], at = 0;
  char packed[64];
  MPI_File_read(file, header, 16, MPI_INT, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:23: warning: 'MPI_File_read' writes 16 elements to 'header', which holds 4
  MPI_Pack(header, 4, MPI_INT, packed, 100, &at, comm);
  // CHECK: :[[@LINE-1]]:32: warning: 'packed' is too short for 'MPI_Pack': it has 64 of the 100 bytes needed
  MPI_Get(header, 5, MPI_INT, 0, 0, 5, MPI_INT, win);
  // CHECK: :[[@LINE-1]]:11: warning: 'MPI_Get' writes 5 elements to 'header', which holds 4
}

void probed_length(MPI_Comm comm) {
  MPI_Status status;
  int n;
  MPI_Probe(0, 0, comm, &status);
  MPI_Get_count(&status, MPI_INT, &n);
  int *data = malloc(n * sizeof *data);
  MPI_Recv(data, n, MPI_INT, 0, 0, comm, &status);
}

void unknown_count(int n, MPI_Comm comm) {
  char line[256];
  MPI_Bcast(&n, 1, MPI_INT, 0, comm);
  MPI_Bcast(line, n, MPI_CHAR, 0, comm);
}

void chunks(int n, MPI_Comm comm) {
  double *data = calloc(n, sizeof *data);
  for (int at = 0; at < n; at += 100)
    MPI_Bcast(data + at, n - at < 100 ? n - at : 100, MPI_DOUBLE, 0, comm);
}

void counts_between_do_not_get_here(MPI_Comm comm) {
  int size = size_of(comm), cells[8] = {0};
  if (size == 2 || size >= 6)
    MPI_Bcast(cells, 48 / size, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} it overruns with 2 processes
}
