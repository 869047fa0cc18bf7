// RUN: %check_mpilint %s mpilint-invalid-argument
#include <mpi.h>
#include <stddef.h>

void negative_count(int *x, MPI_Comm comm) {
  MPI_Bcast(x, -1, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:16: warning: 'MPI_Bcast' is given '-1' as its count, but that is negative
}

void empty_message(int peer, MPI_Comm comm) { MPI_Send(NULL, 0, MPI_INT, peer, 0, comm); }

void negative_tag(int *x, int peer, MPI_Comm comm) {
  enum { STOP = -5 };
  MPI_Send(x, 1, MPI_INT, peer, STOP, comm);
  // CHECK: :[[@LINE-1]]:33: warning: 'MPI_Send' is given 'STOP' as its tag, but that is negative
}

void wildcard_tag_in_send(int *x, int peer, MPI_Comm comm) {
  MPI_Send(x, 1, MPI_INT, peer, MPI_ANY_TAG, comm);
  // CHECK: :[[@LINE-1]]:33: warning: 'MPI_Send' is given 'MPI_ANY_TAG' as its tag, but that
}

void wildcard_destination(int *x, MPI_Comm comm) {
  MPI_Send(x, 1, MPI_INT, MPI_ANY_SOURCE, 0, comm);
  // CHECK: :[[@LINE-1]]:27: warning: 'MPI_Send' is given 'MPI_ANY_SOURCE' as its destination, but
}

void wildcard_root(int *x, MPI_Comm comm) {
  MPI_Bcast(x, 1, MPI_INT, MPI_ANY_SOURCE, comm);
  // CHECK: :[[@LINE-1]]:28: warning: 'MPI_Bcast' is given 'MPI_ANY_SOURCE' as its root, but that
}

void reply_to_wildcard(int *x, MPI_Comm comm) {
  MPI_Status status;
  MPI_Recv(x, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &status);
  MPI_Send(x, 1, MPI_INT, status.MPI_SOURCE, status.MPI_TAG, comm);
}

void root_is_the_size(int *x, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  MPI_Bcast(x, 1, MPI_INT, size, comm);
  // CHECK: :[[@LINE-1]]:28: warning: 'MPI_Bcast' names a rank that does not exist: 'size' is 1 on
}

void intercommunicator_roots(int *x, int sending, int leader, MPI_Comm inter) {
  MPI_Bcast(x, 1, MPI_INT, !sending ? 0 : leader ? MPI_ROOT : MPI_PROC_NULL, inter);
}

void past_the_last_rank(int *x, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  MPI_Bsend(x, 1, MPI_INT, rank + 1, 0, comm);
  // CHECK: :[[@LINE-1]]:28: warning: 'MPI_Bsend' names a rank that does not exist: 'rank + 1' is 1
}

void ring_goes_negative(int *in, int *out, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  int left = (rank - 1) % size, right = (rank + 1) % size;
  MPI_Sendrecv(out, 1, MPI_INT, right, 0, in, 1, MPI_INT, left, 0, comm, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:59: warning: 'MPI_Sendrecv' names a rank that does not exist: 'left' is -1
}

void edges_use_proc_null(int *in, int *out, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  int left = rank - 1, right = rank + 1;
  if (left < 0)
    left = MPI_PROC_NULL;
  if (right == size)
    right = MPI_PROC_NULL;
  MPI_Sendrecv(out, 1, MPI_INT, right, 0, in, 1, MPI_INT, left, 0, comm, MPI_STATUS_IGNORE);
}

void minus_one_for_proc_null(int *in, int *out, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  int right = rank + 1 < size ? rank + 1 : -1;
  MPI_Bsend(out, 1, MPI_INT, right, 0, comm);
  // CHECK: :[[@LINE-1]]:30: warning: 'MPI_Bsend' is given 'right' as its destination, but that is
}

void literal_for_any_source(int *x, MPI_Comm comm) {
  MPI_Recv(x, 1, MPI_INT, -1, 0, comm, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:27: warning: 'MPI_Recv' is given '-1' as its source, but that is negative
}

void literal_for_any_tag(int *x, int peer, MPI_Comm comm) {
  MPI_Recv(x, 1, MPI_INT, peer, -1, comm, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:33: warning: 'MPI_Recv' is given '-1' as its tag, but that is negative
}

void loop_includes_the_size(int *x, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  for (int peer = 1; peer <= size; peer++)
    MPI_Bsend(x, 1, MPI_INT, peer, 0, comm);
    // CHECK: :[[@LINE-1]]:30: warning: 'MPI_Bsend' names a rank that does not exist: 'peer' is 2 on
}

void null_communicator(void) {
  MPI_Barrier(MPI_COMM_NULL);
  // CHECK: :[[@LINE-1]]:15: warning: 'MPI_Barrier' is given 'MPI_COMM_NULL' where it needs a real
}

void null_operation(int *x, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_INT, MPI_OP_NULL, comm);
  // CHECK: :[[@LINE-1]]:46: warning: 'MPI_Allreduce' is given 'MPI_OP_NULL' where it needs a real
}

void ignored_arguments_may_be_null(int *x, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  MPI_Allgather(MPI_IN_PLACE, -1, MPI_DATATYPE_NULL, x, 1, MPI_INT, comm);
  if (rank == 0)
    MPI_Gather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, x, 1, MPI_INT, 0, comm);
  else
    MPI_Gather(x, 1, MPI_INT, NULL, -1, MPI_DATATYPE_NULL, 0, comm);
}

void null_request_pointer(int *x, int peer, MPI_Comm comm) {
  MPI_Isend(x, 1, MPI_INT, peer, 0, comm, NULL);
  // CHECK: :[[@LINE-1]]:43: warning: 'MPI_Isend' is given 'NULL' where it needs the address of a
}

void null_status(int *x, int peer, MPI_Comm comm) {
  MPI_Recv(x, 1, MPI_INT, peer, 0, comm, NULL);
  // CHECK: :[[@LINE-1]]:42: warning: 'MPI_Recv' is given 'NULL' for its status, but only some
}

void nothing_to_wait_for(void) { MPI_Waitall(0, NULL, MPI_STATUSES_IGNORE); }

void negative_colour(int member, MPI_Comm comm, MPI_Comm *team) {
  MPI_Comm_split(comm, member ? 0 : -1, 0, team);
  // CHECK: :[[@LINE-1]]:24: warning: 'MPI_Comm_split' is given 'member ? 0 : -1' as its colour, but
}

void negative_key_is_legal(MPI_Comm comm, MPI_Comm *reversed) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_split(comm, 0, -rank, reversed);
}

void dimensions_never_chosen(MPI_Comm comm, MPI_Comm *grid) {
  int dims[2] = {0, 0}, periods[2] = {0, 0};
  MPI_Cart_create(comm, 2, dims, periods, 0, grid);
  // CHECK: :[[@LINE-1]]:28: warning: 'MPI_Cart_create' is given 'dims' with 0 as its entry 0
}

void dimensions_not_zeroed(int size, int *rows) {
  int dims[2];
  MPI_Dims_create(size, 2, dims);
  // CHECK: :[[@LINE-1]]:28: warning: 'MPI_Dims_create' is given 'dims' before its entries are set
  *rows = dims[0];
}

void direction_outside_grid(MPI_Comm comm, int *from, int *to) {
  int size, dims[2] = {0, 0}, periods[2] = {1, 1};
  MPI_Comm grid;
  MPI_Comm_size(comm, &size);
  MPI_Dims_create(size, 2, dims);
  MPI_Cart_create(comm, 2, dims, periods, 0, &grid);
  MPI_Cart_shift(grid, 1, -1, from, to);
  MPI_Cart_shift(grid, 2, 1, from, to);
  // CHECK: :[[@LINE-1]]:24: warning: 'MPI_Cart_shift' is given '2' as its direction, but the grid
  MPI_Comm_free(&grid);
}

void lock_type(int peer, MPI_Win win) {
  MPI_Win_lock(0, peer, 0, win);
  // CHECK: :[[@LINE-1]]:16: warning: 'MPI_Win_lock' is given '0' as its lock type, but the values
  MPI_Win_unlock(peer, win);
}

void assert_of_another_call(int peer, MPI_Win win) {
  MPI_Win_lock(MPI_LOCK_SHARED, peer, MPI_MODE_NOPRECEDE, win);
  // CHECK: :[[@LINE-1]]:39: warning: 'MPI_Win_lock' is given 'MPI_MODE_NOPRECEDE' as its assertion,
  MPI_Win_unlock(peer, win);
}

void combined_asserts(MPI_Win win) {
  MPI_Win_fence(MPI_MODE_NOPRECEDE | MPI_MODE_NOSTORE, win);
  MPI_Win_fence(MPI_MODE_NOSUCCEED + MPI_MODE_NOPUT, win);
}

void access_mode(const char *path, MPI_Comm comm, MPI_File *file) {
  MPI_File_open(comm, path, MPI_MODE_CREATE | MPI_MODE_RDONLY, MPI_INFO_NULL, file);
  // CHECK: :[[@LINE-1]]:29: warning: 'MPI_File_open' is given 'MPI_MODE_CREATE | MPI_MODE_RDONLY'
}

void read_from_write_only(double *x, MPI_Comm comm) {
  MPI_File file;
  MPI_File_open(comm, "data", MPI_MODE_WRONLY | MPI_MODE_CREATE, MPI_INFO_NULL, &file);
  MPI_File_write(file, x, 1, MPI_DOUBLE, MPI_STATUS_IGNORE);
  MPI_File_read(file, x, 1, MPI_DOUBLE, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:17: warning: 'MPI_File_read' is given 'file' to read from, but that was opened with MPI_MODE_WRONLY
  MPI_File_close(&file);
}

void write_to_read_only(double *x, MPI_Comm comm) {
  MPI_File file;
  MPI_File_open(comm, "data", MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
  MPI_File_read(file, x, 1, MPI_DOUBLE, MPI_STATUS_IGNORE);
  MPI_File_write(file, x, 1, MPI_DOUBLE, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:18: warning: 'MPI_File_write' is given 'file' to write to, but that was opened with MPI_MODE_RDONLY
  MPI_File_close(&file);
}

void null_status_of_a_file_is_pedantic(MPI_File file, double *x) {
  MPI_File_write(file, x, 1, MPI_DOUBLE, NULL);
}

void size_of_a_handle(double *x, int bytes, MPI_Comm comm) {
  MPI_Bcast(x, bytes / sizeof(MPI_DOUBLE), MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:24: warning: 'sizeof(MPI_DOUBLE)' is the size of a handle
  MPI_Bcast(x, bytes / sizeof(double), MPI_DOUBLE, 0, comm);
}

void no_op_that_fetches_nothing(int *x, int *was, MPI_Win win) {
  MPI_Fetch_and_op(x, was, MPI_INT, 0, 0, MPI_NO_OP, win);
  MPI_Accumulate(x, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_NO_OP, win);
  // CHECK: :[[@LINE-1]]:51: warning: 'MPI_Accumulate' is given 'MPI_NO_OP' as its operation, but that is only for calls that fetch
}
