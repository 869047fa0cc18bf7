import mpi.*;

class Main {
    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        int[] in = new int[1], out = {rank};
        Request[] all = new Request[2];
        all[0] = world.Irecv(in, 0, 1, MPI.INT, (rank + size - 1) % size, 0);
        all[1] = world.Isend(out, 0, 1, MPI.INT, (rank + 1) % size, 0);
        int got = in[0]; // expect: buffer-in-flight
        Request.Waitall(all);
        System.out.println(got);
        MPI.Finalize();
    }
}
