import mpi.*;

public class Task {
    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        int rank = MPI.COMM_WORLD.Rank();
        int size = MPI.COMM_WORLD.Size();
        int root = 0;
        int number = rank == root ? 42 : 0;
        MPI.COMM_WORLD.Bcast(number, 0, size, MPI.INT, root);
        long sum = 0;
        MPI.COMM_WORLD.Allreduce(rank + 1L, 0, sum, 0, 1, MPI.LONG, MPI.SUM);
        double[] half = {rank == root ? 0.5 : 0};
        MPI.COMM_WORLD.Bcast(half, 0, 1, MPI.FLOAT, root);
        System.out.println("rank " + rank + ": " + number + " " + sum + " " + half[0]);
        MPI.Finalize();
    }
}
