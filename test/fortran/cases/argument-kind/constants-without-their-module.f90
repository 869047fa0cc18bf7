subroutine share(n)
  integer :: n
  call MPI_Bcast(n, 1, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr) ! expect: argument-kind
end subroutine
