import mpi.*;

class Greeting {
    public static void main(String[] args) {
        MPI.Init(args);
        String text = "hello";
        MPI.COMM_WORLD.Bcast(text, 0, 1, MPI.OBJECT, 0); // expect: scalar-buffer
        MPI.Finalize();
    }
}
