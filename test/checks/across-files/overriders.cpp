// An indirect call involves the classes that the program makes and the functions that it points to.
// RUN: %audit

//--- monitors.h
struct Monitor {
  virtual void report() = 0;
};
struct Printer : Monitor {
  void report() override;
};
struct Reducer : Monitor {
  void report() override;
};
void print();
void reduce();

//--- monitors.cpp
#include "monitors.h"
#include "start.h"
void print() {}
void reduce() { MPI_Barrier(WORLD); }
void Printer::report() {}
void Reducer::report() { MPI_Barrier(WORLD); }

//--- makes-a-reducer.cpp
#include "monitors.h"
#include "start.h"
int main() {
  START;
  Monitor *monitor = new Reducer;
  if (rank == 0)
    monitor->report();
  // CHECK: makes-a-reducer.cpp:[[@LINE-1]]:{{.*}} warning: {{.*}} [mpilint-collective-mismatch]
  return MPI_Finalize();
}

//--- points-to-reduce.cpp
#include "monitors.h"
#include "start.h"
int main() {
  START;
  void (*report)() = reduce;
  if (rank == 0)
    report();
  // CHECK: points-to-reduce.cpp:[[@LINE-1]]:{{.*}} warning: {{.*}} [mpilint-collective-mismatch]
  return MPI_Finalize();
}

//--- only-prints.cpp
#include "monitors.h"
#include "start.h"
int main() {
  START;
  Monitor *monitor = new Printer;
  void (*report)() = print;
  if (rank == 0) {
    monitor->report();
    report();
  }
  return MPI_Finalize();
}
