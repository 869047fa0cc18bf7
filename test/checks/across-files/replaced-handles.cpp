// A free that only makes way for the next handle, and a commit of the one just made, do not stand
// for the others.
// RUN: %audit

//--- classes.h
#include <mpi.h>
struct Writer {
  MPI_Comm left, freed, freed_on_request;
  MPI_Datatype row, column, resized;
  ~Writer();
  void regroup(int colour), attach(MPI_Comm comm), lay_out(int n), refine(int n), finish();
  void share(double *data);
};

//--- make.cpp
#include "classes.h"
void Writer::regroup(int colour) {
  MPI_Comm_free(&left);
  MPI_Comm_split(MPI_COMM_WORLD, colour, 0, &left);
  // CHECK: make.cpp:[[@LINE-1]]:3: warning: the communicator 'left' is freed only to be replaced
  MPI_Comm_free(&freed);
  MPI_Comm_split(MPI_COMM_WORLD, colour, 0, &freed);
}

void Writer::attach(MPI_Comm comm) {
  MPI_Comm_free(&freed_on_request);
  if (comm != MPI_COMM_NULL)
    MPI_Comm_dup(comm, &freed_on_request);
}

void Writer::lay_out(int n) {
  MPI_Type_contiguous(n, MPI_DOUBLE, &row);
  MPI_Type_commit(&row);
  if (n > 1)
    MPI_Type_vector(n, 1, n, MPI_DOUBLE, &column);
  else
    MPI_Type_contiguous(1, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  MPI_Type_vector(n, 1, n, MPI_DOUBLE, &resized);
}

void Writer::finish() {
  MPI_Type_create_resized(resized, 0, sizeof(double), &resized);
  MPI_Type_commit(&resized);
}

void Writer::refine(int n) {
  MPI_Type_free(&row);
  MPI_Type_contiguous(2 * n, MPI_DOUBLE, &row);
  // CHECK: make.cpp:[[@LINE-1]]:3: warning: the datatype 'row' {{.*}} commits the one that is made here
}

//--- use.cpp
#include "classes.h"
void Writer::share(double *data) {
  MPI_Bcast(data, 1, row, 0, left);
  MPI_Bcast(data, 1, column, 0, freed);
  MPI_Bcast(data, 1, resized, 0, freed_on_request);
}

Writer::~Writer() {
  MPI_Comm_free(&freed);
  attach(MPI_COMM_NULL);
  MPI_Type_free(&row);
  MPI_Type_free(&column);
  MPI_Type_free(&resized);
}
