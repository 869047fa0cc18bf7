// C++ has more ways to depend on a variable's type.
// RUN: %check_mpilint %s mpilint-offset-overflow
// RUN: %check_edits %s mpilint-offset-overflow
#include <mpi.h>

extern "C" void take(long long value);
void write(int value);
void write(long long value);
void look_at(const int &value);
template <class T> void pack(T value);

void only_its_value_is_used(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  // FIX: MPI_Offset at = end;
  take(at);
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void overload_is_chosen_by_it(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  write(at);
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void template_is_chosen_by_it(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  pack(at);
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void reference_is_bound_to_it(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is kept in 'int', which loses its upper half
  int at = end;
  look_at(at);
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void auto_takes_its_type(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  auto next = at + 1;
  write(next);
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void decltype_takes_its_type(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  decltype(at) other = 0;
  write(other);
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void braces_would_narrow_it(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  int pair[]{at, 0};
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

void lambda_captures_it(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  [&] { write(at); }();
  MPI_File_seek(file, at, MPI_SEEK_SET);
}

auto result_takes_its_type(MPI_File file, MPI_Offset end) {
  // CHECK: :[[@LINE+1]]:12: warning: the offset 'end' is narrowed to 'int', which loses its upper
  int at = end;
  MPI_File_seek(file, at, MPI_SEEK_SET);
  return at;
}
