import mpi.*;

class Main {
    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        if (rank > 0)
            return; // expect: init-finalize
        System.out.println(size);
        MPI.Finalize();
    }
}
