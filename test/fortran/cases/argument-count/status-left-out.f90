subroutine take(x, comm)
  include 'mpif.h'
  real :: x
  integer :: comm, ierr
  call MPI_Barrier(comm, ierr)
  call MPI_Recv(x, 1, MPI_REAL, 0, 0, comm, ierr) ! expect: argument-count
end subroutine
