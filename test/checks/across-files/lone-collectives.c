// A member that is set in several ways still holds the rank in its communicator.
// RUN: %audit

//--- grid.h
#include <mpi.h>
struct grid {
  MPI_Comm comm;
  int me;
};
void report(const char *text);

//--- grid.c
#include "grid.h"
void join(struct grid *grid, MPI_Comm parent) {
  MPI_Comm_dup(parent, &grid->comm);
  MPI_Comm_rank(grid->comm, &grid->me);
}
void renumber(struct grid *grid, int me) { grid->me = me; }
void leave(struct grid *grid) { MPI_Comm_free(&grid->comm); }

//--- sum.c
#include "grid.h"
void only_the_first(struct grid *grid, double *x) {
  if (grid->me == 0)
    report("summing");
  if (grid->me == 0)
    MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_DOUBLE, MPI_SUM, grid->comm);
  // CHECK: sum.c:[[@LINE-1]]:5: warning: only the rank for which 'grid->me == 0' holds calls 'MPI_Allreduce'
}

void others_elsewhere(struct grid *grid, double *x) {
  if (grid->me == 0)
    MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_DOUBLE, MPI_SUM, grid->comm);
  if (grid->me != 0)
    report("joining");
}

void roots_half(double *x, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  MPI_Bcast(x, 1, MPI_DOUBLE, rank, comm);
}

void called_by_all(double *x, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  MPI_Bcast(x, 1, MPI_DOUBLE, rank, comm);
  // CHECK: sum.c:[[@LINE-1]]:3: warning: with 2 processes, ranks 0 and 1 name different roots
  MPI_Bcast(x + 1, 1, MPI_DOUBLE, 0, comm);
}

void either_half(double *x, int is_root, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  if (is_root)
    MPI_Bcast(x, 1, MPI_DOUBLE, rank, comm);
  else
    MPI_Bcast(x, 1, MPI_DOUBLE, 0, comm);
}
