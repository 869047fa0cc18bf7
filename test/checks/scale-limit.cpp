// RUN: %check_mpilint %s mpilint-scale-limit --pedantic
#include <cstdint>
#include <mpi.h>
#include <vector>

using Owner = std::uint16_t;

class Mesh {
  int rank, size;
  std::vector<Owner> owners;

public:
  explicit Mesh(MPI_Comm comm) {
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
  }
  void claim(int cell) {
    owners[cell] = static_cast<Owner>(rank);
    // CHECK: :[[@LINE-1]]:39: warning: 'rank' no longer fits 'Owner' (unsigned short) from 65537 processes on
    // CHECK: :[[@LINE-2]]:39: note: keep ranks and process counts in an int
  }
  void add() {
    owners.push_back(rank);
    // CHECK: :[[@LINE-1]]:22: warning: 'rank' no longer fits 'value_type' (unsigned short) from 65537 processes on
  }
  std::vector<int> traffic() const {
    return std::vector<int>(size * size);
    // CHECK: :[[@LINE-1]]:34: warning: 'size * size' overflows int from 46341 processes on
    // CHECK: :[[@LINE-2]]:29: note: multiply in 64 bits, and keep the result in 64 bits
  }
  std::vector<int> wideTraffic() const { return std::vector<int>(std::size_t(size) * size); }
  bool isWorker() const { return rank; }
};

template <class Id> Id identify(MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  return rank;
  // CHECK: :[[@LINE-1]]:10: warning: 'rank' no longer fits 'short' from 32769 processes on
}

long instantiated_narrow_and_wide(MPI_Comm comm) {
  return identify<short>(comm) + identify<long>(comm);
}
