// A callee that is too long to enter costs only what it may write.
// RUN: %check_mpilint %s mpilint-buffer-bounds
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <mpi.h>
#include <utility>

#define TIMES_10(x) x x x x x x x x x x
#define LONG TIMES_10(TIMES_10(grid.sum = grid.sum * grid.sum + grid.sum * 2;))

struct Grid {
  int count, steps;
  double sum;
};
static void shrink(Grid &grid) { grid.count = 4; }

static void writes_another_member(Grid &grid) { LONG grid.steps = 4; }
void count_survives() {
  int cells[4] = {};
  Grid grid = {5, 0, 0};
  writes_another_member(grid);
  MPI_Bcast(cells, grid.count, MPI_INT, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'MPI_Bcast' {{.*}} 5 elements
}

template <void Change(Grid &)> void count_is_forgotten() {
  int cells[4] = {};
  Grid grid = {5, 0, 0};
  Change(grid);
  MPI_Bcast(cells, grid.count, MPI_INT, 0, MPI_COMM_WORLD);
}
static void assigns(Grid &grid) { LONG grid.count = 4; }
static void calls_a_writer(Grid &grid) { LONG shrink(grid); }
static void swaps(Grid &grid) { LONG std::swap(grid.count, grid.steps); }
static void clears(Grid &grid) { LONG std::memset(&grid, 0, sizeof grid); }
template void count_is_forgotten<assigns>();
template void count_is_forgotten<calls_a_writer>();
template void count_is_forgotten<swaps>();
template void count_is_forgotten<clears>();

void library_is_given_another_member(const char *text) {
  int cells[4] = {};
  Grid grid = {5, 0, 0};
  std::sscanf(text, "%d", &grid.steps);
  MPI_Bcast(cells, grid.count, MPI_INT, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'MPI_Bcast' {{.*}} 5 elements
}

void library_is_given_the_count(const char *text) {
  int cells[4] = {};
  Grid grid = {5, 0, 0};
  std::sscanf(text, "%d", &grid.count);
  MPI_Bcast(cells, grid.count, MPI_INT, 0, MPI_COMM_WORLD);
}

void lambda_writes_another_member(const int *first, const int *last) {
  int cells[4] = {};
  Grid grid = {5, 0, 0};
  std::for_each(first, last, [&](int each) { grid.steps = each; });
  MPI_Bcast(cells, grid.count, MPI_INT, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'MPI_Bcast' {{.*}} 5 elements
}

void lambda_writes_the_count(const int *first, const int *last) {
  int cells[4] = {};
  Grid grid = {5, 0, 0};
  std::for_each(first, last, [&](int each) { grid.count = each; });
  MPI_Bcast(cells, grid.count, MPI_INT, 0, MPI_COMM_WORLD);
}
