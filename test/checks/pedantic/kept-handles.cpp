// A kept handle that nothing frees matters by default if more than one may be made.
// RUN: %check_both_ways
#include <mpi.h>

static MPI_Comm lasting;
void make_global() { MPI_Comm_dup(MPI_COMM_WORLD, &lasting); }
// PEDANTIC: :[[@LINE-1]]:{{.*}} warning: the communicator 'lasting' is never freed

static MPI_File journal;
void open_global() { MPI_File_open(MPI_COMM_WORLD, "a", MPI_MODE_RDONLY, MPI_INFO_NULL, &journal); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: the file 'journal' is never closed

static MPI_Comm freed;
void make_freed() { MPI_Comm_dup(MPI_COMM_WORLD, &freed); }
void release() { MPI_Comm_free(&freed); }
