import mpi.*;

class Main {
    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        double[] x = new double[4];
        world.Bcast(x, 0, 4, MPI.DOUBLE, 0);
        MPI.Finalize();
    }
}
