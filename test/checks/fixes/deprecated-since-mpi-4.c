// Whether a program may rely on MPI 4 is the author's choice.
// REQUIRES: mpich
// RUN: %check_edits %s mpilint-deprecated --mpi=mpich
#include <mpi.h>

// The mark of MPI 4.1, which the header may lack.
int MPI_Buffer_flush(void);

void new_name_needs_mpi_4(MPI_Datatype type, MPI_Count *size) {
  MPI_Type_size_x(type, size);
  // FIX-NOTES: MPI_Type_size_c(type, size);
}
