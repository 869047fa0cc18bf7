import mpi.*;

class Main {
    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        int workers = Integer.parseInt(args[1]) - 1;
        int[] task = new int[1];
        if (rank > 0)
            world.Recv(task, 0, 1, MPI.INT, 0, 0);
        else
            for (int worker = 1; worker <= workers; worker++)
                world.Send(task, 0, 1, MPI.INT, worker, 0);
        MPI.Finalize();
    }
}
