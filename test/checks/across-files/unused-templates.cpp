// What one unit finds in a template as it is written gives way to another unit's instance.
// RUN: %audit

//--- teams.h
#include <mpi.h>
template <class T> void used_once(T &value) {
  MPI_Comm team;
  MPI_Comm_dup(MPI_COMM_WORLD, &team);
  MPI_Barrier(team);
}
template <class T> void never_used(T &value) {
  MPI_Comm team;
  MPI_Comm_dup(MPI_COMM_WORLD, &team);
  // CHECK: teams.h:[[@LINE-1]]:3: warning: the communicator 'team' is never freed
}

//--- bystander.cpp
#include "teams.h"

//--- main.cpp
#include "teams.h"
int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  used_once(argc);
  return MPI_Finalize();
}
