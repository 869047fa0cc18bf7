c A bare STOP after MPI_Finalize is no failed check.
      program main
      include 'mpif.h'
      integer ierr, id, np, i, v, status(MPI_STATUS_SIZE)
      call MPI_Init(ierr)
      call MPI_Comm_rank(MPI_COMM_WORLD, id, ierr)
      call MPI_Comm_size(MPI_COMM_WORLD, np, ierr)
      if (id .ne. 0) then
        call MPI_Send(id, 1, MPI_INTEGER, 0, 2, MPI_COMM_WORLD, ierr)
      else
        do i = 1, np - 1
          call MPI_Recv(v, 1, MPI_INTEGER, MPI_ANY_SOURCE, 2,
     &      MPI_COMM_WORLD, status, ierr)
        end do
      end if
      call MPI_Finalize(ierr)
      stop
      end
