// A function is known by what it does, and not by a "free" in its name.
// RUN: %audit

//--- memory.h
void give_back(void *memory);
void free_when_done(void *requests);

//--- memory.c
#include "memory.h"
#include <mpi.h>
#include <stdlib.h>
void give_back(void *memory) { free(memory); }
void free_when_done(void *requests) {
  MPI_Waitall(1, requests, MPI_STATUSES_IGNORE);
  free(requests);
}

//--- user.c
#include "memory.h"
#include <mpi.h>
#include <stdlib.h>
void free_of_a_library(void *requests);

void request_is_thrown_away(MPI_Comm comm) {
  MPI_Request *requests = malloc(sizeof *requests);
  // CHECK: user.c:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [mpilint-request-lifecycle]
  MPI_Ibarrier(comm, requests);
  give_back(requests);
}

void request_is_completed_first(MPI_Comm comm) {
  MPI_Request *requests = malloc(sizeof *requests);
  MPI_Ibarrier(comm, requests);
  MPI_Wait(requests, MPI_STATUS_IGNORE);
  give_back(requests);
}

void callee_completes_the_request(MPI_Comm comm) {
  MPI_Request *requests = malloc(sizeof *requests);
  MPI_Ibarrier(comm, requests);
  free_when_done(requests);
}

void unseen_callee_may_complete_it(MPI_Comm comm) {
  MPI_Request *requests = malloc(sizeof *requests);
  MPI_Ibarrier(comm, requests);
  free_of_a_library(requests);
}
