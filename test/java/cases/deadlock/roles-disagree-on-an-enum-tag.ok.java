import mpi.*;

class Roles {
    enum Tag {
        TASK(4), ANSWER(1);

        final int length;

        Tag(int length) { this.length = length; }
    }

    interface Role { void play(int[] data); }

    static class Leader implements Role {
        public void play(int[] data) {
            for (int peer = 1; peer < MPI.COMM_WORLD.Size(); peer++)
                MPI.COMM_WORLD.Send(data, 0, 4, MPI.INT, peer, Tag.TASK.ordinal());
        }
    }

    static class Follower implements Role {
        public void play(int[] data) {
            MPI.COMM_WORLD.Recv(data, 0, 4, MPI.INT, 0, Tag.TASK.ordinal());
        }
    }

    public static void main(String[] args) {
        MPI.Init(args);
        Role mine = MPI.COMM_WORLD.Rank() == 0 ? new Leader() : new Follower();
        mine.play(new int[Tag.TASK.length]);
        MPI.Finalize();
    }
}
