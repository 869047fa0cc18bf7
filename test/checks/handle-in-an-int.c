// Only some libraries' handles fit an int.
// RUN: %check_mpilint %s mpilint-handle-misuse -- -Wno-incompatible-pointer-types
#include <mpi.h>

void in_an_int(MPI_Comm comm) {
  int copy;
  MPI_Comm_dup(comm, &copy);
  // CHECK-OPENMPI: :[[@LINE-1]]:22: warning: 'copy' is 'int', which is too small for the communicator
  // CHECK-OPENMPI: :[[@LINE-3]]:7: note: declare it as an MPI_Comm
  // CHECK-ABI: :[[@LINE-3]]:22: warning: 'copy' is 'int', which is too small for the communicator
  // CHECK-ABI: :[[@LINE-5]]:7: note: declare it as an MPI_Comm
}

void in_its_own_type(MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
}
