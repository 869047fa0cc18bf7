// RUN: %unpack
// RUN: for f in *.c; do %check_mpilint $f mpilint-init-finalize --pedantic || exit 1; done

//--- common.h
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

//--- library.c
#include "common.h"

void library_needs_no_init(MPI_Comm comm) { MPI_Barrier(comm); }

void library_starts_mpi_if_needed(void) {
  int started;
  MPI_Initialized(&started);
  if (!started)
    MPI_Init(NULL, NULL);
}

void library_frees_too_late(MPI_Comm *comm) {
  MPI_Finalize();
  MPI_Comm_free(comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Comm_free' is called after MPI_Finalize
  // CHECK: :[[@LINE-3]]:3: note: MPI ends here
}

//--- no-init.c
#include "common.h"

int main(void) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Comm_rank' is called before MPI_Init
  MPI_Barrier(MPI_COMM_WORLD);
  return MPI_Finalize();
}

//--- after-finalize.c
#include "common.h"

static void report(void) { MPI_Barrier(MPI_COMM_WORLD); }
// CHECK: :[[@LINE-1]]:28: warning: 'MPI_Barrier' is called after MPI_Finalize
// CHECK: :[[@LINE+3]]:3: note: MPI ends here
int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Finalize();
  report();
}

//--- init-twice.c
#include "common.h"

int main(int argc, char **argv) {
  int provided;
  MPI_Init(&argc, &argv);
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Init_thread' is called when MPI is already initialized
  // CHECK: :[[@LINE-3]]:3: note: MPI is initialized here
  return MPI_Finalize();
}

//--- finalize-on-root.c
#include "common.h"

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0)
    MPI_Finalize();
  return 0;
  // CHECK: :[[@LINE-1]]:3: warning: the program ends here without calling MPI_Finalize
  // CHECK: :[[@LINE-6]]:3: note: MPI is initialized here
}

//--- exit-skips-finalize.c
#include "common.h"

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  if (argc < 2)
    exit(0);
    // CHECK: :[[@LINE-1]]:5: warning: the program ends here without calling MPI_Finalize
    // CHECK: :[[@LINE-4]]:3: note: MPI is initialized here
  return MPI_Finalize();
}

//--- finalize-falls-through.c
#include "common.h"

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  if (argc < 2) {
    puts("usage: solve FILE");
    MPI_Finalize();
  }
  MPI_Barrier(MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Barrier' is called after MPI_Finalize
  // CHECK: :[[@LINE-4]]:5: note: MPI ends here
  return MPI_Finalize();
}

//--- every-way-out.c
#include "common.h"

static void usage(void) {
  MPI_Finalize();
  exit(2);
}
int main(int argc, char **argv) {
  int major, minor, flag;
  MPI_Get_version(&major, &minor);
  if (argc > 9)
    return 0;
  MPI_Initialized(&flag);
  if (!flag && MPI_Init(&argc, &argv) != MPI_SUCCESS)
    return 1;
  if (argc < 2)
    usage();
  if (atoi(argv[1]) < 0) {
    MPI_Abort(MPI_COMM_WORLD, 1);
    return 1;
  }
  MPI_Finalize();
  MPI_Finalized(&flag);
  return !flag;
}

//--- at-exit.c
#include "common.h"

static void finish(void) { MPI_Finalize(); }
int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  atexit(finish);
  MPI_Barrier(MPI_COMM_WORLD);
  return 0;
}

//--- framework.c
#include "common.h"

void framework_start(int *argc, char ***argv);
void framework_stop(void);
int main(int argc, char **argv) {
  framework_start(&argc, &argv);
  MPI_Barrier(MPI_COMM_WORLD);
  framework_stop();
  return 0;
}

//--- optional-mpi.c
#include "common.h"

int main(int argc, char **argv) {
  int parallel = getenv("PARALLEL") != NULL;
  if (parallel)
    MPI_Init(&argc, &argv);
  if (parallel)
    MPI_Barrier(MPI_COMM_WORLD);
  if (parallel)
    MPI_Finalize();
}
