// --trace-replay tells each run's steps, and why it stopped.
// DEFINE: %{flags} = --no-cache --processes=2
// DEFINE: %{trace} = mpilint %{flags} --trace-replay %s -- %mpi_flags
// RUN: %{trace} -DMESSAGE | FileCheck %s --check-prefix=MESSAGE
// RUN: not %{trace} -DCYCLE | FileCheck %s --check-prefix=CYCLE
// RUN: %{trace} -DINPUT | FileCheck %s --check-prefix=INPUT
// RUN: %{trace} -DGUESS | FileCheck %s --check-prefix=GUESS
// RUN: %{trace} -DLONG_LOOP | FileCheck %s --check-prefix=LOOP
// RUN: %{trace} -DPOLL | FileCheck %s --check-prefix=POLL
//
// Unasked, there is no trace.
// RUN: mpilint %{flags} %s -- %mpi_flags -DMESSAGE | FileCheck %s --check-prefix=OFF --allow-empty
// OFF-NOT: replay of
#include <mpi.h>
#include <math.h>

int main(int argc, char **argv) {
  int rank, data[3] = {0};
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

#ifdef MESSAGE
  if (rank == 0)
    MPI_Send(data, 3, MPI_INT, 1, 7, MPI_COMM_WORLD);
  else
    MPI_Recv(data, 3, MPI_INT, 0, MPI_ANY_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  // MESSAGE: replay of 'main' at {{.*}}trace-replay.c:{{[0-9]+}}:5 with 2 processes:
  // MESSAGE-NEXT: run 1:
  // MESSAGE: rank 0 at {{.*}}trace-replay.c:[[@LINE-5]]:5: MPI_Send(count 3, to 1, tag 7)
  // MESSAGE: rank 1 at {{.*}}.c:[[@LINE-4]]:5: MPI_Recv(count 3, from 0, tag MPI_ANY_TAG)
  // MESSAGE-NEXT: rank 1 at {{.*}}: MPI_Recv matches MPI_Send of rank 0 at {{.*}}.c:[[@LINE-7]]:5
  // MESSAGE: 2 of 2 ranks meet in MPI_Finalize
  // MESSAGE: stops: all ranks have finished
  // MESSAGE-NEXT: faults passed to the checks: 0
#endif

#ifdef CYCLE
  MPI_Recv(data, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Send(data, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD);
  // CYCLE: fault: ranks wait in a cycle; rank 0 at {{.*}}.c:[[@LINE-2]]:3; rank 1 at
  // CYCLE-NEXT: stops: at that fault
  // CYCLE-NEXT: faults passed to the checks: 1
#endif

#ifdef INPUT
  if (argc < 2)
    MPI_Abort(MPI_COMM_WORLD, 1);
  else
    MPI_Barrier(MPI_COMM_WORLD);
  // INPUT: rank 0 at {{.*}}.c:[[@LINE-4]]:{{[0-9]+}}: assumes of the input that the condition holds
  // INPUT: rank 0 at {{.*}}.c:[[@LINE-4]]:5: aborts
  // INPUT-NEXT: stops: a rank has aborted
  // INPUT-NEXT: run 2, as run 1 up to step {{[0-9]+}}:
  // INPUT-NEXT: assumes of the input that the condition fails
  // INPUT: stops: all ranks have finished
#endif

#ifdef GUESS
  if (sin(argc) > 0.5)
    MPI_Bcast(data, 1, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Barrier(MPI_COMM_WORLD);
  // GUESS: rank 0 at {{.*}}.c:[[@LINE-3]]:{{[0-9]+}}: guesses that the condition holds
  // GUESS: MPI_Bcast(count 1, root 0)
  // GUESS: run 2, as run 1 up to step {{[0-9]+}} (a detour, whose gaps do not count):
  // GUESS-NEXT: guesses that the condition fails
  // GUESS: stops: the detour has met an earlier run
#endif

#ifdef LONG_LOOP
  for (int trip = 0; trip < 1000; ++trip)
    MPI_Barrier(MPI_COMM_WORLD);
  // LOOP: rank 0 at {{.*}}: skips 994 trips of the loop
  // LOOP-NEXT: rank 1 at {{.*}}: skips 994 trips of the loop
  // LOOP: stops: all ranks have finished
#endif

#ifdef POLL
  for (int found = 0; !found;)
    MPI_Iprobe(1 - rank, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  // POLL: rank 0 at {{.*}}.c:[[@LINE-1]]:5: the test fails
  // POLL: stops: a gap for rank {{[01]}} at {{.*}}: the ranks do not meet
#endif

  return MPI_Finalize();
}
