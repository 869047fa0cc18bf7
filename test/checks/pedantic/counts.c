// RUN: %check_both_ways
#include <limits.h>
#include <mpi.h>
#include <stddef.h>

void merely_a_wide_type(double *x, size_t n, MPI_Comm comm) {
  // PEDANTIC: :[[@LINE+1]]:16: warning: 'n' is narrowed to an int for 'MPI_Bcast', but it is a
  MPI_Bcast(x, n, MPI_DOUBLE, 0, comm);
}

void size_of_a_file(MPI_File file, char *text, MPI_Comm comm) {
  MPI_Offset bytes;
  MPI_File_get_size(file, &bytes);
  // CHECK: :[[@LINE+1]]:19: warning: 'bytes' is narrowed to an int for 'MPI_Bcast', but it comes
  MPI_Bcast(text, bytes, MPI_CHAR, 0, comm);
}

void guarded_size_of_a_file(MPI_File file, char *text, MPI_Comm comm) {
  MPI_Offset bytes;
  MPI_File_get_size(file, &bytes);
  if (bytes <= INT_MAX)
    MPI_Bcast(text, bytes, MPI_CHAR, 0, comm);
}

void count_of_a_file_access(MPI_File file, double *x, size_t n) {
  // CHECK: :[[@LINE+1]]:27: warning: 'n' is narrowed to an int for 'MPI_File_write', but it is not
  MPI_File_write(file, x, n, MPI_DOUBLE, MPI_STATUS_IGNORE);
}

void bytes_of_bulk_data(double *x, size_t n, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:16: warning: 'n * sizeof *x' is narrowed to an int for 'MPI_Bcast', but it
  MPI_Bcast(x, n * sizeof *x, MPI_BYTE, 0, comm);
}

void product_of_extents(double *x, size_t rows, size_t columns, MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:16: warning: 'rows * columns' is narrowed to an int for 'MPI_Bcast', but it
  MPI_Bcast(x, rows * columns, MPI_DOUBLE, 0, comm);
}

void total_over_the_ranks(double *x, const long *counts, MPI_Comm comm) {
  int size;
  long total = 0;
  MPI_Comm_size(comm, &size);
  for (int peer = 0; peer < size; ++peer)
    total += counts[peer];
  // CHECK: :[[@LINE+1]]:16: warning: 'total' is narrowed to an int for 'MPI_Bcast', but it is a
  MPI_Bcast(x, total, MPI_DOUBLE, 0, comm);
}

void total_over_something_else(double *x, const long *counts, int parts, MPI_Comm comm) {
  long total = 0;
  for (int part = 0; part < parts; ++part)
    total += counts[part];
  // PEDANTIC: :[[@LINE+1]]:16: warning: 'total' is narrowed to an int for 'MPI_Bcast', but it is a
  MPI_Bcast(x, total, MPI_DOUBLE, 0, comm);
}
