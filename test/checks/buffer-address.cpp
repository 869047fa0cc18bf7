// RUN: %check_mpilint %s mpilint-buffer-address
#include <array>
#include <cstdio>
#include <iterator>
#include <memory>
#include <mpi.h>
#include <string>
#include <vector>

void address_of_vector(std::vector<double> &v, int n, MPI_Comm comm) {
  MPI_Bcast(&v, n, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' is given the vector object 'v', not its elements
  MPI_Bcast(v.data(), n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&v[0], n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&*v.begin(), n, MPI_DOUBLE, 0, comm);
}

void vector_itself(std::vector<double> &v, int n, MPI_Comm comm) {
  MPI_Bcast(v, n, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' is given the vector object 'v', not its elements
}

void pointer_to_vector(std::vector<int> *v, int n, MPI_Comm comm) {
  MPI_Bcast(v, n, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' is given 'v', which points to vector objects, not to their elements
}

void address_of_string(std::string &name, int n, MPI_Comm comm) {
  MPI_Bcast(&name, n, MPI_CHAR, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' is given the string object 'name', not its elements
  MPI_Bcast(&name[0], n, MPI_CHAR, 0, comm);
}

void address_of_smart_pointer(int n, MPI_Comm comm) {
  auto data = std::make_unique<int[]>(n);
  MPI_Bcast(&data, n, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' is given the unique_ptr object 'data', not its elements
  MPI_Bcast(data.get(), n, MPI_INT, 0, comm);
}

void address_of_std_array(std::array<int, 3> &a, MPI_Comm comm) {
  MPI_Bcast(&a, 3, MPI_INT, 0, comm);
}

void nested_vectors(int n, MPI_Comm comm) {
  std::vector<std::vector<double>> a(n, std::vector<double>(n));
  MPI_Bcast(a.data(), n * n, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' is given 'a.data()', which points to vector objects
  MPI_Bcast(&a[0], n, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' is given the vector object 'a[0]', not its elements
  for (auto &row : a)
    MPI_Bcast(row.data(), n, MPI_DOUBLE, 0, comm);
}

void nested_vectors_sent_flat(int n, MPI_Comm comm) {
  std::vector<std::vector<double>> a(n, std::vector<double>(n));
  MPI_Bcast(&a[0][0], n * n, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' runs on from the row at '&a[0][0]' into the next
  // CHECK: :[[@LINE-3]]:36: note: each row is allocated here
}

void rows_from_new(int n, MPI_Comm comm) {
  int **a = new int *[n];
  for (int i = 0; i < n; ++i)
    a[i] = new int[n];
  MPI_Bcast(*a, n * n, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' runs on from the row at '*a' into the next
}

void only_reserved(int n, MPI_Comm comm) {
  std::vector<int> v;
  v.reserve(n);
  MPI_Recv(v.data(), n, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:12: warning: 'MPI_Recv' uses elements of 'v' that are only reserved
  // CHECK: :[[@LINE-3]]:5: note: 'reserve' does not change its size; use 'resize'
}

void left_empty(int n, MPI_Comm comm) {
  std::vector<int> v;
  MPI_Recv(v.data(), n, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:12: warning: 'MPI_Recv' uses elements of 'v' that do not exist: it is empty
  // CHECK: :[[@LINE-2]]:3: note: resize it before the call
}

void reserved_then_filled(int n, MPI_Comm comm) {
  std::vector<int> v;
  v.reserve(n);
  for (int i = 0; i < n; ++i)
    v.push_back(i);
  MPI_Send(v.data(), n, MPI_INT, 0, 0, comm);
}

void resized_on_root_only(MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  std::vector<int> all;
  if (rank == 0)
    all.resize(size);
  MPI_Gather(&rank, 1, MPI_INT, all.data(), 1, MPI_INT, 0, comm);
  MPI_Bcast(all.data(), size, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' uses elements of 'all' that do not exist: it is empty
}

std::string readInput();

void length_first(MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  std::string text;
  if (rank == 0)
    text = readInput();
  int length = text.size();
  MPI_Bcast(&length, 1, MPI_INT, 0, comm);
  if (rank != 0)
    text.resize(length);
  MPI_Bcast(text.data(), length, MPI_CHAR, 0, comm);
}

void filled_in_other_ways(const std::vector<int> &from, int n, MPI_Comm comm) {
  std::vector<int> a, b, c, d;
  a.assign(n, 0);
  b.insert(b.end(), from.begin(), from.end());
  std::vector<int>(n).swap(c);
  std::copy(from.begin(), from.end(), std::back_inserter(d));
  MPI_Send(a.data(), n, MPI_INT, 0, 0, comm);
  MPI_Send(b.data(), n, MPI_INT, 0, 0, comm);
  MPI_Send(c.data(), n, MPI_INT, 0, 0, comm);
  MPI_Send(d.data(), n, MPI_INT, 0, 0, comm);
}

template <class T> void shareObject(T &object, MPI_Comm comm) {
  MPI_Bcast(&object, sizeof(T), MPI_BYTE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' is given the vector object 'object', not its elements
}

void template_given_container(std::vector<int> &v, double x, MPI_Comm comm) {
  shareObject(v, comm);
  shareObject(x, comm);
}

class Halo {
  std::vector<double> cells;
  double *ghosts = nullptr;
  MPI_Comm comm;

public:
  void setup(int n) { ghosts = new double[n]; }
  void exchange(int n) {
    MPI_Bcast(&cells, n, MPI_DOUBLE, 0, comm);
    // CHECK: :[[@LINE-1]]:15: warning: 'MPI_Bcast' is given the vector object 'cells', not its elements
    MPI_Bcast(ghosts, n, MPI_DOUBLE, 0, comm);
  }
};

void resized_on_root_after_reading(MPI_Comm comm) {
  int rank, n;
  MPI_Comm_rank(comm, &rank);
  std::vector<double> v;
  if (rank == 0) {
    scanf("%d", &n);
    v.resize(n);
  }
  MPI_Bcast(&n, 1, MPI_INT, 0, comm);
  MPI_Bcast(v.data(), n, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' uses elements of 'v' that do not exist: it is empty
}
