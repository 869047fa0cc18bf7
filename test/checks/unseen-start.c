// Unseen code that only starts MPI does not hide a message that is too long, but may be a partner.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: for f in *.c; do %check_mpilint $f 'mpilint-*' --processes=2 || exit 1; done

//--- too-long.c
#include <mpi.h>
void start(MPI_Comm *comm);
int main(void) {
  int rank, data[4] = {0};
  MPI_Comm other;
  start(&other);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0)
    MPI_Send(data, 4, MPI_INT, 1, 0, MPI_COMM_WORLD);
  else
    MPI_Recv(data, 3, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, 'MPI_Recv' has room for 3 x MPI_INT
  return MPI_Finalize();
}

//--- first-message-is-unseen.c
#include <mpi.h>
void start(MPI_Comm *comm);
void send_header(MPI_Comm comm);
int main(void) {
  int rank, data[4] = {0};
  MPI_Comm other;
  start(&other);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) {
    send_header(MPI_COMM_WORLD);
    MPI_Send(data, 4, MPI_INT, 1, 0, MPI_COMM_WORLD);
  } else {
    MPI_Recv(data, 3, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Recv(data, 4, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  return MPI_Finalize();
}

//--- partner-may-be-unseen.c
#include <mpi.h>
void start(MPI_Comm *comm);
int main(void) {
  int rank, data = 0;
  MPI_Comm other;
  start(&other);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 1)
    MPI_Recv(&data, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return MPI_Finalize();
}

//--- before-init.c
#include <mpi.h>
void configure(MPI_Comm comm);
int main(int argc, char **argv) {
  int rank, data = 0;
  configure(MPI_COMM_WORLD);
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 1)
    MPI_Recv(&data, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:5: warning: with 2 processes, rank 1 waits in 'MPI_Recv'
  return MPI_Finalize();
}
