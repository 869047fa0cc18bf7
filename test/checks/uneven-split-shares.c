// The ranks' shares are laid side by side. Each fault has its nearest correct twin.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: for f in *.c; do %check_mpilint $f 'mpilint-*' -- -I%S/Inputs || exit 1; done

//--- remainder-only-printed.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int each = 100 / size, first = rank * each, end = first + each;
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: '100 / size' drops a remainder that no rank handles: 1 element left over with 3 processes
  printf("%d left, last: %d\n", 100 % size, rank == size - 1);
  long sum = 0, total;
  for (int i = first; i < end; i++)
    sum += i;
  MPI_Reduce(&sum, &total, 1, MPI_LONG, MPI_SUM, 0, WORLD);
  return MPI_Finalize();
}

//--- root-takes-the-rest.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int each = 100 / size, first = rank * each, end = first + each;
  long sum = 0, total;
  for (int i = first; i < end; i++)
    sum += i;
  for (int i = size * each; rank == 0 && i < 100; i++)
    sum += i;
  MPI_Reduce(&sum, &total, 1, MPI_LONG, MPI_SUM, 0, WORLD);
  return MPI_Finalize();
}

//--- one-more-each.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int each = 100 / size, first = rank * each, end = first + each;
  long sum = 0, total;
  for (int i = first; i < end; i++)
    sum += i;
  if (rank < 100 % size)
    sum += size * each + rank;
  MPI_Reduce(&sum, &total, 1, MPI_LONG, MPI_SUM, 0, WORLD);
  return MPI_Finalize();
}

//--- starts-ignore-the-remainder.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int each = 100 / size, first = rank * each;
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: with 3 processes, the shares from '100 / size' overlap: item 33 of 100
  int end = first + each + (rank < 100 % size);
  long sum = 0, total;
  for (int i = first; i < end; i++)
    sum += i;
  MPI_Reduce(&sum, &total, 1, MPI_LONG, MPI_SUM, 0, WORLD);
  return MPI_Finalize();
}

//--- starts-follow-the-remainder.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int each = 100 / size, rest = 100 % size, first = rank * each + (rank < rest ? rank : rest);
  int end = first + each + (rank < rest);
  long sum = 0, total;
  for (int i = first; i < end; i++)
    sum += i;
  MPI_Reduce(&sum, &total, 1, MPI_LONG, MPI_SUM, 0, WORLD);
  return MPI_Finalize();
}

//--- strips.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  if (size < 2)
    MPI_Abort(WORLD, 1);
  double all[100] = {0}, own[100];
  int each = 100 / (size - 1), at = 0;
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: '100 / (size - 1)' drops a remainder that no rank handles: 1 element left over with 4
  for (int worker = 1; rank == 0 && worker < size; worker++) {
    int count = each;
    MPI_Send(&all[at], count, MPI_DOUBLE, worker, 0, WORLD);
    at += count;
  }
  if (rank != 0)
    MPI_Recv(own, 100, MPI_DOUBLE, 0, 0, WORLD, MPI_STATUS_IGNORE);
  return MPI_Finalize();
}

//--- strips-with-the-rest.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  if (size < 2)
    MPI_Abort(WORLD, 1);
  double all[100] = {0}, own[100];
  int each = 100 / (size - 1), at = 0;
  int rest = 100 % (size - 1);
  for (int worker = 1; rank == 0 && worker < size; worker++) {
    int count = each + (worker <= rest);
    MPI_Send(&all[at], count, MPI_DOUBLE, worker, 0, WORLD);
    at += count;
  }
  if (rank != 0)
    MPI_Recv(own, 100, MPI_DOUBLE, 0, 0, WORLD, MPI_STATUS_IGNORE);
  return MPI_Finalize();
}

//--- table-of-even-starts.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int n = atoi(argv[1]), *counts = malloc(size * sizeof(int)), *starts = malloc(size * sizeof(int));
  for (int p = 0; p < size; p++) {
    counts[p] = n / size + (p < n % size);
    // CHECK: :[[@LINE-1]]:{{.*}}: warning: with 2 processes, the shares from 'n / size' overlap: {{.*}} if the input is 5
    starts[p] = p * (n / size);
  }
  double *all = calloc(n, sizeof(double)), *own = malloc(counts[rank] * sizeof(double));
  MPI_Scatterv(all, counts, starts, MPI_DOUBLE, own, counts[rank], MPI_DOUBLE, 0, WORLD);
  return MPI_Finalize();
}

//--- table-of-running-starts.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int n = atoi(argv[1]), *counts = malloc(size * sizeof(int)), *starts = malloc(size * sizeof(int));
  for (int p = 0; p < size; p++) {
    counts[p] = n / size + (p < n % size);
    starts[p] = p == 0 ? 0 : starts[p - 1] + counts[p - 1];
  }
  double *all = calloc(n, sizeof(double)), *own = malloc(counts[rank] * sizeof(double));
  MPI_Scatterv(all, counts, starts, MPI_DOUBLE, own, counts[rank], MPI_DOUBLE, 0, WORLD);
  return MPI_Finalize();
}

//--- grows-after-its-allocation.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int each = 1000 / size;
  double *own = malloc(each * sizeof(double));
  if (rank == size - 1)
    each += 1000 % size;
  for (int i = 0; i < each; i++)
    own[i] = i;
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: with 3 processes, 'own[i]' reaches index 333 on rank 2, but its array has only 333 elements
  return MPI_Finalize();
}

//--- grows-before-its-allocation.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int each = 1000 / size;
  if (rank == size - 1)
    each += 1000 % size;
  double *own = malloc(each * sizeof(double));
  for (int i = 0; i < each; i++)
    own[i] = i;
  return MPI_Finalize();
}

//--- rounded-up.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int n = atoi(argv[1]), each = (n + size - 1) / size;
  double *all = malloc(n * sizeof(double));
  for (int i = rank * each; i < (rank + 1) * each; i++)
    all[i] = i;
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: with 2 processes, 'all[i]' reaches index 5 on rank 1, {{.*}} if the input is 5
  return MPI_Finalize();
}

//--- rounded-up-and-cut.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int n = atoi(argv[1]), each = (n + size - 1) / size;
  double *all = malloc(n * sizeof(double));
  for (int i = rank * each; i < (rank + 1) * each; i++)
    if (i < n)
      all[i] = i;
  return MPI_Finalize();
}

//--- too-short-at-any-count.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int own[4] = {0}, *all = malloc(2 * size * sizeof(int)), sum = 0;
  MPI_Gather(own, 4, MPI_INT, all, 4, MPI_INT, 0, WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: 'MPI_Gather' writes 4 elements per process to 'all'
  for (int i = 0; i < 4 * size; i++)
    sum += all[i];
  // CHECK-NOT: uneven-split]
  return MPI_Finalize();
}

//--- dealt-again-in-full.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  double all[100] = {0}, own[100];
  int *counts = malloc(size * sizeof(int)), *starts = malloc(size * sizeof(int));
  int each = 100 / size, left = 100;
  MPI_Scatter(all, each, MPI_DOUBLE, own, each, MPI_DOUBLE, 0, WORLD);
  counts[0] = each;
  starts[0] = 0;
  for (int p = 1; p < size; p++) {
    left -= each;
    counts[p] = each = left / (size - p);
    starts[p] = starts[p - 1] + counts[p - 1];
  }
  MPI_Scatterv(all, counts, starts, MPI_DOUBLE, own, counts[rank], MPI_DOUBLE, 0, WORLD);
  return MPI_Finalize();
}
