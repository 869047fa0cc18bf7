! No half precision is chosen.
subroutine s(comm)
  use mpi
  implicit none
  integer, parameter :: r4 = selected_real_kind(r=30)
  integer :: comm, ierr
  real(r4) :: x(10)
  x = 0
  call MPI_Bcast(x, 10, MPI_REAL4, 0, comm, ierr)
end subroutine
