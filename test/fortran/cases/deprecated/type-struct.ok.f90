subroutine describe(pair)
  use mpi
  integer :: pair, ierr
  call MPI_Type_create_struct(1, [2], [0_MPI_ADDRESS_KIND], [MPI_REAL], pair, ierr)
end subroutine
