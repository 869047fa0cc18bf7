import mpi.*;

class Main {
    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        if (rank == 0) {
            world.Barrier();
        } else {
            Thread other = new Thread(() -> MPI.COMM_WORLD.Barrier());
            other.start();
            other.join();
        }
        MPI.Finalize();
    }
}
