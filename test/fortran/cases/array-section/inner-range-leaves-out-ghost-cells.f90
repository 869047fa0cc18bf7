subroutine post(n, m, comm)
  use mpi
  implicit none
  integer, intent(in) :: n, m, comm
  real :: u(0:n + 1, m)
  integer :: request, ierr
  u = 0
  call MPI_Ibcast(u(1:n, :), n * m, MPI_REAL, 0, comm, request, ierr) ! expect: array-section
  call MPI_Wait(request, MPI_STATUS_IGNORE, ierr)
end subroutine
