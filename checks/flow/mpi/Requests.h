//===- Requests.h - Starting, testing and completing requests -------------===//
// A test leaves its request active until a branch looks at the flag:
//   MPI_Test(&req, &done, ...);  if (done) { /* req is complete here */ }
// Where we cannot tell which requests a call completes, all that it might
// have completed become Unknown.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/flow/Component.h"

namespace mpilint {

class RequestModel : Component {
public:
  using Component::Component;

  void performOnRequests(State &S, const MpiCall &Call);
  void complete(State &S, HandleState &Request, const MpiCall &By);
  /// The path has just passed a branch on \p Condition.
  void resolveTests(State &S, Term Condition);
};

} // namespace mpilint
