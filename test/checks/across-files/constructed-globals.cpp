// A global of another unit may start MPI before main, though main never names it.
// RUN: %audit

//--- environment.cpp
#include <mpi.h>
namespace {
struct Environment {
  Environment() { MPI_Init(nullptr, nullptr); }
  ~Environment() { MPI_Finalize(); }
} environment;
} // namespace

//--- main.cpp
#include <mpi.h>
int main(int argc, char **argv) {
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Init(&argc, &argv);
  // CHECK: main.cpp:[[@LINE-1]]:3: warning: {{.*}}MPI_Init{{.*}} [mpilint-init-finalize]
}
