// Without its P, the call would be to the wrapper itself.
// REQUIRES: mpich
// RUN: %check_mpilint %s 'mpilint-*' --mpi=mpich
// RUN: %check_edits %s 'mpilint-*' --mpi=mpich
#include <mpi.h>
int MPI_Bcast_c(void *b, MPI_Count n, MPI_Datatype t, int root, MPI_Comm c)
{
    // CHECK: :[[@LINE+1]]:26: warning: 'n' is narrowed to an int for 'MPI_Bcast', but it comes from
    return PMPI_Bcast(b, (int)n, t, root, c);
    // FIX-NOTES: return PMPI_Bcast_c(b, n, t, root, c);
}
