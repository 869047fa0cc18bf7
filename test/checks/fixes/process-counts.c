// RUN: %check_fix %s 'mpilint-*' --fix-notes --run --pedantic
#include <assert.h>
#include <mpi.h>

void guard_asks_for_the_size(int n, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  // CHECK-FIXES: MPI_Comm_size(comm, &process_count);
  // CHECK-FIXES: if (process_count < 2) MPI_Abort(comm, 1);
  if (rank == 0)
    MPI_Send(&n, 1, MPI_INT, 1, 0, comm);
}

long long pairs_are_counted_in_64_bits(MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  return size * size;
  // CHECK-FIXES: return (long long)size * size;
}

int main(int argc, char **argv) {
  const int primes[4] = {2, 3, 5, 7};
  int rank, size, lowest;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  // CHECK-FIXES: if (size > 4) MPI_Abort(MPI_COMM_WORLD, 1);
  int mine = primes[rank];
  MPI_Allreduce(&mine, &lowest, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  assert(lowest == 2);
  return MPI_Finalize();
}
