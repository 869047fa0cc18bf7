#include "checks/analysis/Learner.h"

namespace mpilint {

/// Larger functions are not accessors, or allocators and the like.
static constexpr unsigned LargestAccessor = 14, LargestCheck = 42, LargestHelper = 250;

using ir::isExported;

static bool isFree(Program &Unit, FunctionRef Function) {
  return Function &&
         (Unit.summaryOf(Function).Frees ||
          (Function->IsLibrary && libraryFunction(Function->Name).Model == LibraryModelKind::Free));
}

static bool mayFree(Program &Unit, FunctionRef Definition) {
  return !Definition->Params.empty() && Definition->Params[0]->Of->isVoidPointer() &&
         Definition->Result->Is != ir::Type::Pointer &&
         !(Unit.traitsOf(Definition) & (Releases | Messages)) &&
         llvm::any_of(Unit.Calls.reachableFrom(Definition), [&](FunctionRef Each) {
           return llvm::any_of(Unit.outlineOf(Each).Callees,
                               [&](FunctionRef Callee) { return isFree(Unit, Callee); });
         });
}

static bool mayCheck(Program &Unit, FunctionRef Definition) {
  return Unit.outlineOf(Definition).Size <= LargestCheck && (Unit.traitsOf(Definition) & Exits) &&
         Definition->Result->Is != ir::Type::Pointer;
}

/// The first integer arguments, each with its bit.
static void forEachNumber(const Evaluation &Flow, llvm::function_ref<void(Term, uint32_t)> Visit) {
  for (auto [Position, Param] :
       llvm::enumerate(llvm::ArrayRef(Flow.entry()->Params).take_front(32)))
    if (Shape Type = Param->Of->AsScalar;
        Type.Handle == HandleKind::None && (Type.Is == Shape::Int || Type.Is == Shape::Bool))
      Visit(Flow.arguments()[Position].Amount, 1U << Position);
}

bool Learner::mayLearnFrom(FunctionRef Definition) {
  if (!isExported(Definition) || Unit.outlineOf(Definition).Size > LargestHelper)
    return false;
  Traits Involves = Unit.traitsOf(Definition);
  const ir::Type &Result = *Definition->Result;
  bool ReturnsBytes =
      Result.isVoidPointer() || (Result.Is == ir::Type::Pointer && Result.Pointee->IsChar);
  if ((ReturnsBytes && (Involves & Allocates)) || mayFree(Unit, Definition) ||
      mayCheck(Unit, Definition))
    return true;
  // Only a function whose last statement can end the program may never return.
  if ((Involves & Exits) && (Definition->Uses->FinallyThrows ||
                             llvm::any_of(Definition->Uses->FinalCallees, [&](FunctionRef Each) {
                               return Unit.traitsOf(Each) & Exits;
                             })))
    return true;
  return Unit.outlineOf(Definition).Size <= LargestAccessor &&
         (Result.isInteger() || Result.AsScalar.Handle != HandleKind::None) &&
         Definition->Uses->IsOneStatement;
}

bool Learner::setsProcessId(FunctionRef Definition) {
  return llvm::any_of(Unit.mpiCallsOf(Definition), [&](const ir::Outline::Call &Call) {
    if (!Unit.procedureBehind(Call.Callee)->is(Action::Rank, Action::Size) ||
        Call.At->Arguments.empty())
      return false;
    VariableRef Set = ir::variableOf(ir::addressedBy(Call.At->Arguments.back()));
    return Set && ((Set->lasts() && Set->Of->isInteger()) ||
                   llvm::any_of(Definition->Uses->Copies, [&](const ir::Usage::Copy &Each) {
                     return Each.From == Set &&
                            llvm::is_contained(Unit.outlineOf(Definition).AssignedPlaces, Each.To);
                   }));
  });
}

/// The members of a structure that arrives in a message may hold another process's rank.
void Learner::noteReceivedMembers(const MpiCall &Call) {
  for (const Transfer &Side : Call.Proc->Transfers)
    if (const NodeRef Buffer = Side.Writes ? ir::withoutCasts(Call.node(Side.Buffer)) : nullptr)
      if (const RecordRef Class = ir::pointeeOrElement(Buffer->Of)->Members;
          Class && !Class->IsStandard)
        for (VariableRef Each : Class->Fields)
          if (Each->Of->isInteger() && Each->Of->AsScalar.Handle == HandleKind::None)
            Held[Each].reset();
}

void Learner::mpiCall(const Query &Flow, const MpiCall &Call) {
  Entry.DoesMore |= Entry.Call || Call.InLoop || Entry.HasForked;
  Entry.Call = &Call;
  Entry.StartsMpi |= Call.Proc->is(Action::Init, Action::SessionInit);
  if (Call.Proc->is(Action::Rank) && Call.Proc->find(HandleKind::Comm) == 0)
    if (const VariableRef Comm = ir::variableOf(Call.node(0)),
        Rank = ir::variableOf(ir::addressedBy(Call.node(1)));
        Comm && Rank && Comm->lasts() && Rank->lasts() && Comm->Owner == Rank->Owner)
      Unit.noteRank(Rank, Comm->LongNames->Link);
  // A duplicate has the same ranks, and may be the only name that they can be known by.
  if (const VariableRef Copy = Call.Proc->is(Action::CommDup) && Call.Proc->Params.size() == 2
                                   ? ir::variableOf(ir::addressedBy(Call.node(1)))
                                   : nullptr;
      Copy && Copy->lasts() && Call[0].Name == Constant::None)
    Entry.Aliases.try_emplace(Flow.communicatorOf(Call).Name, Copy->LongNames->Link);
  noteReceivedMembers(Call);
  if (!(traitsOf(*Call.Proc) & (Messages | Collectives)))
    return;
  if (!std::exchange(Entry.HasCommunicated, true) && !Entry.HasForked && Call.Proc->Collective &&
      !Call.Proc->Nonblocking && Call.Proc->find(HandleKind::Comm) != Absent &&
      Call.Proc->find(Parameter::Made) == Absent && !Call.Proc->is(Action::Free)) {
    Entry.FirstCollective = &Call;
    Entry.Agreed.CollectiveOn = Flow.nameOfCommunicator(Flow.communicatorOf(Call).Name);
  }
}

void Learner::otherCall(const Query &Flow, const CallSite &Site, llvm::ArrayRef<Value> Args) {
  if (!Args.empty() && !Flow.arguments().empty() && isFree(Unit, Site.Callee))
    Entry.Agreed.Frees |= Flow.asPointer(Args[0]) == Flow.asPointer(Flow.arguments()[0]);
  if (!Entry.HasCommunicated && (!Site.Callee || !Site.Callee->IsLibrary) &&
      (Unit.traitsOf(Site.Callee) & (Unseen | Sourceless | Collectives)))
    Entry.CalledUnseen = Entry.DoesMore = true;
}

void Learner::forked(const Query &Flow, Term Condition) {
  Entry.HasForked |= (Flow.Now.top().region().Involves & (UsesMpi | Collectives | Leaves)) != 0;
}

static bool isBoundedAbove(const State &Now, Term Size) {
  return llvm::any_of(Now.Path.all(), [&](const Guard &Each) {
    return Each.Of == Size.Rest && Each.Holds && Each.Tested.High != Range::Max;
  });
}

void Learner::stored(const Query &Flow, VariableRef Place, const Value &Stored) {
  // What another unit stores is for that unit to tell.
  if (Flow.knowsRanks() || !Place->lasts() || Flow.Now.top().Runs->Of.isImported() ||
      Place.isImported())
    return;
  Entry.DoesMore = true;
  HandleKind Kind = ir::withoutReference(Place->Of)->AsScalar.Handle;
  if (Kind == HandleKind::Comm) {
    Entry.Aliases.try_emplace(Flow.communicator(Stored).Name, Place->LongNames->Link);
  } else if (Kind == HandleKind::Datatype ? !infoOf(Stored.Name).IsNull : Stored.IsProcessId) {
    // Whoever reads a size that is kept only within bounds relies on those bounds.
    if (Stored.IsProcessId && Stored.Amount.has(Sized) && isBoundedAbove(Flow.Now, Stored.Amount)) {
      Held[Place].reset();
      return Unit.assumeHolding(Place, std::nullopt);
    }
    Entry.Stores.emplace_back(Place, Stored);
    Explained.insert({Flow.Now.top().Runs->Of, Place});
  }
}

std::optional<Holding> Learner::holdingOf(const Evaluation &Flow, const Value &Stored,
                                          bool ForPlace) const {
  if (Stored.Is == Value::Handle && Stored.Name != Constant::None)
    return Holding{Holding::Named, infoOf(Stored.Name).Name.str()};
  const Atom *Id = Stored.isNumber() ? Stored.Amount.atom() : nullptr;
  if (!Id || !Id->Comm)
    return std::nullopt;
  std::string Of = Flow.nameOfCommunicator(Id->Comm);
  if (Of.empty() || findConstant(Of) != Constant::None)
    Of = Entry.Aliases.contains(Id->Comm) ? Entry.Aliases.at(Id->Comm) : Of;
  // A communicator that is only a parameter still ties its rank to its size.
  for (auto [Position, Given] : llvm::enumerate(Flow.arguments()))
    if (Of.empty() && Given.Amount.key() == Id->Comm && ForPlace)
      Of = Flow.entry()->LongNames->Link + " " + llvm::utostr(Position);
  if (Of.empty())
    return std::nullopt;
  return Holding{Id->Is == Atom::Rank ? Holding::Rank : Holding::Size, Of};
}

std::optional<Wrapper> Learner::wrapperOf(const Query &Flow) const {
  const Value &Result = Flow.Now.top()[ResultReg];
  // A path that returns has not aborted, whatever another has done.
  if (!Entry.Call || Entry.DoesMore || Entry.Call->Proc->is(Action::Abort) ||
      !(Result.isNull() || Flow.entry()->Result->Is == ir::Type::Void))
    return std::nullopt;
  const Procedure &Proc = *Entry.Call->Proc;
  Wrapper Found{&Proc};
  for (auto [Arg, Param] : llvm::zip(Entry.Call->Args, Proc.Params)) {
    // A rank may reach the caller through a local variable.
    auto Given = llvm::find_if(Flow.arguments(), [&, &Arg = Arg,
                                                  &Param = Param](const Value &Each) {
      return Flow.asPointer(Each) == Flow.asPointer(Arg) ||
             (Arg.handleId() && Flow.adoptedWindow(Proc, Each) == Arg) ||
             (Param.Passed == Parameter::Out && Proc.is(Action::Rank, Action::Size) &&
              (Flow.peek(Each, IntShape).IsProcessId || Flow.peek(Each, LongShape).IsProcessId));
    });
    if (Given != Flow.arguments().end())
      Found.Args.push_back({Forwarded::Param, Given - Flow.arguments().begin()});
    else if (Arg.Name != Constant::None)
      Found.Args.push_back({Forwarded::Named, 0, Arg.Name});
    else
      Found.Args.push_back(Arg.constant() ? Forwarded{Forwarded::Literal, *Arg.constant()}
                                          : Forwarded{});
  }
  return Found;
}

std::optional<Allocator> Learner::allocatorOf(const Query &Flow) const {
  const Value &Result = Flow.Now.top()[ResultReg];
  if (!Result.isPointer() || Flow.object(Result.Id).Is != Object::Heap || Result.Amount != 0)
    return std::nullopt;
  Term Bytes = Flow.extentOf(Result.Id).value_or(0);
  if (Bytes.Constant != 0 || Bytes.parts().size() != 1)
    return std::nullopt;
  Allocator Found{Bytes.parts()[0].Factor};
  bool IsProduct = Found.Factor > 0;
  forEachAtom(Bytes, [&](const Atom &Each) {
    auto Given = llvm::find(Flow.arguments(), Value::number(Each.term()));
    if (Given != Flow.arguments().end())
      Found.Params.push_back(Given - Flow.arguments().begin());
    else
      IsProduct &= Each.Is == Atom::Product;
  });
  return IsProduct ? std::optional(Found) : std::nullopt;
}

void Learner::aborted(const Query &Flow) {
  for (const Guard &Each : Flow.Now.Path.all()) {
    Entry.Agreed.Checks.OnSize |= (Each.Of->From & (Sized | Ranked | Counted)) == Sized;
    forEachNumber(Flow, [&](Term Given, uint32_t Bit) {
      if (mentions({0, Each.Of}, Given.atom()))
        Entry.Agreed.Checks.Tested |= Bit;
    });
  }
}

void Learner::finished(const Query &Flow, const Instruction *Leaving) {
  forEachNumber(Flow, [&](Term Given, uint32_t Bit) {
    std::optional<bool> Truth = Flow.decide(Given);
    Entry.MayBeTrue |= Truth != false ? Bit : 0;
    Entry.MayBeFalse |= Truth != true ? Bit : 0;
  });
  Summary &Agreed = Entry.Agreed;
  bool IsFirst = !std::exchange(Entry.Returns, true);
  auto Agree = [&](auto &Known, const auto &Here) {
    Known = IsFirst || Known == Here ? Here : std::nullopt;
  };
  Agree(Agreed.Wraps, wrapperOf(Flow));
  bool OnlyAnswers = !Entry.HasCommunicated && !Entry.CalledUnseen && Entry.Stores.empty() &&
                     llvm::all_of(Flow.entry()->Params, [](VariableRef Each) {
                       return !Each->Of->Pointee || Each->Of->Pointee->Is == ir::Type::Class;
                     });
  Agree(Agreed.Returns, OnlyAnswers ? holdingOf(Flow, Flow.Now.top()[ResultReg]) : std::nullopt);
  if (Flow.Now.top()[ResultReg].isNull())
    return;
  std::optional<Allocator> Here = allocatorOf(Flow);
  Entry.AlwaysAllocates &= Here && (!Agreed.Allocates || Agreed.Allocates == Here);
  Agreed.Allocates = Here;
}

void Learner::entryDone(const Evaluation &Flow) {
  for (const auto &[Place, Stored] : Entry.Stores) {
    std::optional<Holding> Here = holdingOf(Flow, Stored, /*ForPlace=*/true);
    if (Here && Here->Holds == Holding::Rank)
      Unit.noteRank(Place, Here->Of);
    if (auto [Known, IsNew] = Held.try_emplace(Place, Here); !IsNew && Known->second != Here)
      Known->second.reset();
  }

  if (isExported(Flow.entry()) && !Flow.exhausted() && !Flow.coverage().HasDroppedPaths &&
      !Flow.entry()->IsVirtual) {
    Summary &Agreed = Entry.Agreed;
    if (!Entry.AlwaysAllocates)
      Agreed.Allocates.reset();
    if (Entry.DoesMore)
      Agreed.Wraps.reset();
    Agreed.Frees = Agreed.Frees && mayFree(Unit, Flow.entry());
    Agreed.NeverReturns = !Entry.Returns && (Unit.traitsOf(Flow.entry()) & Exits);
    Agreed.Checks.True = Agreed.Checks.Tested & ~Entry.MayBeFalse;
    Agreed.Checks.False = Agreed.Checks.Tested & ~Entry.MayBeTrue;
    if (!Entry.Returns || !mayCheck(Unit, Flow.entry()))
      Agreed.Checks = {};
    // What an error handler calls first only prepares its message.
    if (Entry.FirstCollective && !Entry.StartsMpi && !Agreed.Wraps &&
        !Agreed.CollectiveOn.empty() && (!Entry.CalledUnseen || Agreed.NeverReturns))
      Agreed.FirstCollective = Entry.FirstCollective->Proc;
    Summaries[(SummaryKey + Flow.entry()->LongNames->Link).str()] = Agreed.str();
  }
  Entry = Observed();
}

Learner::Places Learner::places(llvm::ArrayRef<FunctionRef> Definitions) {
  Places All = Held;
  for (FunctionRef Definition : Definitions)
    for (VariableRef Place : Unit.outlineOf(Definition).AssignedPlaces)
      if (!Explained.contains({Definition, Place}))
        All[Place].reset();
  return All;
}

void Learner::assumePlaces(llvm::ArrayRef<FunctionRef> Definitions) {
  // The project is not told what one program does with the places of a library that it uses.
  bool IsProgram = llvm::any_of(Definitions, [](FunctionRef Each) { return Each->IsMain; });
  if (Held.empty() && !IsProgram)
    return;
  for (const auto &[Place, Holds] : places(Definitions))
    if (Holds ? Holds->Holds != Holding::Named && !Unit.holdingOf(Place) : IsProgram)
      Unit.assumeHolding(Place, Holds);
}

std::string Learner::callsOf(FunctionRef Definition) {
  Traits Own = 0;
  std::set<std::string> Callees;
  for (FunctionRef Each : Unit.Calls.reachableFrom(Definition, /*InOtherUnits=*/false)) {
    Own |= Unit.outlineOf(Each).Own & Unseen ? Indirect : 0;
    Own |= Unit.outlineOf(Each).Own & Locks;
    for (FunctionRef Callee : Unit.outlineOf(Each).Callees) {
      if (Callee->Proc)
        Own |= traitsOf(*Callee->Proc);
      else if (Callee->IsLibrary)
        Own |= libraryKindOf(Callee) == LibraryKind::Locks ? Locks : 0;
      else if (Callee->IsVirtual)
        Own |= Unseen;
      else if (!Callee->isDefined() && !Callee->IsDefaulted)
        Callees.insert(Callee->LongNames->Link);
    }
  }
  Own &= Unseen | Indirect | Messages | Collectives | Finalizes | Locks;
  return Own & Unseen ? llvm::utostr(Unseen) : llvm::utostr(Own) + "\n" + llvm::join(Callees, "\n");
}

Facts Learner::facts(llvm::ArrayRef<FunctionRef> Definitions) {
  Facts All = Summaries;
  // Another program may have a global of the same name.
  if (!Unit.main())
    All.insert(Unit.ranks().begin(), Unit.ranks().end());
  for (const auto &[Place, Holds] : places(Definitions))
    if (Place->isShared())
      All[(HoldingKey + Place->LongNames->Link).str()] = Holds ? Holds->str() : "";
  for (FunctionRef Definition : Definitions)
    if (isExported(Definition)) {
      std::string Name = Definition->LongNames->Link;
      All[(CallsKey + Name).str()] = callsOf(Definition);
      Unit.Loans.addFacts(Definition, All);
      // An empty summary still cancels that of a namesake in another program.
      All.try_emplace((SummaryKey + Name).str());
    }
  return All;
}

} // namespace mpilint
