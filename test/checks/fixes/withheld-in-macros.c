// An edit to a macro's argument changes every use of it, and one to its body every expansion.
// RUN: %check_mpilint %s 'mpilint-*'
// RUN: %check_edits %s 'mpilint-*'
#include <mpi.h>

#define SEEK(file, at) MPI_File_seek(file, at, MPI_SEEK_SET)
#define SEEK_AND_KEEP(file, at, kept) (MPI_File_seek(file, at, MPI_SEEK_SET), kept = (at))
#define CHECKED(call) do { if (call != MPI_SUCCESS) return; } while (0)
#define WAIT(request) MPI_Wait(request, 0)

void argument_used_once(MPI_File file, int row, int width) {
  // CHECK: :[[@LINE+1]]:18: warning: the offset 'row * width' is computed in 'int', which overflows
  SEEK(file, row * width);
  // FIX: SEEK(file, (MPI_Offset)row * width);
}

void argument_used_twice(MPI_File file, int row, int width, int *last) {
  // CHECK: :[[@LINE+1]]:27: warning: the offset 'row * width' is computed in 'int', which overflows
  SEEK_AND_KEEP(file, row * width, *last);
}

void whole_call_is_an_argument(int *x, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:25: warning: the send buffer 'x' and the receive buffer 'x' of
  CHECKED(MPI_Allreduce(x, x, 1, MPI_INT, MPI_SUM, comm));
  // FIX: CHECKED(MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_INT, MPI_SUM, comm));
}

void fault_in_the_body(MPI_Request *request) {
  // CHECK: :[[@LINE+1]]:3: warning: 'MPI_Wait' is given '0' for its status, but only some libraries
  WAIT(request);
}
