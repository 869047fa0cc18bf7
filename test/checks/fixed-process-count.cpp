// RUN: %check_mpilint %s mpilint-fixed-process-count
#include <array>
#include <mpi.h>
#include <stdexcept>
#include <vector>

constexpr int Workers = 8;

struct World {
  int rank, size;
  World() {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
  }
};

int std_array_by_rank() {
  World world;
  std::array<int, Workers> seeds{};
  return seeds[world.rank];
  // CHECK: :[[@LINE-1]]:10: warning: 'seeds[world.rank]' lies past the end of its array with 9 or more processes
  // CHECK: :[[@LINE-3]]:28: note: 'seeds' is declared here
  // CHECK: :[[@LINE-3]]:10: note: this allows at most 8 processes
}

void vector_of_literal_size() {
  World world;
  std::vector<int> counts(Workers);
  for (int i = 0; i < world.size; ++i)
    counts[i] = i;
    // CHECK: :[[@LINE-1]]:5: warning: 'counts[i]' lies past the end of its array with 9 or more processes
}

void vector_sized_by_world() {
  World world;
  std::vector<int> counts(world.size);
  for (int i = 0; i < world.size; ++i)
    counts[i] = i;
}

void guarded_by_throw(int n) {
  World world;
  if (world.size != Workers)
    throw std::runtime_error("needs 8 processes");
  MPI_Bcast(&n, 1, MPI_INT, Workers - 1, MPI_COMM_WORLD);
}

template <int Root> void share(int &n) {
  MPI_Bcast(&n, 1, MPI_INT, Root, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:29: warning: 'MPI_Bcast' names rank 3, which does not exist with fewer than 4 processes
  // CHECK: :[[@LINE-2]]:29: note: this needs at least 4 processes
}

void root_from_template(int n) {
  share<0>(n);
  share<3>(n);
}

class Pair {
  int rank;

public:
  Pair() {
    int size;
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (size != 2)
      throw std::runtime_error("needs 2 processes");
  }
  void ping(int n) {
    if (rank == 0)
      MPI_Send(&n, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
  }
};

int *one_for_each_inner_rank() {
  int size;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  delete[] new int[size - 1];
  return new int[size - 2];
  // CHECK: :[[@LINE-1]]:10: warning: 'new int[size - 2]' has a negative length with 1 process
  // CHECK: note: this needs at least 2 processes
}
