#ifndef GUARDED_CELL_H
#define GUARDED_CELL_H
struct guarded_cell {
  int row;
#ifdef WIDE_CELLS
  long long column;
#else
  int column;
#endif
};
#define GUARDED_WIDTH 100000
#endif
