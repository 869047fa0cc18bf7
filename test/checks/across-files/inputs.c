// A value that is read at run time is unknown, but the ranks' uses of it can be compared.
// RUN: %audit

//--- input.h
#include "start.h"
#include <stdio.h>
#include <stdlib.h>

//--- count-read-by-root.c
#include "input.h"
int main(int argc, char **argv) {
  START;
  int count = 10;
  if (rank == 0)
    count = atoi(argv[1]);
  int *cells = calloc(count, sizeof *cells);
  MPI_Bcast(cells, count, MPI_INT, 0, WORLD);
  // CHECK: count-read-by-root.c:[[@LINE-1]]:{{.*}} warning: {{.*}} [mpilint-collective-mismatch]
  return MPI_Finalize();
}

//--- message-of-another-type.c
#include "input.h"
int main(int argc, char **argv) {
  START;
  int n = atoi(argv[1]);
  if (rank == 1)
    MPI_Send(calloc(n, sizeof(int)), n, MPI_INT, 0, 0, WORLD);
  if (rank == 0 && size > 1)
    MPI_Recv(calloc(n, sizeof(float)), n, MPI_FLOAT, 1, 0, WORLD, MPI_STATUS_IGNORE);
  // CHECK: message-of-another-type.c:[[@LINE-1]]:{{.*}} warning: {{.*}} [mpilint-message-mismatch]
  return MPI_Finalize();
}

//--- message-thrice-as-long.c
#include "input.h"
int main(int argc, char **argv) {
  START;
  int n = atoi(argv[1]), *cells = calloc(3 * n, sizeof *cells);
  if (rank == 1)
    MPI_Send(cells, 3 * n, MPI_INT, 0, 0, WORLD);
  if (rank == 0 && size > 1)
    MPI_Recv(cells, n, MPI_INT, 1, 0, WORLD, MPI_STATUS_IGNORE);
  // CHECK: message-thrice-as-long.c:[[@LINE-1]]:{{.*}} warning: {{.*}}3 * n{{.*}} [mpilint-message-mismatch]
  return MPI_Finalize();
}

//--- message-with-room-to-spare.c
#include "input.h"
int main(int argc, char **argv) {
  START;
  int n = atoi(argv[1]), *cells = calloc(3 * n, sizeof *cells);
  if (rank == 1)
    MPI_Send(cells, n, MPI_INT, 0, 0, WORLD);
  if (rank == 0 && size > 1)
    MPI_Recv(cells, 3 * n, MPI_INT, 1, 0, WORLD, MPI_STATUS_IGNORE);
  return MPI_Finalize();
}

//--- root-adds-one.c
#include "input.h"
int main(int argc, char **argv) {
  START;
  int n = atoi(argv[1]), *cells = calloc(n + 1, sizeof *cells);
  if (rank == 0)
    MPI_Bcast(cells, n + 1, MPI_INT, 0, WORLD);
  else
    MPI_Bcast(cells, n, MPI_INT, 0, WORLD);
  // CHECK: root-adds-one.c:{{.*}} warning: {{.*}}n + 1{{.*}} [mpilint-collective-mismatch]
  return MPI_Finalize();
}

//--- steps-read-by-root.c
#include "input.h"
int main(void) {
  START;
  int steps = 0;
  if (rank == 0)
    scanf("%d", &steps);
  for (int step = 0; step < steps; ++step)
    MPI_Barrier(WORLD);
  // CHECK: steps-read-by-root.c:[[@LINE-1]]:{{.*}} warning: {{.*}} [mpilint-collective-mismatch]
  return MPI_Finalize();
}

//--- steps-and-count-passed-on.c
#include "input.h"
int main(void) {
  START;
  int n = 10;
  if (rank == 0)
    scanf("%d", &n);
  MPI_Bcast(&n, 1, MPI_INT, 0, WORLD);
  int *cells = calloc(n, sizeof *cells);
  for (int step = 0; step < n; ++step)
    MPI_Bcast(cells, n, MPI_INT, 0, WORLD);
  return MPI_Finalize();
}
