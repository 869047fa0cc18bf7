// All ranks send first. The counter of the long loop before that is what they send.
#include <mpi.h>

int main(int argc, char **argv)
{
    int rank, size, step, other;
    double error = 1;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    for (step = 0; step < 100000; step++)
        MPI_Allreduce(MPI_IN_PLACE, &error, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    MPI_Ssend(&step, 1, MPI_INT, (rank + 1) % size, 0, MPI_COMM_WORLD); // expect: deadlock
    MPI_Recv(&other, 1, MPI_INT, (rank + size - 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}
