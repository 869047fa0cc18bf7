#include "checks/flow/Query.h"
#include "checks/flow/Evaluator.h"

namespace mpilint {

Program &Evaluation::unit() const { return Engine.Unit; }
FunctionRef Evaluation::entry() const { return Engine.Entry; }
llvm::ArrayRef<Value> Evaluation::arguments() const { return Engine.arguments(); }
bool Evaluation::knowsRanks() const { return Engine.policy().KnowsRanks; }
bool Evaluation::exhausted() const { return Engine.Work.exhausted(); }
const Coverage &Evaluation::coverage() const { return Engine.Covered; }
const CountFilter &Evaluation::counts() const { return Engine.Counts; }
TermPool &Evaluation::terms() const { return Engine.Pool; }
const Totals &Evaluation::totals() const { return Engine.Objects.Inputs; }
const Object &Evaluation::object(ObjectId Id) const { return Engine.Objects[Id]; }
Value Evaluation::asPointer(const Value &Address) const {
  return Engine.Objects.asPointer(Address);
}
bool Evaluation::isReleased(const MpiCall &Maker) const { return Engine.Owners.isReleased(Maker); }
std::string Evaluation::nameOfCommunicator(Key Comm) const { return Engine.Comms.nameOf(Comm); }

Shape Evaluation::pointeeOf(const MpiCall &Call, int Position) const {
  return Engine.Operands.pointeeOf(Call, Position);
}

std::optional<Witness> Query::refute(llvm::ArrayRef<Term> Terms, Violation Breaks) const {
  if (!knowsRanks()) {
    Engine.Work.spend(1);
    return findWitness(Now.Path, Engine.Counts, Terms, Breaks);
  }
  Witness Found{Now.Numbered.Size.Constant, Now.Numbered.Rank.Constant};
  Found.IsFromOneRun = true;
  llvm::SmallVector<int64_t, 4> Values;
  for (Term Each : Terms) {
    if (!Each.isConstant())
      return std::nullopt;
    Values.push_back(Each.Constant);
    Found.Values.push_back(Each.Constant);
  }
  return Breaks(Values) ? std::optional(Found) : std::nullopt;
}

Term Query::identity(const Value &Of) const { return Engine.Objects.identity(Now, Of); }

std::optional<Term> Query::extentOf(ObjectId Id) const { return Engine.Reads.extentOf(Now, Id); }

Value Query::peek(const Value &Address, Shape Type) const {
  return Engine.Reads.peek(Now, Address, Type);
}

Value Query::element(const Value &Array, int64_t Index, Shape Type) const {
  return Engine.Reads.element(Now, Array, Index, Type);
}

std::optional<llvm::SmallVector<int64_t>> Query::constants(const MpiCall &Call, int Position,
                                                           std::optional<int64_t> Count) const {
  return Engine.Operands.constants(Now, Call, Position, Count);
}

Value Query::handleAt(const MpiCall &Call, int Position, int64_t Index) const {
  return Engine.Operands.handleAt(Now, Call, Position, Index);
}

Communicator Query::communicator(const Value &Handle) const {
  return Engine.Comms.communicator(Now, Handle);
}

Communicator Query::communicatorOf(const MpiCall &Call) const {
  return Engine.Comms.communicatorOf(Now, Call);
}

const TypeMap *Query::typeMap(const Value &Datatype) const {
  return Engine.Datatypes.typeMap(Now, Datatype);
}

Value Query::adoptedWindow(const Procedure &Proc, const Value &Given) const {
  return Engine.Windows.adoptedWindow(Now, Proc, Given);
}

Term Query::usesBuffer(const MpiCall &Call, const Transfer &Side) const {
  return Engine.Buffers.usesBuffer(Now, Call, Side);
}

std::optional<Term> Query::elementsOf(const MpiCall &Call, const Transfer &Side) const {
  return Engine.Buffers.elementsOf(Now, Call, Side);
}

ByteRange Query::bytesOf(const MpiCall &Call, const Transfer &Side) const {
  return Engine.Buffers.bytesOf(Now, Call, Side);
}

bool Query::overlap(const ByteRange &A, const ByteRange &B) const {
  return Engine.Buffers.overlap(Now, A, B);
}

std::optional<Term> Query::positionAfter(const MpiCall &Call) const {
  return Engine.Buffers.positionAfter(Now, Call);
}

} // namespace mpilint
