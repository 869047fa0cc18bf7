// RUN: %check_mpilint %s mpilint-count-overflow --pedantic
#include <assert.h>
#include <limits.h>
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

void file_size_as_count(MPI_File file, char *data) {
  MPI_Offset bytes;
  MPI_File_get_size(file, &bytes);
  MPI_File_read(file, data, bytes, MPI_BYTE, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:29: warning: 'bytes' is narrowed to an int for 'MPI_File_read'
}

void by_cast(MPI_File file, char *data, MPI_Offset bytes) {
  MPI_File_read(file, data, (int)bytes, MPI_BYTE, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:29: warning: 'bytes' is narrowed to an int for 'MPI_File_read'
}

void through_int_variable(FILE *in, char *data, MPI_Comm comm) {
  int bytes = ftell(in);
  MPI_Bcast(data, bytes, MPI_CHAR, 0, comm);
  // CHECK: :[[@LINE-1]]:19: warning: 'ftell(in)' is narrowed to an int for 'MPI_Bcast'
  // CHECK: :[[@LINE-3]]:15: note: it is narrowed here
}

void from_stat(const char *path, char *data, MPI_Comm comm) {
  struct stat about;
  stat(path, &about);
  MPI_Bcast(data, about.st_size, MPI_CHAR, 0, comm);
  // CHECK: :[[@LINE-1]]:19: warning: 'about.st_size' is narrowed to an int for 'MPI_Bcast'
}

void unbounded_variable(double *data, size_t n, MPI_Comm comm) {
  MPI_Bcast(data, n, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:19: warning: 'n' is narrowed to an int for 'MPI_Bcast'
}

void unbounded_product(double *data, int nx, int ny, MPI_Comm comm) {
  MPI_Bcast(data, (int64_t)nx * ny, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:19: warning: '(int64_t)nx * ny' is narrowed to an int for 'MPI_Bcast'
}

void product_of_unknown_ints(double *data, int nx, int ny, MPI_Comm comm) {
  MPI_Bcast(data, nx * ny, MPI_DOUBLE, 0, comm);
}

void int_arithmetic_overflows(double *data, MPI_Comm comm) {
  int side = 2048;
  MPI_Bcast(data, side * side * side, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:19: warning: the count of 'MPI_Bcast' comes from 'side * side * side', which overflows 'int'
}

void constant_too_large(char *data, MPI_Comm comm) {
  size_t large = 3UL << 30, small = 1UL << 30;
  MPI_Bcast(data, large, MPI_CHAR, 0, comm);
  // CHECK: :[[@LINE-1]]:19: warning: 'large' is narrowed to an int for 'MPI_Bcast'
  MPI_Bcast(data, small, MPI_CHAR, 0, comm);
}

void datatype_length(MPI_Count n, MPI_Datatype *type) {
  MPI_Type_contiguous(n, MPI_BYTE, type);
  // CHECK: :[[@LINE-1]]:23: warning: 'n' is narrowed to an int for 'MPI_Type_contiguous'
}

static void share(void *data, int n, MPI_Comm comm) { MPI_Bcast(data, n, MPI_BYTE, 0, comm); }
void through_wrapper(char *data, MPI_Offset bytes, MPI_Comm comm) {
  share(data, bytes, comm);
  // CHECK: :[[@LINE-1]]:15: warning: 'bytes' is narrowed to an int for 'MPI_Bcast'
  // CHECK: :[[@LINE-4]]:55: note: it is passed on to 'MPI_Bcast' here
}

void guarded_by_abort(char *data, size_t n, MPI_Comm comm) {
  if (n > INT_MAX)
    MPI_Abort(comm, 1);
  MPI_Bcast(data, (int)n, MPI_CHAR, 0, comm);
}

void guarded_by_assert(char *data, int64_t n, MPI_Comm comm) {
  assert(n < INT_MAX);
  MPI_Bcast(data, n, MPI_CHAR, 0, comm);
}

int guarded_by_round_trip(char *data, int64_t n, MPI_Comm comm) {
  int count = (int)n;
  if (count != n)
    return 1;
  return MPI_Bcast(data, count, MPI_CHAR, 0, comm);
}

int guarded_by_division(double *data, size_t n, MPI_Comm comm) {
  if (n > INT_MAX / sizeof(double))
    return 1;
  return MPI_Bcast(data, n * sizeof(double), MPI_BYTE, 0, comm);
}

void guard_too_loose(char *data, size_t n, MPI_Comm comm) {
  assert(n <= UINT_MAX);
  MPI_Bcast(data, n, MPI_CHAR, 0, comm);
  // CHECK: :[[@LINE-1]]:19: warning: 'n' is narrowed to an int for 'MPI_Bcast'
}

void in_chunks(char *data, size_t n, MPI_Comm comm) {
  while (n > 0) {
    int part = n > INT_MAX ? INT_MAX : (int)n;
    MPI_Bcast(data, part, MPI_CHAR, 0, comm);
    data += part;
    n -= part;
  }
}

void blocks_and_remainder(char *data, size_t n, MPI_Comm comm) {
  const size_t block = 1 << 30;
  size_t blocks = n / block;
  for (size_t i = 0; i < blocks; i++)
    MPI_Bcast(data + i * block, block, MPI_CHAR, 0, comm);
  MPI_Bcast(data + blocks * block, n % block, MPI_CHAR, 0, comm);
}

void remainder_by_subtraction(char *data, size_t n, MPI_Comm comm) {
  size_t whole = n / 4096 * 4096;
  MPI_Bcast(data + whole, n - whole, MPI_CHAR, 0, comm);
}

void larger_datatype(char *data, size_t n, MPI_Datatype gigabyte, MPI_Comm comm) {
  MPI_Bcast(data, n / INT_MAX, gigabyte, 0, comm);
}

void small_by_nature(char *text, double *data, int n, MPI_Comm comm) {
  MPI_Bcast(text, strlen(text) + 1, MPI_CHAR, 0, comm);
  size_t length = strlen(text);
  MPI_Bcast(text, length, MPI_CHAR, 0, comm);
  MPI_Bcast(data, n * sizeof(double), MPI_BYTE, 0, comm);
  long widened = n;
  MPI_Bcast(data, widened, MPI_DOUBLE, 0, comm);
}

static void share_words(long *words, size_t n, MPI_Comm comm) {
  MPI_Bcast(words, n, MPI_LONG, 0, comm);
}

void every_caller_is_small(long *words, MPI_Comm comm) { share_words(words, 4, comm); }

int received_bytes(MPI_File file, double *data) {
  MPI_Status status;
  int n;
  MPI_File_read(file, data, 1 << 29, MPI_DOUBLE, &status);
  MPI_Get_count(&status, MPI_BYTE, &n);
  // CHECK: :[[@LINE-1]]:36: warning: the result of 'MPI_Get_count' may not fit an int, and is then MPI_UNDEFINED
  // CHECK: :[[@LINE-3]]:3: note: 'MPI_File_read' can move more than 2,147,483,647 of these elements
  MPI_Get_count(&status, MPI_DOUBLE, &n);
  return n;
}

void short_read(FILE *in, MPI_Comm comm) {
  char block[4096];
  size_t got = fread(block, 1, sizeof block, in);
  MPI_Send(block, got, MPI_CHAR, 0, 0, comm);
}

void running_total_as_displacement(const int *counts, int *starts, double *all, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  int64_t total = 0;
  for (int i = 0; i < size; i++) {
    starts[i] = total;
    total += counts[i];
  }
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, comm);
  // CHECK: :[[@LINE-1]]:60: warning: 'total' is narrowed to an int for 'MPI_Allgatherv', but it is
}

void running_total_checked(const int *counts, int *starts, double *all, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  int64_t total = 0;
  for (int i = 0; i < size; i++) {
    assert(total <= INT_MAX);
    starts[i] = total;
    total += counts[i];
  }
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, comm);
}

struct header {
  int64_t bytes;
  char *data;
};

void member_sums_a_few_sizes(struct header *header, int fresh, MPI_Comm comm) {
  if (fresh) {
    header->bytes = sizeof(int);
    header->bytes += 2 * sizeof(double);
  }
  MPI_Bcast(header->data, header->bytes, MPI_BYTE, 0, comm);
}

void member_adds_a_wide_length(struct header *header, int64_t body, MPI_Comm comm) {
  header->bytes = sizeof(int);
  header->bytes += body;
  MPI_Bcast(header->data, header->bytes, MPI_BYTE, 0, comm);
  // CHECK: :[[@LINE-1]]:27: warning: 'header->bytes' is narrowed to an int for 'MPI_Bcast'
}
