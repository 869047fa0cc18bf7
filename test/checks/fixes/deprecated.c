// RUN: %check_fix %s mpilint-deprecated
#include <mpi.h>

void removed_calls_are_renamed(int *lengths, MPI_Aint *at, MPI_Datatype *types, MPI_Datatype *out) {
  MPI_Address(lengths, at);
  // CHECK-FIXES: MPI_Get_address(lengths, at);
  MPI_Type_struct(2, lengths, at, types, &out[0]);
  // CHECK-FIXES: MPI_Type_create_struct(2, lengths, at, types, &out[0]);
  MPI_Type_hvector(2, 1, 16, MPI_INT, &out[1]);
  // CHECK-FIXES: MPI_Type_create_hvector(2, 1, 16, MPI_INT, &out[1]);
  MPI_Errhandler_set(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  // CHECK-FIXES: MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
}

void deprecated_calls_are_renamed(MPI_Comm comm, int **limit, int *found) {
  MPI_Attr_get(comm, MPI_TAG_UB, limit, found);
  // CHECK-FIXES: MPI_Comm_get_attr(comm, MPI_TAG_UB, limit, found);
}

void extent_gets_a_lower_bound(MPI_Datatype type, MPI_Aint *extent) {
  MPI_Type_extent(type, extent);
  // CHECK-FIXES: { MPI_Aint lower_bound; MPI_Type_get_extent(type, &lower_bound, extent); }
}
