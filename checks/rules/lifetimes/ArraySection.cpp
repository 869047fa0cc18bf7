//===- ArraySection.cpp - A copy that is gone before MPI is done with it --===//
//   call MPI_Irecv(u(0, :), n, ..., request, ierr)   ! the row is packed
// A constant is no such copy: it lasts as long as the program.
//===----------------------------------------------------------------------===//
#include "checks/rules/support/Rule.h"

using namespace llvm;

namespace mpilint {
namespace {

class ArraySectionRule : public Rule {
public:
  using Rule::Rule;

  void objectEnds(const Query &Flow, ObjectId Id, Ending, Location) override {
    const Object &Copy = Flow.object(Id);
    if (!isTemporary(Copy) || Copy.Made->Is == ir::Node::Integer || Flow.Now.HasMissedCode)
      return;
    for (const Loan &Each : Flow.Now.Loans)
      if (const HandleState *Owner = Flow.Now.findHandle(Each.Owner);
          Each.Of.Object == Id && Each.Of.Bytes != Term(0) && Owner && !Owner->Maybe)
        return report(Flow, Copy.Made, Each);
  }

private:
  void report(const Query &Flow, NodeRef Given, const Loan &Lent) {
    const MpiCall &By = *Lent.Call;
    const bool IsDirect = By.Chain == Flow.Now.top().Chain;
    Report &Found =
        warn(Flow, Given->begin(),
             say("{0} {1}, so {2} gets a temporary copy, which is gone while it may still be {3}",
                 quoted(Given), Given->IsLValue ? "is not contiguous" : "is an expression",
                 quoted(By), Lent.Writes ? "written" : "read"))
            .because(By.Proc->Name)
            .about(By.loc());
    if (!IsDirect)
      Found.note(By.loc(), "the operation starts here");
    Found.note(Given->begin(),
               Given->IsLValue
                   ? "copy it to a contiguous array, or pass its first element with a datatype "
                     "that describes it"
                   : "store it in a variable that lasts until the operation is complete");
  }
};

} // namespace

MPILINT_RULE(ArraySection)

} // namespace mpilint
