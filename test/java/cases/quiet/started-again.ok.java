import mpi.*;

class Main {
    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        MPI.Finalize();
        MPI.Init(args);
        world.Barrier();
        MPI.Finalize();
    }
}
