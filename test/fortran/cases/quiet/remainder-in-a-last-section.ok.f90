program grades
  use mpi_f08
  implicit none
  integer, parameter :: nstudents = 250
  real :: marks(nstudents), s, total
  real, allocatable :: mine(:)
  integer :: rank, nprocs, share

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs)
  if (rank == 0) then
    call random_number(marks)
    marks = 100*marks
  end if
  share = nstudents/nprocs
  allocate(mine(share))
  call MPI_Scatter(marks, share, MPI_REAL, mine, share, MPI_REAL, 0, MPI_COMM_WORLD)
  s = sum(mine)
  if (rank == 0) s = s + sum(marks(share*nprocs+1:))
  call MPI_Reduce(s, total, 1, MPI_REAL, MPI_SUM, 0, MPI_COMM_WORLD)
  if (rank == 0) print *, 'class average', total/nstudents
  deallocate(mine)
  call MPI_Finalize()

end program grades
