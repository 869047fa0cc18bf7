// RUN: %each_mpi not %mpilint --dump-state %s -- -I"$mpi" | FileCheck %s
#include <mpi.h>
#include <stdlib.h>

static void pass_on(double *data, int count, int rank) {
  MPI_Request request;
  MPI_Isend(data + 1, count, MPI_DOUBLE, rank - 1, 0, MPI_COMM_WORLD, &request);
  data[1] = 0;
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void shift(int cells) {
  int rank, size;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  double *data = malloc((cells / size + 1) * sizeof(double));
  if (rank > 0 && cells >= size)
    pass_on(data, cells / size, rank);
  free(data);
}

// CHECK:      ; unit {{.*}}dump-state.c
// CHECK:      dump-state.c:7:3: MPI_Isend
// CHECK-NEXT:   in shift, the entry
// CHECK-NEXT:   in pass_on, called at {{.*}}dump-state.c:18:5
// CHECK-NEXT:   1 buffer = &[[DATA:#[0-9]+]] + 8 // 'data + 1'
// CHECK-NEXT:   2 count = u1 / size
// CHECK-NEXT:   3 type = MPI_DOUBLE
// CHECK-NEXT:   4 dest = rank - 1
// CHECK:        object [[DATA]]: Heap of 'double', 8*(u1 / size) + 8 bytes
// CHECK:        guard rank {{>|>=}}
// CHECK:        where u1: {{.*}}Supplied
// CHECK:      dump-state.c:9:3: MPI_Wait
// CHECK:        handle h{{[0-9]+}}: request, Active, made by MPI_Isend
// CHECK-NEXT:     reads 8*(u1 / size) bytes at &[[DATA]] + 8
// CHECK:      dump-state.c:8:3: warning: {{.*}} [mpilint-buffer-in-flight]
