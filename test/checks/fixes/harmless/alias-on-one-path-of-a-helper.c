// MPI_IN_PLACE would break the caller that gives two buffers.
// RUN: %check_mpilint %s 'mpilint-*'
// RUN: %check_edits %s 'mpilint-*'
#include <mpi.h>
#include <stdio.h>
static void sum(const double *in, double *out)
{
    const double *src = in ? in : out;
    // CHECK: :[[@LINE+1]]:19: warning: the send buffer 'src' and the receive buffer '&a' of
    MPI_Allreduce(src, out, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}
int main(int argc, char **argv)
{
    double a = 1, b = 2, total = 0;
    MPI_Init(&argc, &argv);
    sum(NULL, &a);
    sum(&b, &total); /* a correct call */
    printf("total %g\n", total);
    MPI_Finalize();
    return 0;
}
