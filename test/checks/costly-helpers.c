// Helpers that fan out cannot use up the steps of the function that calls them.
// RUN: %check_mpilint %s mpilint-buffer-bounds
#include <mpi.h>

#define FAN_OUT(Name, Callee) \
  static void Name(MPI_Comm comm) { Callee(comm), Callee(comm), Callee(comm), Callee(comm), Callee(comm); }

static void level0(MPI_Comm comm) { MPI_Barrier(comm), MPI_Barrier(comm); }
FAN_OUT(level1, level0)
FAN_OUT(level2, level1)
FAN_OUT(level3, level2)
FAN_OUT(level4, level3)
FAN_OUT(level5, level4)
FAN_OUT(level6, level5)
FAN_OUT(level7, level6)
FAN_OUT(level8, level7)
FAN_OUT(level9, level8)

void after_the_helpers(MPI_Comm comm) {
  int cells[4] = {0};
  level9(comm);
  MPI_Bcast(cells, 4, MPI_INT, 0, comm);
  MPI_Bcast(cells, 5, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} holds 4
}
