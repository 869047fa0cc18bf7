subroutine post(n, m, comm)
  use mpi
  implicit none
  integer, intent(in) :: n, m, comm
  real :: u(0:n + 1, m)
  integer :: request, ierr
  u = 0
  call MPI_Ibcast(u(0:n + 1, :), (n + 2) * m, MPI_REAL, 0, comm, request, ierr)
  call MPI_Wait(request, MPI_STATUS_IGNORE, ierr)
end subroutine
