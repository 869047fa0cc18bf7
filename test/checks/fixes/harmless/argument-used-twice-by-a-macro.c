// One edit would change both buffers.
// RUN: %check_mpilint %s 'mpilint-*'
// RUN: %check_edits %s 'mpilint-*'
#include <mpi.h>
#include <stdio.h>
#define GLOBAL_SUM(x) MPI_Allreduce(x, x, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD)
int main(int argc, char **argv)
{
    int n = 2;
    MPI_Init(&argc, &argv);
    // CHECK: :[[@LINE+1]]:16: warning: the send buffer '&n' and the receive buffer '&n' of
    GLOBAL_SUM(&n);
    printf("%d\n", n);
    MPI_Finalize();
    return 0;
}
