// A template with no instance is checked for what does not depend on its parameters.
// RUN: %check_mpilint %s 'mpilint-*'
#include <cassert>
#include <cstdlib>
#include <mpi.h>
#include <vector>

template <class T> MPI_Datatype datatype_of();
template <class T> struct Owner;

template <class T> void left_open(const std::vector<T> &data, MPI_Comm comm) {
  MPI_File file;
  MPI_File_open(comm, "data", MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
  // CHECK: :[[@LINE-1]]:3: warning: the file 'file' is never closed
  assert(data.size() > 0);
  for (const T &each : data)
    MPI_File_write(file, &each, 1, datatype_of<T>(), MPI_STATUS_IGNORE);
}

template <class T> void closed(const std::vector<T> &data, MPI_Comm comm) {
  MPI_File file;
  MPI_File_open(comm, "data", MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
  for (int each : data)
    MPI_File_write(file, &each, each, datatype_of<T>(), MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

template <class T> struct Field {
  T *cells;
  double norm;
  MPI_Comm comm;
  Field(MPI_Comm parent) : comm(parent) { MPI_Barrier(parent); }
  ~Field() { MPI_Barrier(comm); }

  void wrong_type() {
    double largest = 0;
    MPI_Bcast(&largest, 1, MPI_INT, 0, comm);
    // CHECK: :[[@LINE-1]]:28: warning: 'MPI_Bcast' describes '&largest', which holds 'double', as 'MPI_INT'
  }
  void type_depends() { MPI_Bcast(cells, 1, MPI_INT, 0, comm); }

  void not_awaited(int peer) {
    MPI_Request request;
    MPI_Isend(cells, 1, datatype_of<T>(), peer, 0, comm, &request);
    // CHECK: :[[@LINE-1]]:5: warning: the request 'request' of 'MPI_Isend' is not completed
  }
  void awaited_by_policy(int peer) {
    MPI_Request request;
    MPI_Isend(cells, 1, datatype_of<T>(), peer, 0, comm, &request);
    T::finish(request);
  }
};

template <class T> T returned(MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
  return copy;
}

template <class T> void owned(MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
  Owner<T> owner{copy};
}

template <class T> void freed_in_lambda(T run, MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
  run([&] { MPI_Comm_free(&copy); });
}

template <class T> void set_by_stream(T &in, MPI_Comm comm) {
  int values[4], count = 8;
  in >> count;
  MPI_Bcast(values, count, MPI_INT, 0, comm);
}

template <class T> void only_read(T &scale, MPI_Comm comm) {
  int values[4], count = 8;
  scale[count] = scale[0] * count;
  MPI_Bcast(values, count, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' {{.*}} 8 elements {{.*}} holds 4
}

template <bool Keeps> void either_arm_frees(MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
  if constexpr (Keeps)
    MPI_Barrier(copy);
  if (Keeps && !std::getenv("GO_ON"))
    std::exit(Keeps);
  MPI_Comm_free(&copy);
}

template <bool Frees> void conditions_repeat(MPI_Comm comm) {
  MPI_Comm copy;
  if (Frees)
    MPI_Comm_dup(comm, &copy);
  if (Frees)
    MPI_Comm_free(&copy);
}

template <class T> void halves_by_arm(T &value, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0)
    MPI_Barrier(comm);
  if (rank != 0)
    value.join(comm);
}

template <class T> void awaited_by_destructor(double *x, int peer, MPI_Comm comm) {
  MPI_Request request;
  Owner<T> waiter{request};
  MPI_Isend(x, 1, MPI_DOUBLE, peer, 0, comm, &request);
}

template <bool Owns> void arms_exclude_each_other() {
  if constexpr (Owns)
    MPI_Finalize();
  if constexpr (!Owns)
    MPI_Barrier(MPI_COMM_WORLD);
}

template <class Errors> void policy_may_not_return(double *x, int peer, bool broken, MPI_Comm comm) {
  MPI_Request request;
  MPI_Isend(x, 1, MPI_DOUBLE, peer, 0, comm, &request);
  if (broken)
    Errors::fatal();
  else
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}
