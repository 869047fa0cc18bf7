// RUN: %check_mpilint %s mpilint-handle-leak --pedantic
#include <mpi.h>
#include <stdlib.h>

void communicator_per_call(MPI_Comm comm, int colour) {
  MPI_Comm team;
  MPI_Comm_split(comm, colour, 0, &team);
  // CHECK: :[[@LINE-1]]:3: warning: the communicator 'team' is never freed: one leaks in each call,
  // CHECK: :[[@LINE+2]]:1: note: its handle goes out of scope here
  MPI_Barrier(team);
}

void communicator_per_iteration(MPI_Comm comm, int steps) {
  MPI_Comm copy = MPI_COMM_NULL;
  for (int step = 0; step < steps; step++) {
    MPI_Comm_dup(comm, &copy);
    // CHECK: :[[@LINE-1]]:5: warning: the communicator 'copy' is not freed on every path: one can leak in each iteration
    MPI_Barrier(copy);
  }
  if (copy != MPI_COMM_NULL)
    MPI_Comm_free(&copy);
}

void freed_by_members_only(MPI_Comm comm, int member) {
  MPI_Comm team;
  MPI_Comm_split(comm, member ? 0 : MPI_UNDEFINED, 0, &team);
  if (!member)
    return;
  MPI_Barrier(team);
  MPI_Comm_free(&team);
}

void freed_unless_borrowed(MPI_Comm comm, int own) {
  MPI_Comm use = comm;
  if (own)
    MPI_Comm_dup(comm, &use);
  MPI_Barrier(use);
  if (use != comm)
    MPI_Comm_free(&use);
}

void freed_unless_world(int own) {
  MPI_Comm use = MPI_COMM_WORLD;
  if (own)
    MPI_Comm_dup(MPI_COMM_WORLD, &use);
  MPI_Barrier(use);
  if (use != MPI_COMM_WORLD)
    MPI_Comm_free(&use);
}

MPI_Comm groups_forgotten(MPI_Comm comm, const int *ranks, int n) {
  MPI_Group all, some;
  MPI_Comm team;
  MPI_Comm_group(comm, &all);
  // CHECK: :[[@LINE-1]]:3: warning: the group 'all' is never freed: one leaks in each call
  // CHECK: :[[@LINE+4]]:3: note: its handle goes out of scope here
  MPI_Group_incl(all, n, ranks, &some);
  MPI_Comm_create(comm, some, &team);
  MPI_Group_free(&some);
  return team;
}

void intermediate_datatype(int n, MPI_Datatype *column) {
  MPI_Datatype strided;
  MPI_Type_vector(n, 1, n, MPI_DOUBLE, &strided);
  // CHECK: :[[@LINE-1]]:3: warning: the datatype 'strided' is never freed: one leaks in each call
  // CHECK: :[[@LINE+3]]:1: note: its handle goes out of scope here
  MPI_Type_create_resized(strided, 0, sizeof(double), column);
  MPI_Type_commit(column);
}

void intermediate_datatype_freed(int n, MPI_Datatype *column) {
  MPI_Datatype strided;
  MPI_Type_vector(n, 1, n, MPI_DOUBLE, &strided);
  MPI_Type_create_resized(strided, 0, sizeof(double), column);
  MPI_Type_free(&strided);
  MPI_Type_commit(column);
}

MPI_Datatype made_once(void) {
  static MPI_Datatype triple = MPI_DATATYPE_NULL;
  if (triple == MPI_DATATYPE_NULL) {
    MPI_Type_contiguous(3, MPI_DOUBLE, &triple);
    MPI_Type_commit(&triple);
  }
  return triple;
}

void operation(MPI_User_function *combine, double *x, MPI_Comm comm) {
  MPI_Op op;
  MPI_Op_create(combine, 1, &op);
  // CHECK: :[[@LINE-1]]:3: warning: the operation 'op' is never freed: one leaks in each call
  // CHECK: :[[@LINE+2]]:1: note: its handle goes out of scope here
  MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_DOUBLE, op, comm);
}

void info(const char *path, MPI_Comm comm, MPI_File *file) {
  MPI_Info hints;
  MPI_Info_create(&hints);
  // CHECK: :[[@LINE-1]]:3: warning: the info object 'hints' is never freed: one leaks in each call
  // CHECK: :[[@LINE+2]]:1: note: its handle goes out of scope here
  MPI_File_open(comm, path, MPI_MODE_RDONLY, hints, file);
}

