import mpi.*;

class Main {
    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        int[] mine = {rank}, all = new int[4];
        world.Allgather(mine, 0, 1, MPI.INT, all, 0, 1, MPI.INT); // expect: fixed-process-count|buffer-bounds
        MPI.Finalize();
    }
}
