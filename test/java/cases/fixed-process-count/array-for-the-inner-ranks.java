import mpi.*;

public class Inner {
  public static void main(String[] args) {
    MPI.Init(args);
    int inner = MPI.COMM_WORLD.Size() - 2;
    Request[] sent = new Request[inner]; // expect: fixed-process-count
    for (int i = 0; i < inner; i++)
      sent[i] = MPI.COMM_WORLD.Isend(new int[1], 0, 1, MPI.INT, MPI.PROC_NULL, 0);
    Request.Waitall(sent);
    MPI.Finalize();
  }
}
