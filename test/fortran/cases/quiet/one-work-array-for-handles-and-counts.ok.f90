subroutine exchange(work, comm)
  use mpi
  implicit none
  integer :: work(8), comm, n, row, ierr
  real :: x(4)
  logical :: keep(2) = [.true., .false.]
  work(1) = comm
  n = work(2) + 1
  call MPI_Bcast(x, n, MPI_REAL, 0, work(1), ierr)
  call MPI_Bcast(x, work(2), MPI_REAL, 0, comm, ierr)
  call MPI_Cart_sub(comm, keep, row, ierr)
  call MPI_Comm_free(row, ierr)
end subroutine
