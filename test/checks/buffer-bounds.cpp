// RUN: %check_mpilint %s mpilint-buffer-bounds
#include <array>
#include <complex>
#include <memory>
#include <mpi.h>
#include <string>
#include <vector>

void vector_size_as_share(std::vector<int> &mine, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  std::vector<int> all(mine.size() * size);
  MPI_Allgather(mine.data(), mine.size(), MPI_INT, all.data(), all.size(), MPI_INT, comm);
  // CHECK: :[[@LINE-1]]:52: warning: 'MPI_Allgather' writes 'all.size()' elements per process to 'all'
  // CHECK: :[[@LINE-2]]:64: note: the count is each process's share, not the total
  MPI_Allgather(mine.data(), mine.size(), MPI_INT, all.data(), mine.size(), MPI_INT, comm);
}

void vector_in_bytes(std::vector<double> &v, MPI_Comm comm) {
  MPI_Bcast(v.data(), v.size() * sizeof(double), MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' reads 'v.size() * sizeof(double)' elements from 'v.data()'
  // CHECK: :[[@LINE-2]]:23: note: the count is in elements, not in bytes
  MPI_Bcast(v.data(), v.size() * sizeof(double), MPI_BYTE, 0, comm);
}

void braces_make_one_element(int n, MPI_Comm comm) {
  std::vector<int> one{100}, hundred(100);
  MPI_Bcast(one.data(), 100, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' reads 100 elements from 'one', which holds 1
  // CHECK: :[[@LINE-3]]:20: note: 'one' is declared here
  MPI_Bcast(hundred.data(), 100, MPI_INT, 0, comm);
}

void parentheses_make_one_element(int n, MPI_Comm comm) {
  int *one = new int(64), *many = new int[64];
  MPI_Bcast(one, 64, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' reads 64 elements from 'one', which holds 1
  // CHECK: :[[@LINE-3]]:14: note: the buffer is allocated here
  MPI_Bcast(many, 64, MPI_INT, 0, comm);
}

void string_with_terminator(const std::string &s, MPI_Comm comm) {
  MPI_Send(s.c_str(), s.size() + 1, MPI_CHAR, 0, 0, comm);
}

void flattened_elements(int n, MPI_Comm comm) {
  std::vector<std::complex<double>> waves(n);
  std::vector<std::array<double, 3>> points(n);
  MPI_Bcast(waves.data(), 2 * n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(points.data(), 3 * n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(points.data(), 4 * n, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' reads '4 * n' elements from 'points', which is too short for that
}

void smart_pointer(int n, MPI_Comm comm) {
  std::unique_ptr<float[]> data(new float[n]);
  MPI_Bcast(data.get(), n + 1, MPI_FLOAT, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' reads 'n + 1' elements from 'data.get()', which is 1 element too short
  MPI_Bcast(data.get(), n, MPI_FLOAT, 0, comm);
}

class Team {
  MPI_Comm comm;
  int size;

public:
  explicit Team(MPI_Comm comm) : comm(comm) { MPI_Comm_size(comm, &size); }
  std::vector<int> loads(int mine) const {
    std::vector<int> all(size - 1);
    MPI_Allgather(&mine, 1, MPI_INT, all.data(), 1, MPI_INT, comm);
    // CHECK: :[[@LINE-1]]:38: warning: 'MPI_Allgather' writes 1 element per process to 'all', which is empty
    return all;
  }
  std::vector<int> weights(int mine) const {
    std::vector<int> all(size);
    MPI_Allgather(&mine, 1, MPI_INT, all.data(), 1, MPI_INT, comm);
    return all;
  }
};

template <class T, int N> void shareArray(std::array<T, N> &a, MPI_Comm comm) {
  MPI_Bcast(a.data(), sizeof(a) + 1, MPI_BYTE, 0, comm);
  // CHECK: :[[@LINE-1]]:13: warning: 'MPI_Bcast' reads 13 elements from 'a.data()', which holds 12
}

void instantiated_twice(MPI_Comm comm) {
  std::array<int, 3> a{};
  std::array<double, 2> b{};
  shareArray<int, 3>(a, comm);
  shareArray<double, 2>(b, comm);
}

void grown_before_use(int n, MPI_Comm comm) {
  std::vector<int> v(1);
  auto grow = [&] { v.resize(n); };
  grow();
  MPI_Bcast(v.data(), n, MPI_INT, 0, comm);
}
