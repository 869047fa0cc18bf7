program shrink
  use mpi
  implicit none
  real, allocatable :: a(:)
  real :: small(4) = 1
  integer :: ierr
  call MPI_Init(ierr)
  allocate(a(8))
  a = small
  call MPI_Bcast(a, 8, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! expect: buffer-bounds
  call MPI_Finalize(ierr)
end program
