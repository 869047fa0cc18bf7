// RUN: %each_mpi %mpilint --dump-ir %s -- -I"$mpi" 2>&1 | FileCheck %s --implicit-check-not=warning
#include <mpi.h>

void greet(int peers) {
  double value;
  for (int peer = 1; peer < peers; ++peer)
    MPI_Send(&value, 2, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD);
}

// CHECK:      ; unit {{.*}}dump-ir.c
// CHECK-NEXT: file dump-ir.c "{{.*}}dump-ir.c"
// CHECK:      module {{.*}} Functions=[@greet]
// CHECK:      function @greet {{.*}} Loc=dump-ir.c:4:6 Params=[@peers]
// CHECK-NEXT: code Registers={{[0-9]+}} Params=[%1]
// CHECK-NEXT:   region 1 Is=Loop Begin={{L[0-9]+}} End=[[EXIT:L[0-9]+]]
// CHECK-NEXT:   loop 0 Region=1 {{.*}} Exit=[[EXIT]] Counter={{%[0-9]+}} Step=1
// CHECK:        = declare {{%[0-9]+}}, @value
// CHECK:        loop_enter 0
// CHECK:        [[TEST:%[0-9]+]] = less {{.*}} : i32
// CHECK-NEXT:   branch [[TEST]], [[EXIT]]
// CHECK:        = constant MPI_DOUBLE
// CHECK:        = call @MPI_Send({{.*}}Loc=dump-ir.c:7:5
// CHECK:        loop_back 0
// CHECK-NEXT: [[EXIT]]:
// CHECK:      {{^}}end
// CHECK:      function @MPI_Send {{.*}} Proc=MPI_Send
// CHECK:      variable @value
// CHECK:      type @type.{{[0-9]+}} Is=Real AsScalar=f64 Bytes=8
// CHECK:      node @node.{{.*}} Written={Quoted="'&value'"