int file_on_early_return(const char *path, MPI_Comm comm) {
  MPI_File file;
  MPI_Offset bytes;
  MPI_File_open(comm, path, MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
  // CHECK: :[[@LINE-1]]:3: warning: the file 'file' is not closed on every path
  // CHECK: :[[@LINE+3]]:5: note: its handle goes out of scope here
  MPI_File_get_size(file, &bytes);
  if (bytes == 0)
    return 0;
  MPI_File_close(&file);
  return 1;
}

int file_closed_at_label(const char *path, MPI_Comm comm) {
  MPI_File file = MPI_FILE_NULL;
  MPI_Offset bytes = 0;
  if (MPI_File_open(comm, path, MPI_MODE_RDONLY, MPI_INFO_NULL, &file))
    return -1;
  MPI_File_get_size(file, &bytes);
  if (bytes == 0)
    goto done;
  MPI_File_seek(file, 0, MPI_SEEK_END);
done:
  MPI_File_close(&file);
  return bytes > 0;
}

void window(double *x, MPI_Comm comm) {
  MPI_Win win;
  MPI_Win_create(x, 64, 8, MPI_INFO_NULL, comm, &win);
  // CHECK: :[[@LINE-1]]:3: warning: the window 'win' is never freed: one leaks in each call
  // CHECK: :[[@LINE+3]]:1: note: its handle goes out of scope here
  MPI_Win_fence(0, win);
  MPI_Win_fence(0, win);
}

void array_of_datatypes(const int *counts, int n) {
  MPI_Datatype *types = malloc(n * sizeof *types);
  for (int i = 0; i < n; i++)
    MPI_Type_contiguous(counts[i], MPI_INT, &types[i]);
    // CHECK: :[[@LINE-1]]:5: warning: the datatype 'types[i]' is never freed: one leaks in each
    // CHECK: :[[@LINE+1]]:3: note: the memory that holds its handle is released here
  free(types);
}

void array_of_datatypes_freed(const int *counts, int n) {
  MPI_Datatype *types = malloc(n * sizeof *types);
  for (int i = 0; i < n; i++)
    MPI_Type_contiguous(counts[i], MPI_INT, &types[i]);
  for (int i = n - 1; i >= 0; i--)
    MPI_Type_free(&types[i]);
  free(types);
}

int handed_to_fortran(MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
#if MPI_VERSION >= 5
  return MPI_Comm_toint(copy);
#else
  return MPI_Comm_c2f(copy);
#endif
}

void cached_as_attribute(MPI_Comm comm, int key) {
  MPI_Comm *inner = malloc(sizeof *inner);
  MPI_Comm_dup(comm, inner);
  MPI_Comm_set_attr(comm, key, inner);
}

void adopt(MPI_Comm comm);
void handed_to_unseen_code(MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
  adopt(copy);
}

void halved_each_level(MPI_Comm comm, int levels, int colour) {
  MPI_Comm current = comm;
  for (int level = 0; level < levels; level++) {
    MPI_Comm next;
    MPI_Comm_split(current, colour, 0, &next);
    if (level > 0)
      MPI_Comm_free(&current);
    current = next;
  }
  if (levels > 0)
    MPI_Comm_free(&current);
}

static void descend(int depth, MPI_Comm comm) {
  MPI_Barrier(comm);
  if (depth > 0)
    descend(depth - 1, comm);
}

void lent_to_recursive_helper(int depth, MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
  // CHECK: :[[@LINE-1]]:3: warning: the communicator 'copy' is never freed
  descend(depth, copy);
}

void freed_after_recursive_helper(int depth, MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
  descend(depth, copy);
  MPI_Comm_free(&copy);
}

static MPI_Datatype cached_triple(void) {
  static int made;
  static MPI_Datatype triple;
  if (!made) {
    MPI_Type_contiguous(3, MPI_DOUBLE, &triple);
    MPI_Type_commit(&triple);
    made = 1;
  }
  return triple;
}

void datatype_cached_behind_flag(double *x, int steps, MPI_Comm comm) {
  for (int step = 0; step < steps; step++)
    MPI_Bcast(x, 1, cached_triple(), 0, comm);
}
