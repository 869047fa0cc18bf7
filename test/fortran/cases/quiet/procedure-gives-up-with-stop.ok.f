c A procedure gives up with a bare STOP.
      program main
      include 'mpif.h'
      integer ierr, id, seed, i
      call MPI_Init(ierr)
      call MPI_Comm_rank(MPI_COMM_WORLD, id, ierr)
      seed = 123456789 + id * 100
      do i = 1, 100000
        call next(seed)
      end do
      call MPI_Finalize(ierr)
      end
      subroutine next(seed)
      integer seed, k
      if (seed .eq. 0) then
        write (*,*) 'Fatal error!'
        stop
      end if
      k = seed / 127773
      seed = 16807 * (seed - k * 127773) - k * 2836
      if (seed .lt. 0) seed = seed + 2147483647
      end
