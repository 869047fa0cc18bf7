// A function with no source is told when the count is wrong, and may well end the run.
#include <mpi.h>

void announce(const char *text);

int main(int argc, char **argv)
{
    int rank, size, pair[2];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (rank == 0 && size != 2)
        announce("this needs two processes");
    MPI_Allgather(&rank, 1, MPI_INT, pair, 1, MPI_INT, MPI_COMM_WORLD);
    return MPI_Finalize();
}
