// RUN: %check_both_ways
#include <mpi.h>

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  if (argc < 2)
    // PEDANTIC: :[[@LINE+1]]:5: warning: the program ends here without calling MPI_Finalize
    return 0;
  if (argc > 9) {
    MPI_Finalize();
    return 1;
  }
  MPI_Barrier(MPI_COMM_WORLD);
  // CHECK: :[[@LINE+1]]:3: warning: the program ends here without calling MPI_Finalize
  return 0;
}
