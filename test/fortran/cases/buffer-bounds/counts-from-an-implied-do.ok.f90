program gather
  use mpi
  implicit none
  integer :: me, n, i, ierr
  integer, allocatable :: counts(:), starts(:)
  real, allocatable :: whole(:)
  real :: part(3) = 1
  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, me, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, n, ierr)
  allocate(counts(n), source=3)
  starts = [(3 * i, i = 0, n - 1)]
  allocate(whole(sum(counts)))
  call MPI_Gatherv(part, 3, MPI_REAL, whole, counts, starts, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  call MPI_Finalize(ierr)
end program
