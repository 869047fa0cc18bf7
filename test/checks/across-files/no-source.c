// In a whole program, a function without source communicates only if it is given the means.
// RUN: %audit

//--- library.c
#include "start.h"
void receive_from(int peer) {
  int value;
  MPI_Recv(&value, 1, MPI_INT, peer, 0, WORLD, MPI_STATUS_IGNORE);
}

//--- given-numbers.c
#include "start.h"
void smooth(double *values, int count);
int main(void) {
  START;
  double values[4] = {0};
  smooth(values, 4);
  if (size == 2)
    MPI_Recv(values, 4, MPI_DOUBLE, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE);
  // CHECK: given-numbers.c:[[@LINE-1]]:{{.*}} warning: {{.*}} [mpilint-deadlock]
  return MPI_Finalize();
}

//--- given-a-communicator.c
#include "start.h"
struct solver {
  MPI_Comm comm;
};
void smooth_with(struct solver *solver);
int main(void) {
  START;
  struct solver solver = {WORLD};
  double values[4];
  smooth_with(&solver);
  if (size == 2)
    MPI_Recv(values, 4, MPI_DOUBLE, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE);
  return MPI_Finalize();
}

//--- given-a-callback.c
#include "start.h"
void run(void (*step)(int));
void receive_from(int peer);
int main(void) {
  START;
  run(receive_from);
  if (size == 2)
    MPI_Ssend(&size, 1, MPI_INT, 1 - rank, 0, WORLD);
  return MPI_Finalize();
}

//--- partner-may-be-there.c
#include "start.h"
void work(int rank);
int main(void) {
  START;
  int value;
  if (rank == 1)
    work(rank);
  else if (rank == 0 && size > 1)
    MPI_Recv(&value, 1, MPI_INT, 1, 0, WORLD, MPI_STATUS_IGNORE);
  return MPI_Finalize();
}

//--- partner-only-logs.c
#include "start.h"
void log_line(const char *text);
int main(void) {
  START;
  int value;
  if (rank == 1)
    log_line("working");
  else if (rank == 0 && size > 1)
    MPI_Recv(&value, 1, MPI_INT, 1, 0, WORLD, MPI_STATUS_IGNORE);
  // CHECK: partner-only-logs.c:[[@LINE-1]]:{{.*}} warning: {{.*}} [mpilint-deadlock]
  return MPI_Finalize();
}

//--- unseen-meeting.c
#include "start.h"
void meet(MPI_Comm comm);
int main(void) {
  START;
  if (rank == 0)
    MPI_Barrier(WORLD);
  else
    meet(WORLD);
  MPI_Barrier(WORLD);
  return MPI_Finalize();
}

//--- unseen-meeting-and-parts.c
#include "start.h"
void meet(MPI_Comm comm);
int main(void) {
  START;
  if (rank == 0)
    meet(MPI_COMM_SELF);
  MPI_Barrier(WORLD);
  if (rank == 0)
    MPI_Barrier(WORLD);
  // CHECK: unseen-meeting-and-parts.c:[[@LINE-1]]:{{.*}} warning: {{.*}} [mpilint-collective-mismatch]
  return MPI_Finalize();
}
