// RUN: %check_both_ways
#include <mpi.h>

void leak_piles_up_with_each_call(MPI_Comm comm) {
  MPI_Comm copy;
  // CHECK: :[[@LINE+1]]:3: warning: the communicator 'copy' is never freed
  MPI_Comm_dup(comm, &copy);
  MPI_Barrier(copy);
}

int lost_on_an_error_return(int n, MPI_Comm comm) {
  MPI_Comm copy;
  // PEDANTIC: :[[@LINE+1]]:3: warning: the communicator 'copy' is not freed on every path
  MPI_Comm_dup(comm, &copy);
  if (n < 0)
    return -1;
  MPI_Comm_free(&copy);
  return 0;
}

int lost_on_a_successful_return(int n, MPI_Comm comm) {
  MPI_Comm copy;
  // CHECK: :[[@LINE+1]]:3: warning: the communicator 'copy' is not freed on every path
  MPI_Comm_dup(comm, &copy);
  if (n == 0)
    return 0;
  MPI_Comm_free(&copy);
  return 0;
}

int freed_on_every_return(int n, MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
  MPI_Comm_free(&copy);
  return n < 0 ? -1 : 0;
}

static void made_once(void) {
  MPI_Comm copy;
  // PEDANTIC: :[[@LINE+1]]:3: warning: the communicator 'copy' is never freed
  MPI_Comm_dup(MPI_COMM_WORLD, &copy);
  MPI_Barrier(copy);
}

static void made_at_each_step(void) {
  MPI_Comm copy;
  // CHECK: :[[@LINE+1]]:3: warning: the communicator 'copy' is never freed
  MPI_Comm_dup(MPI_COMM_WORLD, &copy);
  MPI_Barrier(copy);
}

static void file_is_opened_once_and_never_closed(void) {
  MPI_File file;
  // CHECK: :[[@LINE+1]]:3: warning: the file 'file' is never closed
  MPI_File_open(MPI_COMM_WORLD, "log", MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  made_once();
  for (int step = 0; step < 1000; ++step)
    made_at_each_step();
  file_is_opened_once_and_never_closed();
  return MPI_Finalize();
}
