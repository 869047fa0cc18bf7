// The steps are called through a table, and only once main has turned larger runs away.
#include <mpi.h>

#define MOST 12
static int width;

static void gather_loads(void)
{
    int loads[MOST], mine = 1;
    MPI_Allgather(&mine, 1, MPI_INT, loads, 1, MPI_INT, MPI_COMM_WORLD);
}

static void rest(void) { MPI_Barrier(MPI_COMM_WORLD); }

void (*steps[])(void) = {gather_loads, rest};

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_size(MPI_COMM_WORLD, &width);
    if (width > MOST)
        goto done;
    steps[argc % 2]();
done:
    return MPI_Finalize();
}
