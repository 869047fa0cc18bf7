// A wrapper takes by reference what MPI takes by address.
// RUN: %audit

//--- link.h
#include <mpi.h>
void post(const double *data, int n, int to, MPI_Request &request);
void share(double &value);

//--- link.cpp
#include "link.h"
void post(const double *data, int n, int to, MPI_Request &request) {
  MPI_Isend(data, n, MPI_DOUBLE, to, 0, MPI_COMM_WORLD, &request);
}
void share(double &value) { MPI_Bcast(&value, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD); }

//--- user.cpp
#include "link.h"

void kept(const double *data, int to, MPI_Request *requests) {
  post(data, 4, to, requests[0]);
  double step = 0;
  share(step);
}

void completed(const double *data, int to) {
  MPI_Request request;
  post(data, 4, to, request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void forgotten(const double *data, int to) {
  MPI_Request request;
  post(data, 4, to, request);
  // CHECK: user.cpp:[[@LINE-1]]:3: warning: the request 'request' of 'MPI_Isend' is not completed
}
