import mpi.*;

class Main {
    static class Link {
        static final int TAG = 3;
        private final int peer;

        Link(int peer) { this.peer = peer; }

        void send(int[] data) { MPI.COMM_WORLD.Send(data, 0, data.length, MPI.INT, peer, TAG); }
    }

    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        if (size != 2) {
            MPI.Finalize();
            return;
        }
        switch (rank) {
        case 0:
            new Link(1).send(new int[8]);
            break;
        default:
            world.Recv(new int[8], 0, 8, MPI.INT, 0, Link.TAG);
        }
        MPI.Finalize();
    }
}
