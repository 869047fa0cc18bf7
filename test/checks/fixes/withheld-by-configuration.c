// An edit is offered only if it is right in builds with other macros too.
// RUN: %check_mpilint %s 'mpilint-*' -- -I%S/../Inputs -DINDEX=int -DWIDTH=100000
// RUN: %check_edits %s 'mpilint-*' -- -I%S/../Inputs -DINDEX=int -DWIDTH=100000
#include "guarded-cell.h"
#include <mpi.h>

#ifdef BY_POINTER
typedef int *counter;
int *steps;
#define LENGTH 8
#else
typedef int counter;
int steps;
#define LENGTH 1
#endif
typedef counter tally;
typedef int plain;

void type_under_an_if(counter n, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:13: warning: 'MPI_Bcast' is given the value of 'n' where it needs an
  MPI_Bcast(n, 1, MPI_INT, 0, comm);
}

void alias_of_a_type_under_an_if(tally n, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:13: warning: 'MPI_Bcast' is given the value of 'n' where it needs an
  MPI_Bcast(n, 1, MPI_INT, 0, comm);
}

void type_from_the_command_line(INDEX n, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:13: warning: 'MPI_Bcast' is given the value of 'n' where it needs an
  MPI_Bcast(n, 1, MPI_INT, 0, comm);
}

void type_of_every_build(plain n, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:13: warning: 'MPI_Bcast' is given the value of 'n' where it needs an
  MPI_Bcast(n, 1, MPI_INT, 0, comm);
  // FIX: MPI_Bcast(&n, 1, MPI_INT, 0, comm);
}

void variable_under_an_if(MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:13: warning: 'MPI_Bcast' is given the value of 'steps' where it needs an
  MPI_Bcast(steps, 1, MPI_INT, 0, comm);
}

void macro_under_an_if(int n, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:13: warning: 'MPI_Bcast' is given the value of 'n' where it needs an
  MPI_Bcast(n, LENGTH, MPI_INT, 0, comm);
}

void macro_from_the_command_line(MPI_File file, int row, int rows) {
  // CHECK: :[[@LINE+1]]:27: warning: the offset 'row * rows' is computed in 'int', which overflows
  MPI_File_seek(file, row * rows * WIDTH, MPI_SEEK_SET);
}

void macro_under_an_include_guard(MPI_File file, int row, int rows) {
  // CHECK: :[[@LINE+1]]:27: warning: the offset 'row * rows' is computed in 'int', which overflows
  MPI_File_seek(file, row * rows * GUARDED_WIDTH, MPI_SEEK_SET);
  // FIX: MPI_File_seek(file, (MPI_Offset)row * rows * GUARDED_WIDTH, MPI_SEEK_SET);
}

void member_under_an_if(struct guarded_cell *cell, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:13: warning: 'MPI_Bcast' is given the value of 'cell->column' where it
  MPI_Bcast(cell->column, 1, MPI_INT, 0, comm);
}

void member_under_an_include_guard(struct guarded_cell *cell, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:13: warning: 'MPI_Bcast' is given the value of 'cell->row' where it needs
  MPI_Bcast(cell->row, 1, MPI_INT, 0, comm);
  // FIX: MPI_Bcast(&cell->row, 1, MPI_INT, 0, comm);
}

#ifndef SERIAL
void variable_and_call_under_one_if(int n, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:13: warning: 'MPI_Bcast' is given the value of 'n' where it needs an
  MPI_Bcast(n, 1, MPI_INT, 0, comm);
  // FIX: MPI_Bcast(&n, 1, MPI_INT, 0, comm);
}
#endif

void preprocessor_lines_in_the_call(int *x, int *y, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:17: warning: the send buffer 'x' and the receive buffer 'x' of
  MPI_Allreduce(x,
#ifdef KEEP_INPUT
                y,
#else
                x,
#endif
                1, MPI_INT, MPI_SUM, comm);
}

void preprocessor_lines_between_the_calls(int *out, int *in, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  // CHECK: :[[@LINE+1]]:3: warning: with 2 processes, rank 0 waits in 'MPI_Send' for rank 1, which
  MPI_Send(out, 1, MPI_INT, (rank + 1) % size, 0, comm);
#ifndef SEND_ONLY
  MPI_Recv(in, 1, MPI_INT, (rank + size - 1) % size, 0, comm, MPI_STATUS_IGNORE);
#endif
}
