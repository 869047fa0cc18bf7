! The smaller of what is left and a chunk fits.
module m
  use mpi
  implicit none
  integer(8) :: per_it = 10000
contains
  subroutine s(fh, nlocal, a)
    integer :: fh, n, ierr
    integer(8) :: nlocal, remain, per8, this8
    real :: a(*)
    per8 = min(nlocal, per_it)
    remain = nlocal
    do while (remain > 0)
      this8 = min(remain, per8)
      n = int(this8)
      call MPI_File_read(fh, a, n, MPI_REAL, MPI_STATUS_IGNORE, ierr)
      remain = remain - this8
    end do
  end subroutine
end module
