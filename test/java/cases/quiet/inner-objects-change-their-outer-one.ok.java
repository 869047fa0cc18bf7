import mpi.*;

class Table {
    int[] data = new int[1];

    class Grower {
        void grow(int length) { data = new int[length]; }
    }

    void share() {
        Grower own = new Grower();
        data = new int[1];
        own.grow(16);
        MPI.COMM_WORLD.Bcast(data, 0, 16, MPI.INT, 0);
    }

    public static void main(String[] args) {
        MPI.Init(args);
        Table table = new Table();
        table.new Grower().grow(8);
        MPI.COMM_WORLD.Bcast(table.data, 0, 8, MPI.INT, 0);
        new Table().share();
        MPI.Finalize();
    }
}
