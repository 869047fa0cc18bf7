import mpi.*;

class Main {
    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        try {
            if (rank > 0)
                return;
            System.out.println(size);
        } finally {
            MPI.Finalize();
        }
    }
}
