import mpi.*;

class Main {
    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        int number = 7;
        world.Bcast(number, 0, size, MPI.INT, 0); // expect: scalar-buffer
        MPI.Finalize();
    }
}
