// What a function of another unit does with a handle: in a small project, and in one too large to link.
// RUN: %audit

//--- padding.c
// RUN: %python -c "print('// padding\n' * 50000)" >>padding.c
// RUN: %S/../../cli/Inputs/exits 1 mpilint --no-cache | FileCheck %s --implicit-check-not=warning:

//--- helpers.c
#include <mpi.h>
void spread(void *data, MPI_Datatype type, MPI_Comm comm);
void spread_twice(void *data, MPI_Datatype type, MPI_Comm comm) {
  spread(data, type, comm);
  spread(data, type, comm);
}
int width(MPI_Datatype type) {
  int bytes;
  MPI_Type_size(type, &bytes);
  return bytes;
}
void retire(MPI_Comm comm) {
  MPI_Barrier(comm);
  MPI_Comm_free(&comm);
}

//--- spread.c
#include <mpi.h>
void spread(void *data, MPI_Datatype type, MPI_Comm comm) {
  MPI_Bcast(data, 1, type, 0, comm);
  MPI_Barrier(comm);
}

//--- user.c
#include <mpi.h>
void spread_twice(void *data, MPI_Datatype type, MPI_Comm comm);
int width(MPI_Datatype type);
void retire(MPI_Comm comm);

void lent(double *data, MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
  // CHECK-DAG: user.c:[[@LINE-1]]:3: warning: the communicator 'copy' is never freed
  spread_twice(data, MPI_DOUBLE, copy);
}

void given_away(MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
  retire(copy);
}

void uncommitted(double *data, MPI_Comm comm) {
  MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_DOUBLE, &pair);
  spread_twice(data, pair, comm);
  // CHECK-DAG: warning: {{.*}}, which has not been committed
  MPI_Type_free(&pair);
}

int only_measured(void) {
  MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_DOUBLE, &pair);
  int bytes = width(pair);
  MPI_Type_free(&pair);
  return bytes;
}
