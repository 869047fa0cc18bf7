// RUN: %check_mpilint %s 'mpilint-*'
#include <mpi.h>

void address_of_pointer_also_overruns(double *row, MPI_Comm comm) {
  MPI_Bcast(&row, 100, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' is given the address of the pointer 'row'
}

void wider_datatype_also_overruns(MPI_Comm comm) {
  float row[4] = {0};
  MPI_Bcast(row, 4, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:21: warning: 'MPI_Bcast' describes 'row', which holds 'float', as 'MPI_DOUBLE'
}

void value_is_also_of_another_type(int n, MPI_Comm comm) {
  MPI_Bcast(n, 1, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' is given the value of 'n' where it needs an address
}

void literal_root_is_also_invalid(int n, MPI_Comm comm) {
  MPI_Bcast(&n, 1, MPI_INT, 3, comm);
  // CHECK: :[[@LINE-1]]:29: warning: 'MPI_Bcast' names rank 3, which does not exist with fewer than 4 processes
  // CHECK: :[[@LINE-2]]:29: note: this needs at least 4 processes
}

void unsigned_product_is_also_narrow(MPI_File file, unsigned row, unsigned width) {
  MPI_File_seek(file, row * width, MPI_SEEK_SET);
  // CHECK: :[[@LINE-1]]:27: warning: the offset 'row * width' is computed in 'unsigned int', which wraps at 2^32
  // CHECK: :[[@LINE-2]]:23: note: 'MPI_File_seek' takes it as an MPI_Offset here
}
