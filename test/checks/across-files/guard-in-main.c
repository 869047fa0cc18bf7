// With one main, the other units are judged under its guards.
// RUN: %audit

//--- gather.c
#include <mpi.h>
void gather_into_eight(int mine) {
  int all[8];
  MPI_Allgather(&mine, 1, MPI_INT, all, 1, MPI_INT, MPI_COMM_WORLD);
}
void gather_into_seven(int mine) {
  int all[7];
  MPI_Allgather(&mine, 1, MPI_INT, all, 1, MPI_INT, MPI_COMM_WORLD);
  // CHECK: gather.c:[[@LINE-1]]:{{.*}} warning: {{.*}} with 8 processes
}

//--- main.c
#include <mpi.h>
void gather_into_eight(int mine);
void gather_into_seven(int mine);
int main(int argc, char **argv) {
  int size;
  MPI_Init(&argc, &argv);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (size > 8)
    MPI_Abort(MPI_COMM_WORLD, 1);
  gather_into_eight(1);
  gather_into_seven(1);
  return MPI_Finalize();
}
