import mpi.*;

class Main {
    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        int[][] x = new int[4][4];
        world.Bcast(x, 0, 4, MPI.INT, 0); // expect: type-mismatch|buffer-address
        MPI.Finalize();
    }
}
