subroutine create(fh, gh, win)
  use mpi
  implicit none
  integer, parameter :: fresh = MPI_MODE_CREATE + MPI_MODE_WRONLY, lock = MPI_LOCK_SHARED
  integer :: fh, gh, win, ierr
  call MPI_File_open(MPI_COMM_WORLD, 'a', fresh, MPI_INFO_NULL, fh, ierr)
  call MPI_File_open(MPI_COMM_WORLD, 'b', ior(MPI_MODE_CREATE, MPI_MODE_RDWR), MPI_INFO_NULL, gh, ierr)
  call MPI_Win_lock(lock, 0, 0, win, ierr)
  call MPI_Win_unlock(0, win, ierr)
end subroutine
