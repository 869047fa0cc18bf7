// The helper would change only half of a wider 'left'.
// RUN: %check_mpilint %s 'mpilint-*'
// RUN: %check_edits %s 'mpilint-*'
#include <mpi.h>
#include <stdio.h>
static void skip_header(int *left)
{
    *left -= 8;
}
int main(int argc, char **argv)
{
    MPI_File f;
    MPI_Offset bytes;
    MPI_Init(&argc, &argv);
    MPI_File_open(MPI_COMM_WORLD, argv[1], MPI_MODE_RDONLY, MPI_INFO_NULL, &f);
    MPI_File_get_size(f, &bytes);
    // CHECK: :[[@LINE+1]]:16: warning: the offset 'bytes' is kept in 'int', which loses its upper
    int left = bytes;
    skip_header(&left);
    puts(left < 0 ? "too short" : "ok");
    MPI_File_close(&f);
    MPI_Finalize();
    return 0;
}
