// An edit with one right answer belongs to --fix; its twin needs judgement, and --fix-notes.
// RUN: %check_edits %s 'mpilint-*'
#include <mpi.h>
#include <stdlib.h>

#define SHARE(what) MPI_Bcast(what, 1, MPI_INT, 0, MPI_COMM_WORLD)

void value_is_all_that_is_moved(int steps, MPI_Comm comm) {
  MPI_Bcast(steps, 1, MPI_INT, 0, comm);
  // FIX: MPI_Bcast(&steps, 1, MPI_INT, 0, comm);
}

void count_may_exceed_the_value(int steps, int n, MPI_Comm comm) {
  MPI_Bcast(steps, n, MPI_INT, 0, comm);
  // FIX-NOTES: MPI_Bcast(&steps, n, MPI_INT, 0, comm);
}

void macro_hides_the_datatype(int steps) {
  SHARE(steps);
  // FIX-NOTES: SHARE(&steps);
}

void pointer_keeps_its_buffer(MPI_Comm comm) {
  double *row = calloc(4, sizeof *row);
  MPI_Bcast(&row, 4, MPI_DOUBLE, 0, comm);
  // FIX: MPI_Bcast(row, 4, MPI_DOUBLE, 0, comm);
  free(row);
}

void pointer_may_have_no_buffer(double *row, MPI_Comm comm) {
  MPI_Bcast(&row, 4, MPI_DOUBLE, 0, comm);
  // FIX-NOTES: MPI_Bcast(row, 4, MPI_DOUBLE, 0, comm);
}

void other_side_may_be_elsewhere(double step, MPI_Comm comm) {
  MPI_Bcast(&step, 1, MPI_FLOAT, 0, comm);
  // FIX-NOTES: MPI_Bcast(&step, 1, MPI_DOUBLE, 0, comm);
}

void buffers_are_spelled_alike(int *x, MPI_Comm comm) {
  MPI_Allreduce(x, x, 1, MPI_INT, MPI_SUM, comm);
  // FIX: MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_INT, MPI_SUM, comm);
}

void gather_from_the_own_share(int *all, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  MPI_Allgather(&all[rank], 1, MPI_INT, all, 1, MPI_INT, comm);
  // FIX-NOTES: MPI_Allgather(MPI_IN_PLACE, 1, MPI_INT, all, 1, MPI_INT, comm);
}

void negation_cannot_be_meant_to_wrap(MPI_File file, unsigned back) {
  MPI_File_seek(file, -back, MPI_SEEK_CUR);
  // FIX: MPI_File_seek(file, -(MPI_Offset)back, MPI_SEEK_CUR);
}

void difference_may_be_meant_to_wrap(MPI_File file, unsigned to, unsigned from) {
  MPI_File_seek(file, to - from, MPI_SEEK_CUR);
  // FIX-NOTES: MPI_File_seek(file, (MPI_Offset)to - from, MPI_SEEK_CUR);
}

void signed_variable_is_widened(MPI_File file, MPI_Offset end) {
  int at = end;
  // FIX: MPI_Offset at = end;
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void unsigned_variable_may_be_meant_to_wrap(MPI_File file, MPI_Offset end) {
  unsigned at = end;
  // FIX-NOTES: MPI_Offset at = end;
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void null_status_is_ignored(MPI_Request *request) {
  MPI_Wait(request, NULL);
  // FIX: MPI_Wait(request, MPI_STATUS_IGNORE);
}

void result_of_mpi_gets_its_type(int *x, MPI_Comm comm) {
  int address;
  // FIX: MPI_Aint address;
  MPI_Get_address(x, &address);
}

void running_total_is_widened(MPI_File file, const int *lengths, int n) {
  int at = 0;
  // FIX: MPI_Offset at = 0;
  for (int i = 0; i < n; ++i) {
    MPI_File_seek(file, at, MPI_SEEK_SET);
    at += lengths[i];
  }
}
