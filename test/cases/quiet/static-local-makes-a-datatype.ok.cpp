// The initialiser runs on the first call, which comes after MPI_Init.
#include <mpi.h>

static MPI_Datatype pairType()
{
    static MPI_Datatype pair = [] {
        MPI_Datatype made;
        MPI_Type_contiguous(2, MPI_DOUBLE, &made);
        MPI_Type_commit(&made);
        return made;
    }();
    return pair;
}

int main(int argc, char **argv)
{
    double point[2] = {1, 2};
    MPI_Init(&argc, &argv);
    MPI_Bcast(point, 1, pairType(), 0, MPI_COMM_WORLD);
    return MPI_Finalize();
}
