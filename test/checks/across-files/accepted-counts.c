// The counts that main refuses hold for the rest of its unit, which is checked at the others.
// RUN: %audit

//--- aborts.c
#include <mpi.h>
void gather_into_eight(int mine) {
  int all[8];
  MPI_Allgather(&mine, 1, MPI_INT, all, 1, MPI_INT, MPI_COMM_WORLD);
}
void gather_into_four(int mine) {
  int all[4];
  MPI_Allgather(&mine, 1, MPI_INT, all, 1, MPI_INT, MPI_COMM_WORLD);
  // CHECK: aborts.c:[[@LINE-1]]:{{.*}} warning: {{.*}} 5 or more processes
}
int main(int argc, char **argv) {
  int size;
  MPI_Init(&argc, &argv);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (size > 8)
    MPI_Abort(MPI_COMM_WORLD, 1);
  return MPI_Finalize();
}

//--- returns.c
#include <mpi.h>
void share_from_second(int *x) { MPI_Bcast(x, 1, MPI_INT, 1, MPI_COMM_WORLD); }
void share_from_third(int *x) { MPI_Bcast(x, 1, MPI_INT, 2, MPI_COMM_WORLD); }
// CHECK: returns.c:[[@LINE-1]]:{{.*}} warning: {{.*}} names rank 2
int main(int argc, char **argv) {
  int size;
  MPI_Init(&argc, &argv);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (size < 2) {
    MPI_Finalize();
    return 1;
  }
  MPI_Barrier(MPI_COMM_WORLD);
  return MPI_Finalize();
}

//--- unknown-communicator.c
#include <mpi.h>
MPI_Comm choose_communicator(void);
void gather_if_few(int mine, MPI_Comm comm) {
  int all[8];
  MPI_Allgather(&mine, 1, MPI_INT, all, 1, MPI_INT, comm);
  MPI_Bcast(all, 9, MPI_INT, 0, comm);
  // CHECK: unknown-communicator.c:[[@LINE-1]]:{{.*}} warning: {{.*}} holds 8
}
MPI_Comm chosen;
int main(int argc, char **argv) {
  int size;
  MPI_Init(&argc, &argv);
  chosen = choose_communicator();
  MPI_Comm_size(chosen, &size);
  if (size > 8) {
    MPI_Finalize();
    return 1;
  }
  return MPI_Finalize();
}

//--- via-table.c
#include <mpi.h>
static void gather(void) {
  int mine = 0, all[8];
  MPI_Allgather(&mine, 1, MPI_INT, all, 1, MPI_INT, MPI_COMM_WORLD);
}
static void meet(void) { MPI_Barrier(MPI_COMM_WORLD); }
static void (*steps[])(void) = {gather, meet};
int main(int argc, char **argv) {
  int size;
  MPI_Init(&argc, &argv);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (size <= 8)
    steps[argc > 1]();
  return MPI_Finalize();
}

//--- via-table-unguarded.c
#include <mpi.h>
static void gather(void) {
  int mine = 0, all[8];
  MPI_Allgather(&mine, 1, MPI_INT, all, 1, MPI_INT, MPI_COMM_WORLD);
  // CHECK: via-table-unguarded.c:[[@LINE-1]]:{{.*}} warning: {{.*}} 9 or more processes
}
static void meet(void) { MPI_Barrier(MPI_COMM_WORLD); }
static void (*steps[])(void) = {gather, meet};
int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  steps[argc > 1]();
  return MPI_Finalize();
}
