module halos
  use mpi_f08
  implicit none
  type halo
    type(MPI_Request) :: request
    real, allocatable :: edge(:)
  contains
    procedure :: start, finish
  end type
contains
  subroutine start(self, comm)
    class(halo), intent(inout) :: self
    type(MPI_Comm), intent(in), optional :: comm
    if (present(comm)) stop 1
    call MPI_Ibcast(self%edge, size(self%edge), MPI_REAL, 0, MPI_COMM_WORLD, self%request)
  end subroutine
  subroutine finish(self)
    class(halo), intent(inout) :: self
    call MPI_Wait(self%request, MPI_STATUS_IGNORE)
  end subroutine
end module

program step
  use halos
  implicit none
  type(halo) :: h
  call MPI_Init()
  allocate(h%edge(0:9), source=0.0)
  call h%start()
  call clear()
  call h%finish()
  call MPI_Finalize()
contains
  subroutine clear()
    associate (edge => h%edge)
      edge(9) = 0 ! expect: buffer-in-flight
    end associate
  end subroutine
end program
