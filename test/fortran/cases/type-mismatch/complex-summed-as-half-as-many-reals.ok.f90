module wavefunction
  use mpi
  implicit none
  integer, parameter :: dp = kind(1.d0)
contains
  subroutine sum_over_k(psi)
    complex(dp), intent(inout), contiguous :: psi(:,:)
    integer :: info
    call MPI_Allreduce(MPI_IN_PLACE, psi, size(psi), MPI_DOUBLE_COMPLEX, &
                       MPI_SUM, MPI_COMM_WORLD, info)
  end subroutine sum_over_k
end module wavefunction

program bloch
  use wavefunction
  implicit none
  complex(dp) :: psi(20,4)
  integer :: ik, info, ig, ib
  call MPI_Init(info)
  call MPI_Comm_rank(MPI_COMM_WORLD, ik, info)
  do concurrent (ig = 1:20, ib = 1:4)
    psi(ig,ib) = exp(cmplx(0, 0.1_dp*ig*ib*ik, dp))
  end do
  call sum_over_k(psi)
  if (ik == 0) print *, psi(20,4)
  call MPI_Finalize(info)
end program bloch
