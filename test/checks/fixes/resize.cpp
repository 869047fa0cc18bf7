// RUN: %check_fix %s mpilint-buffer-address --fix-notes
#include <mpi.h>
#include <vector>

void through_data(int n, MPI_Comm comm) {
  std::vector<int> cells;
  MPI_Recv(cells.data(), n, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
  // CHECK-FIXES: {{^}}  cells.resize(n);
  // CHECK-FIXES-NEXT: {{^}}  MPI_Recv(cells.data(), n,
}

void through_first_element(MPI_Comm comm) {
  std::vector<double> row;
  MPI_Recv(&row[0], 8, MPI_DOUBLE, 0, 0, comm, MPI_STATUS_IGNORE);
  // CHECK-FIXES: row.resize(8);
}
