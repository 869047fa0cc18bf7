// A program whose findings depend on the process count gets one verdict, at its main.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: for f in *.c; do %check_mpilint $f 'mpilint-*' -- -I%S/Inputs || exit 1; done

//--- pair.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int value = 0;
  if (rank == 0)
    MPI_Send(&value, 1, MPI_INT, 1, 0, WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: 'MPI_Send' names rank 1
  // CHECK: :2:5: note: verdict: aborts with 1 process, no fault found with 2, hangs with 3 to 8{{$}}
  else
    MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: with 3 processes, rank 2 waits in 'MPI_Recv'
  // CHECK-NOT: note: verdict
  return MPI_Finalize();
}

//--- guarded-from-below.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  if (size < 2)
    MPI_Abort(WORLD, 1);
  int value = 0;
  if (rank == 0)
    MPI_Send(&value, 1, MPI_INT, 1, 0, WORLD);
  else
    MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: with 3 processes, rank 2 waits in 'MPI_Recv'
  // CHECK: :2:5: note: verdict: refuses to run with 1 process, no fault found with 2, hangs with 3 to 8{{$}}
  return MPI_Finalize();
}

//--- guarded.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  if (size != 2)
    MPI_Abort(WORLD, 1);
  int value = 0;
  if (rank == 0)
    MPI_Send(&value, 1, MPI_INT, 1, 0, WORLD);
  else
    MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
  return MPI_Finalize();
}

//--- large-count.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int seen[100];
  seen[rank] = 1;
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: 'seen[rank]' lies past the end
  // CHECK: :2:5: note: verdict: no fault found with 1 to 8 processes, overruns an array with 101 or more{{$}}
  return MPI_Finalize();
}

//--- every-count.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int pair[2] = {0};
  MPI_Bcast(pair, 3, MPI_INT, 0, WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: 'MPI_Bcast' reads 3 elements
  // CHECK-NOT: note: verdict
  return MPI_Finalize();
}

//--- run-is-cut-short.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int seen[2];
  seen[rank] = 1;
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: 'seen[rank]' lies past the end
  // CHECK: :2:5: note: verdict: not fully checked with 1 and 2 processes, overruns an array with 3 or more{{$}}
  MPI_Request request;
  MPI_Irecv(seen, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, &request);
  MPI_Cancel(&request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  return MPI_Finalize();
}

//--- only-a-lone-process-needs-buffering.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int token = 0;
  if (rank != 0)
    MPI_Recv(&token, 1, MPI_INT, rank - 1, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Send(&token, 1, MPI_INT, (rank + 1) % size, 0, WORLD);
  if (rank == 0)
    MPI_Recv(&token, 1, MPI_INT, size - 1, 0, WORLD, MPI_STATUS_IGNORE);
  return MPI_Finalize();
}
