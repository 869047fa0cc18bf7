// A name that merely holds "lock" or "join", or ends as Fortran's do, changes no finding.
// Each variant of this program must be judged alike under a plain name and a suggestive one.
//
// DEFINE: %{run} = mpilint --no-cache --pedantic %s -- -I"$mpi" -fopenmp
// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning: --check-prefix
// RUN: %each_mpi not %{run} -DNAME=helper -DLOCKS=0 | %{check}=LOCK
// RUN: %each_mpi not %{run} -DNAME=lock_rows -DLOCKS=0 | %{check}=LOCK
// RUN: %each_mpi %{run} -DNAME=helper -DLOCKS=1
// RUN: %each_mpi %{run} -DNAME=lock_rows -DLOCKS=1
// RUN: %each_mpi not %{run} -DNAME=helper -DJOINS=0 | %{check}=JOIN
// RUN: %each_mpi not %{run} -DNAME=join_rows -DJOINS=0 | %{check}=JOIN
// RUN: %each_mpi %{run} -DNAME=helper -DJOINS=1
// RUN: %each_mpi %{run} -DNAME=join_rows -DJOINS=1
// RUN: %each_mpi not %{run} -DNAME=helper -DDATATYPE=MPI_INTEGER | %{check}=TYPE
// RUN: %each_mpi not %{run} -DNAME=helper_ -DDATATYPE=MPI_INTEGER | %{check}=TYPE
// RUN: %each_mpi %{run} -DNAME=helper -DDATATYPE=MPI_INT
// RUN: %each_mpi %{run} -DNAME=helper_ -DDATATYPE=MPI_INT
#include <mpi.h>
#include <pthread.h>

#if defined(LOCKS)
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

static void NAME(void) {
#if LOCKS
  pthread_mutex_lock(&turn);
#endif
}

int main(int argc, char **argv) {
  int provided;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
#pragma omp parallel
  {
    int any;
    NAME();
    // LOCK: :[[@LINE+1]]:5: warning: 'MPI_Iprobe' is called from several threads at once
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &any, MPI_STATUS_IGNORE);
#if LOCKS
    pthread_mutex_unlock(&turn);
#endif
  }
  return MPI_Finalize();
}

#elif defined(JOINS)
static void *listen(void *any) {
  // JOIN: :[[@LINE+1]]:3: warning: 'MPI_Iprobe' is called from several threads at once
  MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, any, MPI_STATUS_IGNORE);
  return 0;
}

static void NAME(pthread_t thread) {
#if JOINS
  pthread_join(thread, 0);
#endif
}

int main(int argc, char **argv) {
  int provided, any;
  pthread_t thread;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
  pthread_create(&thread, 0, listen, &any);
  NAME(thread);
  MPI_Barrier(MPI_COMM_WORLD);
  return MPI_Finalize();
}

#else
void NAME(int *x, MPI_Comm comm) {
  // TYPE: :[[@LINE+1]]:19: warning: {{.*}}'MPI_INTEGER'
  MPI_Bcast(x, 1, DATATYPE, 0, comm);
}
#endif
