#include "checks/flow/Evaluator.h"

namespace mpilint {

Component::Component(Evaluator &Flow) : Flow(Flow), Unit(Flow.Unit), Pool(Flow.Pool) {}

Evaluator::Evaluator(Program &Unit, FunctionRef Entry, const ProcessCounts &Counts,
                     Observer &Watcher, Circumstances Given)
    : Watcher(&Watcher), Unit(Unit), Entry(Entry), Given(Given), Counts(Counts),
      Startup(startupOf(Unit, Entry)) {
  assert(Entry->isDefined());
  Marks From = isWholeProgram() ? 0 : Supplied;
  for (VariableRef Param : Entry->Params) {
    Key Name = mix(Arguments.size(), Salt::Argument);
    bool IsArgc = isWholeProgram() && Arguments.empty();
    Arguments.push_back(IsArgc ? Value::number(Pool.symbol(Name, 0, {1, IntShape.range().High}))
                               : Objects.unknown(Param->Of->AsScalar, Name, From));
  }
  findIntercommunicators();
}

/// The question may come after the calls that it explains, so it is looked for beforehand.
void Evaluator::findIntercommunicators() {
  for (auto [Callee, Call] : Unit.mpiCallsOf(Entry)) {
    if (!Callee->Proc || !Callee->Proc->is(Action::Remote) || Call->Arguments.empty())
      continue;
    for (auto [Param, Passed] : llvm::zip(Entry->Params, Arguments))
      if (Param == ir::variableOf(Call->Arguments.front()))
        Comms.noteIntercommunicator(Passed.Amount.key());
  }
}

State Evaluator::initialState() {
  State S;
  S.Mpi = isWholeProgram() ? Phase::NotStarted : Phase::Unknown;
  S.Frames.push_back(
      {.Runs = &Startup, .Registers = std::make_shared<std::vector<Value>>(Startup.Registers)});
  for (auto [Number, Passed] : llvm::zip(Startup.Params, Arguments))
    S.top().set(Number, Passed);
  for (Reg Number : {Startup.This, Startup.Into})
    if (Number != NoReg)
      S.top().set(Number, Value::number(
                              Pool.symbol(mix(Number, Salt::Receiver), Supplied, {1, Range::Max})));
  if (Given.IsGuardedElsewhere)
    S.Path.assume(Pool, Pool.symbol(mix(Key{0}, Salt::EarlierGuard), Sized, {0, 1}));
  return S;
}

void Evaluator::run() {
  Frontier Waiting;
  Waiting[0].push_back(initialState());
  Walk.explore(Waiting, 0, Startup.end());
  for (State &S : Waiting[Startup.end()]) {
    Owners.checkUnreachable(S, Entry->Body->end());
    Watcher->finished({*this, S}, S.LeftAt);
  }
  Watcher->entryDone(Evaluation(*this));
}

} // namespace mpilint
