// Helpers of another unit that abort on a condition are believed, and hide nothing after them.
// RUN: %audit

//--- checks.h
#include <mpi.h>
void require(int holds);
void die_if(int fails);
void check_count(MPI_Offset count);
void expect_size(int wanted);

//--- checks.c
#include "checks.h"
void require(int holds) {
  if (!holds)
    MPI_Abort(MPI_COMM_WORLD, 1);
}
void die_if(int fails) {
  if (fails)
    MPI_Abort(MPI_COMM_WORLD, 1);
}
void check_count(MPI_Offset count) {
  if (count > 2147483647)
    MPI_Abort(MPI_COMM_WORLD, 1);
}
void expect_size(int wanted) {
  int size;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (size != wanted)
    MPI_Abort(MPI_COMM_WORLD, 1);
}

//--- library.c
#include "checks.h"
void read_checked(MPI_File file, char *text, MPI_Offset count) {
  check_count(count);
  MPI_File_read(file, text, count, MPI_CHAR, MPI_STATUS_IGNORE);
}
void gather_few(int mine) {
  int size, all[8];
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  require(size <= 8);
  MPI_Allgather(&mine, 1, MPI_INT, all, 1, MPI_INT, MPI_COMM_WORLD);
}
void gather_one_too_many(int mine) {
  int size, all[8];
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  require(size <= 9);
  MPI_Allgather(&mine, 1, MPI_INT, all, 1, MPI_INT, MPI_COMM_WORLD);
  // CHECK: library.c:[[@LINE-1]]:{{.*}} warning: {{.*}} it overruns with 9 processes
}

//--- four.c
#include "checks.h"
int main(int argc, char **argv) {
  int value = 0;
  MPI_Init(&argc, &argv);
  expect_size(4);
  MPI_Bcast(&value, 1, MPI_INT, 3, MPI_COMM_WORLD);
  return MPI_Finalize();
}

//--- two.c
#include "checks.h"
int main(int argc, char **argv) {
  int rank, size, value;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  die_if(size != 2);
  MPI_Recv(&value, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  // CHECK: two.c:[[@LINE-1]]:3: warning: with 2 processes, rank 0 waits in 'MPI_Recv'
  MPI_Send(&value, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD);
  return MPI_Finalize();
}
