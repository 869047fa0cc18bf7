// The standard library's owners run the program's constructors and destructors.
// RUN: %check_mpilint %s mpilint-buffer-bounds,mpilint-handle-misuse,mpilint-collective-mismatch
#include <memory>
#include <mpi.h>
#include <vector>

struct Row {
  int count;
  explicit Row(int cells) : count(cells) {}
  explicit Row(const char *) : count(4) {}
};

void make_unique_picks_the_constructor() {
  int cells[4] = {};
  auto fits = std::make_unique<Row>("four"), too_long = std::make_unique<Row>(5);
  MPI_Bcast(cells, fits->count, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Bcast(cells, too_long->count, MPI_INT, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'MPI_Bcast' {{.*}} 5 elements
}

void make_shared_constructs() {
  int cells[4] = {};
  auto fits = std::make_shared<Row>(4), too_long = std::make_shared<Row>(5);
  MPI_Bcast(cells, fits->count, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Bcast(cells, too_long->count, MPI_INT, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'MPI_Bcast' {{.*}} 5 elements
}

void emplace_back_constructs() {
  int cells[4] = {};
  std::vector<Row> rows;
  rows.emplace_back(4);
  rows.emplace_back(5);
  MPI_Bcast(cells, rows[0].count, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Bcast(cells, rows[1].count, MPI_INT, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'MPI_Bcast' {{.*}} 5 elements
}

void vector_of_pointers_is_followed() {
  int cells[4] = {};
  std::vector<std::unique_ptr<Row>> rows;
  rows.push_back(std::make_unique<Row>(4));
  rows.push_back(std::make_unique<Row>(5));
  MPI_Bcast(cells, rows[0]->count, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Bcast(cells, rows[1]->count, MPI_INT, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'MPI_Bcast' {{.*}} 5 elements
}

struct Base {
  MPI_Comm comm;
  virtual ~Base() {}
};
struct Owner : Base {
  Owner() { MPI_Comm_dup(MPI_COMM_WORLD, &comm); }
  ~Owner() override { MPI_Comm_free(&comm); }
};

void unique_ptr_destroys() {
  MPI_Comm comm;
  {
    std::unique_ptr<Base> owner = std::make_unique<Owner>();
    comm = owner->comm;
    MPI_Barrier(comm);
  }
  MPI_Barrier(comm);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [mpilint-handle-misuse]
}

struct OtherOwner : Base {
  OtherOwner() { MPI_Comm_dup(MPI_COMM_WORLD, &comm); }
  ~OtherOwner() override { MPI_Comm_free(&comm); }
};

void delete_destroys() {
  Base *owner = new OtherOwner;
  MPI_Comm comm = owner->comm;
  MPI_Barrier(comm);
  delete owner;
  MPI_Barrier(comm);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [mpilint-handle-misuse]
}

void moved_pointer_destroys_nothing() {
  std::unique_ptr<Base> kept;
  {
    std::unique_ptr<Base> owner = std::make_unique<Owner>();
    kept = std::move(owner);
  }
  MPI_Barrier(kept->comm);
}
