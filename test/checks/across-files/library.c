// With no main, the units of a small project enter each other's functions that reach MPI.
// RUN: %audit

//--- halo.h
#include <mpi.h>
struct halo {
  MPI_Request requests[2];
  MPI_Comm comm;
};
void begin(struct halo *halo, double *edge, double *ghost, int peer);
void end(struct halo *halo);

//--- halo.c
#include "halo.h"
void begin(struct halo *halo, double *edge, double *ghost, int peer) {
  MPI_Irecv(ghost, 1, MPI_DOUBLE, peer, 0, halo->comm, &halo->requests[0]);
  MPI_Isend(edge, 1, MPI_DOUBLE, peer, 0, halo->comm, &halo->requests[1]);
}
void end(struct halo *halo) {
  MPI_Wait(&halo->requests[0], MPI_STATUS_IGNORE);
  MPI_Wait(&halo->requests[1], MPI_STATUS_IGNORE);
}

//--- step.c
#include "halo.h"
double too_early(struct halo *halo, double *edge, int peer) {
  double ghost;
  begin(halo, edge, &ghost, peer);
  double next = ghost;
  // CHECK: step.c:[[@LINE-1]]:17: warning: 'ghost' is read while 'MPI_Irecv' may still be writing it
  // CHECK: halo.c:{{.*}} note: the operation starts here
  end(halo);
  return next;
}

double in_time(struct halo *halo, double *edge, int peer) {
  double ghost;
  begin(halo, edge, &ghost, peer);
  end(halo);
  return ghost;
}
