// An edit in a template changes instances that this unit does not have.
// RUN: %check_mpilint %s 'mpilint-*'
// RUN: %check_edits %s 'mpilint-*'
#include <mpi.h>

template <class T> void share(T *x, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:19: warning: 'MPI_Bcast' describes 'x', which holds 'double', as
  MPI_Bcast(x, 1, MPI_FLOAT, 0, comm);
}
template void share(double *, MPI_Comm);

void share_outside_a_template(double *x, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:19: warning: 'MPI_Bcast' describes 'x', which holds 'double', as
  MPI_Bcast(x, 1, MPI_FLOAT, 0, comm);
  // FIX-NOTES: MPI_Bcast(x, 1, MPI_DOUBLE, 0, comm);
}

template <class Index> struct Reader {
  void seek(MPI_File file, Index row, Index width) {
    // CHECK: :[[@LINE+1]]:29: warning: the offset 'row * width' is computed in 'int', which
    MPI_File_seek(file, row * width, MPI_SEEK_SET);
  }
};
template struct Reader<int>;

void seek_in_a_generic_lambda(MPI_File file, int row, int width) {
  auto seek = [file](auto a, auto b) {
    // CHECK: :[[@LINE+1]]:27: warning: the offset 'a * b' is computed in 'int', which overflows at
    MPI_File_seek(file, a * b, MPI_SEEK_SET);
  };
  seek(row, width);
}

void seek_outside_a_template(MPI_File file, int row, int width) {
  // CHECK: :[[@LINE+1]]:27: warning: the offset 'row * width' is computed in 'int', which overflows
  MPI_File_seek(file, row * width, MPI_SEEK_SET);
  // FIX: MPI_File_seek(file, static_cast<MPI_Offset>(row) * width, MPI_SEEK_SET);
}

template <class T> void edit_suits_every_instance(T *request) {
  // CHECK: :[[@LINE+1]]:21: warning: 'MPI_Wait' is given 'nullptr' for its status, but only some
  MPI_Wait(request, nullptr);
  // FIX: MPI_Wait(request, MPI_STATUS_IGNORE);
}
template void edit_suits_every_instance(MPI_Request *);
