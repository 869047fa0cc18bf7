// Committing 't[k++]' would step 'k' again.
// RUN: %check_mpilint %s 'mpilint-*'
// RUN: %check_edits %s 'mpilint-*'
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv)
{
    int rank, k = 0;
    MPI_Datatype t[2];
    int b[4] = {0};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Type_contiguous(4, MPI_INT, &t[k++]);
    // CHECK: :[[@LINE+1]]:21: warning: 'MPI_Bcast' is given the datatype 't[0]', which has not been
    MPI_Bcast(b, 1, t[0], 0, MPI_COMM_WORLD);
    MPI_Type_free(&t[0]);
    MPI_Finalize();
    return 0;
}
