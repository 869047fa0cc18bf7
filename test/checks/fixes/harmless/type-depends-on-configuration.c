// The datatype is wrong in this configuration and right in the other; no one constant suits both.
// RUN: %check_mpilint %s 'mpilint-*' -- -DSINGLE
// RUN: %check_edits %s 'mpilint-*' -- -DSINGLE
#include <mpi.h>
#ifdef SINGLE
typedef float real;
#else
typedef double real;
#endif
void share(real *dt)
{
    // CHECK: :[[@LINE+1]]:22: warning: 'MPI_Bcast' describes 'dt', which holds 'real' (float), as
    MPI_Bcast(dt, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}
