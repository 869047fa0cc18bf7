// The operation loops over the process count, which is kept for it only when that fits the table.
#include <mpi.h>

#define MOST 16
static int width;

static void add_rows(void *in, void *inout, int *length, MPI_Datatype *type)
{
    int row[MOST], element_bytes;
    MPI_Type_size(*type, &element_bytes);
    for (int k = 0; k < width; k++)
        row[k] = ((int *)in)[k];
    ((int *)inout)[0] += row[0] + element_bytes;
}

static void prepare(MPI_Comm comm)
{
    MPI_Comm_size(comm, &width);
}

int main(int argc, char **argv)
{
    int size, mine[MOST] = {0}, all[MOST];
    MPI_Op op;
    MPI_Init(&argc, &argv);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Op_create(add_rows, 1, &op);
    if (size <= MOST) {
        prepare(MPI_COMM_WORLD);
        MPI_Allreduce(mine, all, MOST, MPI_INT, op, MPI_COMM_WORLD);
    }
    MPI_Op_free(&op);
    return MPI_Finalize();
}
