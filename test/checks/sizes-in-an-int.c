// Sizes and offsets that are summed in 32 bits, or pass through them.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: for f in *.c; do %check_mpilint $f 'mpilint-*' -- -I%S/Inputs || exit 1; done

//--- scan.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  MPI_File file;
  MPI_File_open(WORLD, argv[2], MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  int own = atoi(argv[1]), before = 0;
  MPI_Exscan(&own, &before, 1, MPI_INT, MPI_SUM, WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: 'MPI_Exscan' sums over the ranks in 32 bits
  MPI_File_write_at(file, (MPI_Offset)before * 8, &rank, 1, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
  return MPI_Finalize();
}

//--- wide-scan.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  MPI_File file;
  MPI_File_open(WORLD, argv[2], MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  MPI_Offset own = atoi(argv[1]), before = 0;
  MPI_Exscan(&own, &before, 1, MPI_OFFSET, MPI_SUM, WORLD);
  MPI_File_write_at(file, (MPI_Offset)before * 8, &rank, 1, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
  return MPI_Finalize();
}

//--- quotient-in-bytes.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  MPI_File file;
  MPI_File_open(WORLD, argv[2], MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  MPI_Offset bytes;
  MPI_File_get_size(file, &bytes);
  MPI_Datatype block;
  MPI_Type_contiguous(64, MPI_BYTE, &block);
  MPI_Type_commit(&block);
  MPI_File_read(file, malloc(bytes), bytes / 64, MPI_BYTE, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: 'bytes / 64' is narrowed to an int
  MPI_Type_free(&block);
  MPI_File_close(&file);
  return MPI_Finalize();
}

//--- quotient-in-blocks.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  MPI_File file;
  MPI_File_open(WORLD, argv[2], MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  MPI_Offset bytes;
  MPI_File_get_size(file, &bytes);
  MPI_Datatype block;
  MPI_Type_contiguous(64, MPI_BYTE, &block);
  MPI_Type_commit(&block);
  MPI_File_read(file, malloc(bytes), bytes / 64, block, MPI_STATUS_IGNORE);
  MPI_Type_free(&block);
  MPI_File_close(&file);
  return MPI_Finalize();
}

//--- bytes-of-all-ranks.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int n = atoi(argv[1]), own = n * 8, *counts = calloc(size, 4), *starts = calloc(size, 4);
  MPI_Allgather(&own, 1, MPI_INT, counts, 1, MPI_INT, WORLD);
  for (int p = 1; p < size; p++)
    starts[p] = starts[p - 1] + counts[p - 1];
  char *mine = calloc(n, 8), *all = calloc((size_t)starts[size - 1] + counts[size - 1], 8);
  MPI_Allgatherv(mine, own, MPI_BYTE, all, counts, starts, MPI_BYTE, WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: 'starts' adds up the bytes of all ranks in an int
  return MPI_Finalize();
}

//--- elements-of-all-ranks.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  int n = atoi(argv[1]), own = n, *counts = calloc(size, 4), *starts = calloc(size, 4);
  MPI_Allgather(&own, 1, MPI_INT, counts, 1, MPI_INT, WORLD);
  for (int p = 1; p < size; p++)
    starts[p] = starts[p - 1] + counts[p - 1];
  char *mine = calloc(n, 8), *all = calloc((size_t)starts[size - 1] + counts[size - 1], 8);
  MPI_Allgatherv(mine, own, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, WORLD);
  return MPI_Finalize();
}

//--- memory.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  size_t n = atol(argv[1]);
  int bytes = n * sizeof(double);
  void *memory;
  MPI_Alloc_mem(bytes, MPI_INFO_NULL, &memory);
  // CHECK: :[[@LINE-1]]:{{.*}}: warning: 'n * sizeof(double)' is narrowed to an int for 'MPI_Alloc_mem'
  MPI_Free_mem(memory);
  return MPI_Finalize();
}

//--- wide-memory.c
#include "program.h"
int main(int argc, char **argv) {
  START(rank, size);
  size_t n = atol(argv[1]);
  MPI_Aint bytes = n * sizeof(double);
  void *memory;
  MPI_Alloc_mem(bytes, MPI_INFO_NULL, &memory);
  MPI_Free_mem(memory);
  return MPI_Finalize();
}
