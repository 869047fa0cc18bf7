// The guard needs a variable, whose usual name is in use.
// RUN: %check_mpilint %s 'mpilint-*'
// RUN: %check_edits %s 'mpilint-*'
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv)
{
    int rank, process_count = 0;
    int seeds[2] = {1, 2}, o[3] = {0};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    // CHECK: :[[@LINE+1]]:23: warning: 'seeds[rank]' lies past the end of its array with 3 or more
    printf("%d %d\n", seeds[rank] + o[rank], process_count);
    // FIX-NOTES: int process_count2;
    // FIX-NOTES: MPI_Comm_size(MPI_COMM_WORLD, &process_count2);
    // FIX-NOTES: if (process_count2 > 2) MPI_Abort(MPI_COMM_WORLD, 1);
    MPI_Finalize();
    return 0;
}
