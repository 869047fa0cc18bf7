// A row that does not exist is named as such.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: for f in *.c; do %check_mpilint $f 'mpilint-*' -- -I%S/Inputs || exit 1; done

//--- before.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int table[4][4] = {{0}};
  for (int i = 0; i < 4; i++)
    MPI_Bcast(&table[i - 1][0], 4, MPI_INT, 0, WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: 'MPI_Bcast' is given '&table[i - 1][0]', which lies before the start of its array
  return MPI_Finalize();
}

//--- past.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int table[4][4] = {{0}};
  for (int i = 0; i < 4; i++)
    MPI_Bcast(&table[i + 1][0], 4, MPI_INT, 0, WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: 'MPI_Bcast' reads 4 elements from '&table[i + 1][0]', which lies past the end of its array
  return MPI_Finalize();
}

//--- within.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int table[4][4] = {{0}};
  for (int i = 1; i < 4; i++)
    MPI_Bcast(&table[i - 1][0], 4, MPI_INT, 0, WORLD);
  return MPI_Finalize();
}
