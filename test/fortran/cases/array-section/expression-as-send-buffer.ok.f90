subroutine post(x, comm)
  use mpi
  implicit none
  real :: x(4), total(4)
  integer :: comm, request, ierr
  call MPI_Iallreduce(x, total, 4, MPI_REAL, MPI_SUM, comm, request, ierr)
  call MPI_Wait(request, MPI_STATUS_IGNORE, ierr)
  call MPI_Iallreduce(1.0, total, 1, MPI_REAL, MPI_SUM, comm, request, ierr)
  call MPI_Wait(request, MPI_STATUS_IGNORE, ierr)
end subroutine
