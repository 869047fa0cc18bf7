// Each trip passes its own number round the ring, and the root is worked out from what arrives.
#include <mpi.h>

int main(int argc, char **argv)
{
    int rank, size, step, other = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    for (step = 0; step < 3; step++)
        MPI_Sendrecv(&step, 1, MPI_INT, (rank + 1) % size, 0, &other, 1, MPI_INT,
                     (rank + size - 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Bcast(&step, 1, MPI_INT, step - other - 1, MPI_COMM_WORLD);
    return MPI_Finalize();
}
