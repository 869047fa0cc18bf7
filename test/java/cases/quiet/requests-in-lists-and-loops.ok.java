import mpi.*;

class Main {
    static Request post(int[] in, int from) {
        return MPI.COMM_WORLD.Irecv(in, 0, 1, MPI.INT, from, 1);
    }

    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        java.util.List<Request> sent = new java.util.ArrayList<>();
        Request[] posted = new Request[size];
        int[] in = new int[size], out = {rank};
        for (int peer = 0; peer < size; peer++) {
            posted[peer] = world.Irecv(in, peer, 1, MPI.INT, peer, 0);
            sent.add(world.Isend(out, 0, 1, MPI.INT, peer, 0));
        }
        for (Request each : posted)
            each.Wait();
        for (Request each : sent)
            each.Wait();
        Request last = post(in, rank);
        world.Send(out, 0, 1, MPI.INT, rank, 1);
        Status status;
        do {
            status = last.Test();
        } while (status == null);
        System.out.println(in[0] + status.source);
        MPI.Finalize();
    }
}
