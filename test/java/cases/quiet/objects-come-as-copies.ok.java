import mpi.*;

class Main {
    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        int[][] rows = new int[1][];
        rows[0] = new int[rank == 0 ? 8 : 1];
        world.Bcast(rows, 0, 1, MPI.OBJECT, 0);
        world.Bcast(rows[0], 0, 8, MPI.INT, 0);
        MPI.Finalize();
    }
}
