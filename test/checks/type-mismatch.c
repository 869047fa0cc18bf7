// RUN: %check_mpilint %s mpilint-type-mismatch --pedantic
#include <complex.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef float real;
#define REAL_TYPE MPI_DOUBLE

void wrong_kind(double *x, MPI_Comm comm) {
  MPI_Bcast(x, 1, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:19: warning: 'MPI_Bcast' describes 'x', which holds 'double', as 'MPI_INT'
  MPI_Bcast(x, 1, MPI_DOUBLE, 0, comm);
}

void wrong_width(size_t n, MPI_Comm comm) {
  MPI_Bcast(&n, 1, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:20: warning: 'MPI_Bcast' describes '&n', which holds 'size_t' (unsigned long), as 'MPI_INT'
}

void wrong_sign(unsigned n, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, &n, 1, MPI_INT, MPI_MAX, comm);
  // CHECK: :[[@LINE-1]]:38: warning: 'MPI_Allreduce' describes '&n', which holds 'unsigned int', as 'MPI_INT'
}

void typedef_against_macro(real *x, MPI_Comm comm) {
  MPI_Bcast(x, 4, REAL_TYPE, 0, comm);
  // CHECK: :[[@LINE-1]]:19: warning: 'MPI_Bcast' describes 'x', which holds 'real' (float), as 'MPI_DOUBLE'
  // CHECK: :[[@LINE-2]]:19: note: the datatype is chosen here
}

void through_variables(float *x, MPI_Comm comm) {
  void *data = x;
  MPI_Datatype type = MPI_DOUBLE;
  MPI_Bcast(data, 4, type, 0, comm);
  // CHECK: :[[@LINE-1]]:22: warning: 'MPI_Bcast' describes 'data', which holds 'float', as 'MPI_DOUBLE'
  // CHECK: :[[@LINE-3]]:23: note: the datatype is chosen here
}

void chosen_by_size(real *x, MPI_Comm comm) {
  MPI_Bcast(x, 4, sizeof(real) == 4 ? MPI_FLOAT : MPI_DOUBLE, 0, comm);
}

void chosen_with_the_buffer(int wide, float *f, double *d, MPI_Comm comm) {
  MPI_Bcast(wide ? (void *)d : (void *)f, 1, wide ? MPI_DOUBLE : MPI_FLOAT, 0, comm);
}

void one_of_two_buffers(int mine, MPI_Comm comm) {
  long total;
  MPI_Allreduce(&mine, &total, 1, MPI_LONG, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:35: warning: 'MPI_Allreduce' describes '&mine', which holds 'int', as 'MPI_LONG'
}

void both_buffers(float mine, MPI_Comm comm) {
  float total;
  MPI_Allreduce(&mine, &total, 1, MPI_DOUBLE, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:35: warning: 'MPI_Allreduce' describes '&mine', which holds 'float', as 'MPI_DOUBLE'
}

void varying_counts(double *mine, float *all, int *counts, int *starts, MPI_Comm comm) {
  MPI_Gatherv(mine, 1, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:57: warning: 'MPI_Gatherv' describes 'all', which holds 'float', as 'MPI_DOUBLE'
}

void files_windows_and_packing(long *ids, char *packed, int *at, MPI_File file, MPI_Win win,
                               MPI_Comm comm) {
  MPI_File_write(file, ids, 4, MPI_INT, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:32: warning: 'MPI_File_write' describes 'ids', which holds 'long', as 'MPI_INT'
  MPI_Put(ids, 4, MPI_DOUBLE, 0, 0, 4, MPI_DOUBLE, win);
  // CHECK: :[[@LINE-1]]:19: warning: 'MPI_Put' describes 'ids', which holds 'long', as 'MPI_DOUBLE'
  MPI_Unpack(packed, 64, at, ids, 4, MPI_SHORT, comm);
  // CHECK: :[[@LINE-1]]:38: warning: 'MPI_Unpack' describes 'ids', which holds 'long', as 'MPI_SHORT'
}

void two_names_for_one_representation(int64_t a, size_t b, int32_t c, MPI_Offset d, MPI_Comm comm) {
  MPI_Bcast(&a, 1, MPI_LONG_LONG, 0, comm);
  MPI_Bcast(&b, 1, MPI_UINT64_T, 0, comm);
  MPI_Bcast(&c, 1, MPI_INT, 0, comm);
  MPI_Bcast(&d, 1, MPI_LONG, 0, comm);
}

void bytes_and_packed_data(double *x, char *raw, unsigned char *pixels, MPI_Comm comm) {
  MPI_Bcast(x, 8, MPI_BYTE, 0, comm);
  MPI_Bcast(x, 8, MPI_PACKED, 0, comm);
  MPI_Bcast((char *)x, sizeof *x, MPI_CHAR, 0, comm);
  MPI_Bcast(raw + 8, 1, MPI_DOUBLE, 0, comm);
  MPI_Bcast(pixels, 8, MPI_CHAR, 0, comm);
}

void booleans(bool done, MPI_Comm comm) {
  MPI_Bcast(&done, 1, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:23: warning: 'MPI_Bcast' describes '&done', which holds 'bool', as 'MPI_INT'
  MPI_Allreduce(MPI_IN_PLACE, &done, 1, MPI_C_BOOL, MPI_LAND, comm);
}

void complex_numbers(double complex *z, MPI_Comm comm) {
  MPI_Bcast(z, 1, MPI_C_FLOAT_COMPLEX, 0, comm);
  // CHECK: :[[@LINE-1]]:19: warning: 'MPI_Bcast' describes 'z', which holds '_Complex double', as 'MPI_C_FLOAT_COMPLEX'
  MPI_Bcast(z, 1, MPI_C_DOUBLE_COMPLEX, 0, comm);
  MPI_Bcast(z, 2, MPI_DOUBLE, 0, comm);
}

void fortran_types(double *x, MPI_Comm comm) {
  MPI_Bcast(x, 1, MPI_REAL, 0, comm);
  // CHECK: :[[@LINE-1]]:19: warning: 'MPI_Bcast' describes 'x', which holds 'double', as 'MPI_REAL'
  MPI_Bcast(x, 1, MPI_DOUBLE_PRECISION, 0, comm);
}

void pairs(MPI_Comm comm) {
  struct {
    double value;
    int rank;
  } best = {0};
  struct {
    int rank;
    double value;
  } swapped = {0};
  int two[2] = {0};
  MPI_Allreduce(MPI_IN_PLACE, &best, 1, MPI_DOUBLE_INT, MPI_MINLOC, comm);
  MPI_Allreduce(MPI_IN_PLACE, two, 1, MPI_2INT, MPI_MINLOC, comm);
  MPI_Allreduce(MPI_IN_PLACE, &swapped, 1, MPI_DOUBLE_INT, MPI_MINLOC, comm);
  // CHECK: :[[@LINE-1]]:44: warning: 'MPI_Allreduce' describes '&swapped', which holds 'struct (unnamed)'
}

void operations(double x, double complex z, MPI_Op own, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, &x, 1, MPI_DOUBLE, MPI_BOR, comm);
  // CHECK: :[[@LINE-1]]:38: warning: 'MPI_BOR' is not defined on 'MPI_DOUBLE'
  MPI_Allreduce(MPI_IN_PLACE, &x, 1, MPI_DOUBLE, MPI_MAXLOC, comm);
  // CHECK: :[[@LINE-1]]:38: warning: 'MPI_MAXLOC' is not defined on 'MPI_DOUBLE'
  MPI_Allreduce(MPI_IN_PLACE, &z, 1, MPI_C_DOUBLE_COMPLEX, MPI_MAX, comm);
  // CHECK: :[[@LINE-1]]:38: warning: 'MPI_MAX' is not defined on 'MPI_C_DOUBLE_COMPLEX'
  MPI_Allreduce(MPI_IN_PLACE, &x, 8, MPI_BYTE, own, comm);
}
enum phase { SETUP, SOLVE };
union word {
  long bits;
  double value;
};

struct point {
  double x, y, z;
};

struct cell {
  int id;
  double mass;
};

void enums_unions_and_structs(enum phase p, union word w, struct point *q, struct cell *c,
                              MPI_Comm comm) {
  MPI_Bcast(&p, 1, MPI_INT, 0, comm);
  MPI_Bcast(&w, 1, MPI_DOUBLE, 0, comm);
  MPI_Bcast(q, 3, MPI_DOUBLE, 0, comm);
  MPI_Bcast(c, 1, MPI_INT, 0, comm);
  MPI_Bcast(c, 2, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:19: warning: 'MPI_Bcast' describes 'c', which holds 'struct cell', as 'MPI_DOUBLE'
}

void scratch_space_reused(int n, MPI_Comm comm) {
  double *work = calloc(n, sizeof *work);
  int *indices = (int *)work;
  MPI_Bcast(indices, n, MPI_INT, 0, comm);
  free(work);
}

static void share(void *data, int n, MPI_Datatype type, MPI_Comm comm) {
  MPI_Bcast(data, n, type, 0, comm);
}

void through_wrapper(int *ids, MPI_Comm comm) {
  share(ids, 4, MPI_FLOAT, comm);
  // CHECK: :[[@LINE-1]]:17: warning: 'MPI_Bcast' describes 'ids', which holds 'int', as 'MPI_FLOAT'
  // CHECK: :[[@LINE-6]]:3: note: it is passed on to 'MPI_Bcast' here
  share(ids, 4, MPI_INT, comm);
}

void nothing_is_moved(double *x, MPI_Comm comm) { MPI_Send(x, 0, MPI_INT, 0, 0, comm); }

void only_sign_differs_from_chosen_datatype(unsigned *ids, MPI_Comm comm) {
  MPI_Datatype type = sizeof *ids == 4 ? MPI_INT : MPI_LONG_LONG;
  MPI_Bcast(ids, 4, type, 0, comm);
}

void sign_matters_to_a_maximum(unsigned *ids, MPI_Comm comm) {
  MPI_Datatype type = sizeof *ids == 4 ? MPI_INT : MPI_LONG_LONG;
  MPI_Allreduce(MPI_IN_PLACE, ids, 4, type, MPI_MAX, comm);
  // CHECK: :[[@LINE-1]]:39: warning: 'MPI_Allreduce' describes 'ids', which holds 'unsigned int'
}

long half_set(MPI_Comm comm) {
  long size;
  MPI_Comm_size(comm, (int *)&size);
  // CHECK: :[[@LINE-1]]:23: warning: 'MPI_Comm_size' writes 4 bytes to 'size', which has 8
  return size;
}

long starts_at_zero(MPI_Comm comm) {
  long size = 0;
  MPI_Comm_size(comm, (int *)&size);
  return size;
}

#undef MPI_UNSIGNED_LONG_LONG
#define MPI_UNSIGNED_LONG_LONG MPI_SHORT
void name_defined_anew(short *small, unsigned long long *large, MPI_Comm comm) {
  MPI_Bcast(small, 1, MPI_UNSIGNED_LONG_LONG, 0, comm);
  MPI_Bcast(large, 1, MPI_UNSIGNED_LONG_LONG, 0, comm);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'large'
}
