// What a static object owns is destroyed after main has ended MPI.
// RUN: %audit

//--- pair.h
#include "start.h"
#include <memory>
struct Pair {
  MPI_Datatype type;
  Pair() { MPI_Type_contiguous(2, MPI_INT, &type); }
};

//--- a-singleton.cpp
#include "pair.h"
struct Singleton : Pair {
  ~Singleton() { MPI_Type_free(&type); }
  // CHECK: a-singleton.cpp:[[@LINE-1]]:{{.*}} warning: 'MPI_Type_free' is called after MPI_Finalize
};
static Singleton &instance() {
  static Singleton only;
  // CHECK: a-singleton.cpp:[[@LINE-1]]:{{.*}} note: 'only' is destroyed only after main has returned
  return only;
}
int main() {
  START;
  MPI_Type_commit(&instance().type);
  return MPI_Finalize();
}

//--- a-singleton-that-asks.cpp
#include "pair.h"
struct Careful : Pair {
  ~Careful() {
    int is_over;
    MPI_Finalized(&is_over);
    if (!is_over)
      MPI_Type_free(&type);
  }
};
static Careful &instance() {
  static Careful only;
  return only;
}
int main() {
  START;
  MPI_Type_commit(&instance().type);
  return MPI_Finalize();
}

//--- pointer.cpp
#include "pair.h"
struct Kept : Pair {
  ~Kept() { MPI_Type_free(&type); }
  // CHECK: pointer.cpp:[[@LINE-1]]:{{.*}} warning: 'MPI_Type_free' is called after MPI_Finalize
};
static std::unique_ptr<Kept> pair;
int main() {
  START;
  pair = std::make_unique<Kept>();
  return MPI_Finalize();
}

//--- pointer-that-is-reset.cpp
#include "pair.h"
struct Dropped : Pair {
  ~Dropped() { MPI_Type_free(&type); }
};
static std::unique_ptr<Dropped> pair;
int main() {
  START;
  pair = std::make_unique<Dropped>();
  pair.reset();
  return MPI_Finalize();
}
