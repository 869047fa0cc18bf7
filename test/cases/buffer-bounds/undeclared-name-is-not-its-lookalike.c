// Clang takes the misspelt name for a scalar nearby, which must not be reported as too small.
// error: use of undeclared identifier
#include <mpi.h>

int main(int argc, char **argv)
{
    int score = 1, pair[2], board[5] = {0};
    MPI_Init(&argc, &argv);
    MPI_Scatter(board, 2, MPI_INT, pair, 2, MPI_INT, 0, MPI_COMM_WORLD); // expect: buffer-bounds
    MPI_Gather(&score, 1, MPI_INT, &scores, 1, MPI_INT, 0, MPI_COMM_WORLD);
    MPI_Finalize();
    return 0;
}
