// A comparison gives an int whatever it compares, so the cast goes around it.
// RUN: %check_mpilint %s 'mpilint-*'
// RUN: %check_edits %s 'mpilint-*'
#include <mpi.h>
void skip(MPI_File f, int rank, int rows, int cols)
{
    // CHECK: :[[@LINE+1]]:33: warning: the offset '(rank > 0) * rows' is computed in 'int', which
    MPI_File_seek(f, (rank > 0) * rows * cols, MPI_SEEK_SET);
    // FIX: MPI_File_seek(f, ((MPI_Offset)(rank > 0)) * rows * cols, MPI_SEEK_SET);
}
