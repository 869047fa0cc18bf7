import mpi.*;

class Main {
    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank(), size = world.Size();
        int[] dims = new int[2];
        Cartcomm.Dims_create(size, dims);
        Cartcomm grid = world.Create_cart(dims, new boolean[] {true, true}, false);
        ShiftParms shift = grid.Shift(0, 1);
        int[] here = grid.Coords(grid.Rank()), mine = {here[0], rank}, best = new int[2];
        grid.Sendrecv_replace(mine, 0, 1, MPI.INT, shift.rank_dest, 0, shift.rank_source, 0);
        grid.Allreduce(mine, 0, best, 0, 1, MPI.INT2, MPI.MAXLOC);
        double[] value = {1.5, rank}, least = new double[2];
        grid.Allreduce(value, 0, least, 0, 1, MPI.DOUBLE2, MPI.MINLOC);
        boolean[] done = {true}, allDone = new boolean[1];
        grid.Allreduce(done, 0, allDone, 0, 1, MPI.BOOLEAN, MPI.LAND);
        MPI.Finalize();
    }
}
