// A variable is widened only if none of its uses depends on its type.
// RUN: %check_mpilint %s mpilint-offset-overflow -- -fopenmp
// RUN: %check_edits %s mpilint-offset-overflow -- -fopenmp
#include <mpi.h>
#include <stdio.h>

void take(long long value);
void change(int *value);

void only_its_value_is_used(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  // FIX: MPI_Offset at = end;
  if (at > 8)
    take(at + 1);
  printf("%lld", (long long)at);
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void address_is_taken(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is kept in 'int', which loses its upper half
  int at = end;
  change(&at);
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void it_is_sent(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  MPI_Send(&at, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void it_is_printed(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  printf("%d", at);
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void sum_with_it_is_printed(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  printf("%d", at + 1);
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void its_size_is_taken(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  take(sizeof at);
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void its_type_is_copied(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  __typeof__(at) other = 0;
  change(&other);
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void choice_is_made_by_its_type(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  take(_Generic(at, int: 4, default: 8));
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void pragma_names_it(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
#pragma omp flush(at)
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void code_that_is_switched_off_names_it(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
#ifdef TRACE
  printf("%d", at);
#endif
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void declaration_is_shared(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end, other = 0;
  change(&other);
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void qualifier_stands_inside_its_type(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:25: warning: the offset 'end' is narrowed to 'int', which loses its upper
  signed const int at = end;
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void parameter_is_part_of_the_interface(MPI_File file, MPI_Offset end, int at) {
  // CHECK: :[[@LINE+1]]:8: warning: the offset 'end' is narrowed to 'int', which loses its upper
  at = end;
  MPI_File_seek(file, at, MPI_SEEK_SET);
}
