// Needs the headers of the C++ library, and those that come with Clang.
#include <mpi.h>
#include <omp.h>
#include <vector>

void share() {
  std::vector<double> sums(omp_get_max_threads());
  MPI_Bcast(sums.data(), 1, MPI_INT, 0, MPI_COMM_WORLD);
}
