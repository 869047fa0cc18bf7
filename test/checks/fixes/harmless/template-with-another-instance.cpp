// 'x.data()' would not compile for a double.
// RUN: %check_mpilint %s 'mpilint-*'
// RUN: %check_edits %s 'mpilint-*'
#include <mpi.h>
#include <cstdio>
#include <vector>
template <class T> void share(T &x, int n)
{
    // CHECK: :[[@LINE+1]]:15: warning: 'MPI_Bcast' is given the vector object 'x', not its elements
    MPI_Bcast(&x, n, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}
int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    double dt = 1;
    std::vector<double> v(3);
    share(dt, 1); // a correct use
    if (argc > 1)
        share(v, 3);
    printf("%g\n", dt);
    MPI_Finalize();
}
