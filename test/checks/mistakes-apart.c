// A warning names the mistake, once, and neither what follows from it nor in place of another.
// RUN: %check_mpilint %s 'mpilint-*'
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

void free_fails_and_leaves_the_window(int *cell) {
  MPI_Win win;
  MPI_Win_create(cell, 4, 4, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
  MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, win);
  MPI_Win_free(&win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_free' is called while an epoch is still open
  MPI_Win_unlock(0, win);
  MPI_Win_free(&win);
}

void one_request_for_all(int *a, int *b, int peer, MPI_Comm comm) {
  MPI_Request request;
  MPI_Isend(a, 1, MPI_INT, peer, 0, comm, &request);
  // CHECK: :[[@LINE-1]]:3: warning: the request 'request' of 'MPI_Isend' is not completed
  MPI_Isend(b, 1, MPI_INT, peer, 1, comm, &request);
}

void grid_of_size_squared(MPI_Comm *grid) {
  int size, periods[2] = {0, 0};
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int dims[2] = {size, size};
  MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periods, 0, grid);
  // CHECK: :[[@LINE-1]]:38: warning: 'MPI_Cart_create' asks for a grid of 4 processes, but there are only 2
}

void grid_of_size(MPI_Comm *grid) {
  int size, periods[2] = {0, 0};
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int dims[2] = {size, 1};
  MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periods, 0, grid);
}

void no_room_for_the_terminator(MPI_Comm comm) {
  MPI_Bcast(malloc(strlen("done")), strlen("done") + 1, MPI_CHAR, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' reads 5 elements from {{.*}}, which holds 4
  MPI_Bcast(malloc(strlen("done") + 1), strlen("done") + 1, MPI_CHAR, 0, comm);
}

int main(int argc, char **argv) {
  int rank, value = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  // Three mistakes in two calls, and none explains another.
  if (rank == 0)
    MPI_Send(&value, 1, MPI_FLOAT, 1, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:25: warning: 'MPI_Send' describes '&value', which holds 'int', as 'MPI_FLOAT'
  // CHECK: :[[@LINE-2]]:36: warning: 'MPI_Send' names rank 1, which does not exist with 1 process
  else
    MPI_Recv(&value, 1, MPI_FLOAT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:5: warning: with 3 processes, rank 2 waits in 'MPI_Recv'
  // CHECK: :[[@LINE-2]]:25: warning: 'MPI_Recv' describes '&value', which holds 'int', as 'MPI_FLOAT'
  return MPI_Finalize();
}

void packs_twice_too_much(int *data, char *packed, MPI_Comm comm) {
  int room = 4, at = 0;
  MPI_Pack(data, 2, MPI_INT, packed, room, &at, comm);
  // CHECK: :[[@LINE-1]]:38: warning: 'MPI_Pack' goes past the 'room' bytes
  MPI_Pack(data, 2, MPI_INT, packed, room, &at, comm);
}

void room_is_set_in_each_mode(int mode, int *data, char *packed, MPI_Comm comm) {
  int room = 0, at = 0;
  if (mode == 1)
    room = 8;
  else if (mode == 2)
    room = 16;
  MPI_Pack(data, 2, MPI_INT, packed, room, &at, comm);
}

void cancelled_receives_are_pedantic(int *inbox, MPI_Comm comm) {
  MPI_Request requests[2];
  MPI_Irecv(inbox, 1, MPI_INT, MPI_ANY_SOURCE, 0, comm, &requests[0]);
  MPI_Irecv(inbox, 1, MPI_INT, MPI_ANY_SOURCE, 1, comm, &requests[1]);
  for (int i = 0; i < 2; i++)
    MPI_Cancel(&requests[i]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

void made_in_a_copy(MPI_Datatype type) {
  MPI_Type_contiguous(3, MPI_INT, &type);
  // CHECK: :[[@LINE-1]]:3: warning: the datatype 'type' is lost: it is stored in a parameter that is passed by value
  // CHECK: :[[@LINE-3]]:34: note: take its address as the parameter
}

void made_for_the_caller(MPI_Datatype *type) { MPI_Type_contiguous(3, MPI_INT, type); }
