// A handle in a member or global needs some function of the project to finish with it.
// RUN: %audit

//--- halo.h
#include <mpi.h>
struct halo {
  double in[2], out[2];
  MPI_Request waited, forgotten, passed_on;
  MPI_Datatype committed, uncommitted, building_block;
  MPI_Comm freed, leaked, freed_by_accessor;
  MPI_File closed, left_open;
};

//--- start.c
#include "halo.h"
void post(struct halo *halo) {
  MPI_Ibarrier(MPI_COMM_WORLD, &halo->waited);
  MPI_Ibarrier(MPI_COMM_WORLD, &halo->passed_on);
  MPI_Ibarrier(MPI_COMM_WORLD, &halo->forgotten);
  // CHECK: start.c:[[@LINE-1]]:{{.*}} warning: the request 'forgotten' {{.*}} [mpilint-request-lifecycle]
  // CHECK: halo.h:{{.*}} note: it is kept here
}

void make_types(struct halo *halo) {
  MPI_Type_contiguous(1, MPI_DOUBLE, &halo->building_block);
  MPI_Type_contiguous(2, halo->building_block, &halo->committed);
  MPI_Type_contiguous(2, MPI_DOUBLE, &halo->uncommitted);
  // CHECK: start.c:[[@LINE-1]]:{{.*}} warning: the datatype 'uncommitted' {{.*}} [mpilint-handle-misuse]
}

void make_communicators(struct halo *halo) {
  MPI_Comm_dup(MPI_COMM_WORLD, &halo->freed);
  MPI_Comm_dup(MPI_COMM_WORLD, &halo->freed_by_accessor);
  MPI_Comm_dup(MPI_COMM_WORLD, &halo->leaked);
  // CHECK: start.c:[[@LINE-1]]:{{.*}} warning: {{.*}} 'leaked' {{.*}} [mpilint-handle-leak]
}

void open_files(struct halo *halo) {
  MPI_File_open(MPI_COMM_WORLD, "a", MPI_MODE_RDONLY, MPI_INFO_NULL, &halo->closed);
  MPI_File_open(MPI_COMM_WORLD, "b", MPI_MODE_RDONLY, MPI_INFO_NULL, &halo->left_open);
  // CHECK: start.c:[[@LINE-1]]:{{.*}} warning: the file 'left_open' {{.*}} [mpilint-handle-leak]
}

//--- finish.c
#include "halo.h"
void retire(MPI_Request *request);
static MPI_Comm *spare(struct halo *halo) { return &halo->freed_by_accessor; }

void share(struct halo *halo) {
  MPI_Type_commit(&halo->committed);
  MPI_Bcast(halo->in, 1, halo->committed, 0, halo->freed);
  MPI_Bcast(halo->out, 1, halo->uncommitted, 0, halo->leaked);
}

void finish(struct halo *halo) {
  MPI_Wait(&halo->waited, MPI_STATUS_IGNORE);
  retire(&halo->passed_on);
  MPI_Type_free(&halo->committed);
  MPI_Type_free(&halo->uncommitted);
  MPI_Type_free(&halo->building_block);
  MPI_Comm_free(&halo->freed);
  MPI_Comm_free(spare(halo));
  MPI_File_close(&halo->closed);
}
