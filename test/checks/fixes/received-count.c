// RUN: %check_fix %s 'mpilint-*' --fix-notes
#include <mpi.h>

long long form_that_the_header_has(MPI_File file, double *data) {
  MPI_Status status;
  int bytes;
  // CHECK-FIXES: MPI_Count bytes;
  MPI_File_read(file, data, 1 << 29, MPI_DOUBLE, &status);
  MPI_Get_count(&status, MPI_BYTE, &bytes);
  // CHECK-FIXES-OPENMPI: MPI_Get_elements_x(&status, MPI_BYTE, &bytes);
  // CHECK-FIXES-MPICH: MPI_Get_count_c(&status, MPI_BYTE, &bytes);
  // CHECK-FIXES-ABI: MPI_Get_count_c(&status, MPI_BYTE, &bytes);
  return bytes;
}
