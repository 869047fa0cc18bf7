! flags: -fopenmp
program threads
  use mpi
  implicit none
  integer :: level, i, ierr
  real :: x(8) = 0
  call MPI_Init_thread(MPI_THREAD_FUNNELED, level, ierr) ! expect: thread-level
  !$omp parallel
  !$omp single
  call MPI_Bcast(x, 8, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! expect: thread-level
  !$omp end single
  !$omp end parallel
  call MPI_Finalize(ierr)
end program
