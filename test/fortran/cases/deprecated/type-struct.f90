subroutine describe(pair)
  use mpi
  integer :: pair, ierr
  call MPI_Type_struct(1, [2], [0], [MPI_REAL], pair, ierr) ! expect: deprecated
end subroutine
