// A wider datatype with the same count would overwrite the next member.
// RUN: %check_mpilint %s 'mpilint-*'
// RUN: %check_edits %s 'mpilint-*'
#include <mpi.h>
#include <stdio.h>
int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    struct {
        long long id[2];
        int owner[4];
    } s = {{5, 6}, {rank}};
    // CHECK: :[[@LINE+1]]:48: warning: 'MPI_Bcast' describes 's.id', which holds 'long long', as
    MPI_Bcast(s.id, sizeof s.id / sizeof(int), MPI_INT, 0, MPI_COMM_WORLD); /* count is in ints */
    if (rank == 1)
        printf("id %lld, owner %d\n", s.id[1], s.owner[0]);
    MPI_Finalize();
    return 0;
}
