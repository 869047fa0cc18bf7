program roles
  use mpi
  implicit none
  integer :: me, ierr
  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, me, ierr)
  select case (me)
  case (0)
    call MPI_Barrier(MPI_COMM_WORLD, ierr)
  case (1:)
    call MPI_Barrier(MPI_COMM_WORLD, ierr)
  end select
  call MPI_Finalize(ierr)
end program
