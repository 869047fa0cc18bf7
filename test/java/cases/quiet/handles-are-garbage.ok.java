import mpi.*;

class Main {
    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        int[] in = new int[1], both = {rank};
        Prequest receive = world.Recv_init(in, 0, 1, MPI.INT, rank, 0);
        for (int round = 0; round < 3; round++) {
            Intracomm half = world.Split(rank % 2, rank);
            half.Allreduce(both, 0, both, 0, 1, MPI.INT, MPI.SUM);
            receive.Start();
            world.Send(both, 0, 1, MPI.INT, rank, 0);
            receive.Wait();
        }
        Datatype four = Datatype.Contiguous(4, MPI.INT);
        world.Bcast(new int[4], 0, 1, four, 0);
        MPI.Finalize();
    }
}
