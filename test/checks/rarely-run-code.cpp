// Code that no ordinary path from a function's start leads to is checked too.
// RUN: %check_mpilint %s 'mpilint-*' -- -std=c++23
#include <coroutine>
#include <mpi.h>

void may_throw();
double step;

void in_a_catch_handler(MPI_Comm comm) {
  try {
    may_throw();
  } catch (int) {
    MPI_Bcast(&step, 1, MPI_DOUBLE, 0, comm);
  } catch (...) {
    // CHECK: :[[@LINE+1]]:25: warning: 'MPI_Bcast' describes '&step', which holds 'double', as
    MPI_Bcast(&step, 1, MPI_INT, 0, comm);
  }
}

void in_the_handler_of_a_function(MPI_Comm comm) try {
  may_throw();
} catch (...) {
  // CHECK: :[[@LINE+1]]:23: warning: 'MPI_Bcast' describes '&step', which holds 'double', as
  MPI_Bcast(&step, 1, MPI_INT, 0, comm);
}

void handler_cleans_up_what_the_try_block_began(MPI_Comm comm) {
  MPI_Comm copy = MPI_COMM_NULL;
  try {
    MPI_Comm_dup(comm, &copy);
    may_throw();
  } catch (...) {
    MPI_Comm_free(&copy);
    throw;
  }
  MPI_Comm_free(&copy);
}

void handler_does_not_blur_what_follows(MPI_Comm comm) {
  int pair[2] = {0, 0}, n = 3;
  try {
    may_throw();
  } catch (...) {
  }
  // CHECK: :[[@LINE+1]]:13: warning: 'MPI_Bcast' reads 3 elements from 'pair', which holds 2
  MPI_Bcast(pair, n, MPI_INT, 0, comm);
}

struct Task {
  struct promise_type {
    Task get_return_object();
    std::suspend_always initial_suspend();
    std::suspend_always final_suspend() noexcept;
    void return_void();
    void unhandled_exception();
  };
};

Task in_a_coroutine(MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:23: warning: 'MPI_Bcast' describes '&step', which holds 'double', as
  MPI_Bcast(&step, 1, MPI_INT, 0, comm);
  co_await std::suspend_always();
  MPI_Bcast(&step, 1, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE+1]]:23: warning: 'MPI_Bcast' describes '&step', which holds 'double', as
  MPI_Bcast(&step, 1, MPI_FLOAT, 0, comm);
  co_return;
}

struct Completion : std::suspend_always {
  MPI_Request *request;
};

Task awaiter_completes_the_request(int *x, MPI_Comm comm) {
  MPI_Request request;
  MPI_Ibcast(x, 1, MPI_INT, 0, comm, &request);
  co_await Completion{{}, &request};
  *x = 0;
}

void in_a_local_class() {
  struct Local {
    void wrong(MPI_Comm comm) {
      // CHECK: :[[@LINE+1]]:27: warning: 'MPI_Bcast' describes '&step', which holds 'double', as
      MPI_Bcast(&step, 1, MPI_INT, 0, comm);
    }
    void right(MPI_Comm comm) { MPI_Bcast(&step, 1, MPI_DOUBLE, 0, comm); }
  };
}

// CHECK: :[[@LINE+1]]:40: warning: 'MPI_Bcast' describes '&step', which holds 'double', as
int wrong_global = MPI_Bcast(&step, 1, MPI_INT, 0, MPI_COMM_WORLD);
int right_global = MPI_Bcast(&step, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);

auto lambda_in_a_global = [](MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:23: warning: 'MPI_Bcast' describes '&step', which holds 'double', as
  MPI_Bcast(&step, 1, MPI_INT, 0, comm);
};

struct InitialisersOfMembers {
  double value = 0;
  // CHECK: :[[@LINE+1]]:36: warning: 'MPI_Bcast' describes '&value', which holds 'double', as
  int wrong = MPI_Bcast(&value, 1, MPI_INT, 0, MPI_COMM_WORLD);
  int right = MPI_Bcast(&value, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
};

void initialisers_of_static_locals(MPI_Comm comm) {
  // CHECK: :[[@LINE+1]]:42: warning: 'MPI_Bcast' describes '&step', which holds 'double', as
  static int wrong = MPI_Bcast(&step, 1, MPI_INT, 0, comm);
  static int right = MPI_Bcast(&step, 1, MPI_DOUBLE, 0, comm);
}

constexpr void else_of_if_consteval_runs(MPI_Comm comm) {
  if consteval {
    MPI_Bcast(&step, 1, MPI_FLOAT, 0, comm);
  } else {
    // CHECK: :[[@LINE+1]]:25: warning: 'MPI_Bcast' describes '&step', which holds 'double', as
    MPI_Bcast(&step, 1, MPI_INT, 0, comm);
  }
}

constexpr void body_of_if_not_consteval_runs(MPI_Comm comm) {
  if !consteval {
    // CHECK: :[[@LINE+1]]:25: warning: 'MPI_Bcast' describes '&step', which holds 'double', as
    MPI_Bcast(&step, 1, MPI_INT, 0, comm);
  } else {
    MPI_Bcast(&step, 1, MPI_FLOAT, 0, comm);
  }
}
