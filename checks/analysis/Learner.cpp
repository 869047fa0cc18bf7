#include "checks/analysis/Learner.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace mpilint {

/// Larger functions are not accessors, or allocators and the like.
static constexpr unsigned LargestAccessor = 14, LargestCheck = 42, LargestHelper = 250;

static bool isExported(const Program &Unit, const FunctionDecl &Definition) {
  const SourceManager &Sources = Unit.Context.getSourceManager();
  return Definition.isExternallyVisible() && !Definition.isMain() && !Definition.isInlined() &&
         !Definition.isTemplateInstantiation() &&
         Sources.isInMainFile(Sources.getExpansionLoc(Definition.getLocation()));
}

static bool isFree(Program &Unit, const FunctionDecl *Function) {
  return Function &&
         (Unit.summaryOf(Function).Frees ||
          (Unit.isLibrary(Function) && Function->getIdentifier() && Function->getName() == "free"));
}

static bool mayFree(Program &Unit, const FunctionDecl &Definition) {
  return !Definition.param_empty() && Definition.getParamDecl(0)->getType()->isVoidPointerType() &&
         !Definition.getReturnType()->isPointerType() &&
         !(Unit.traitsOf(&Definition) & (Releases | Messages)) &&
         llvm::any_of(Unit.reachableFrom(&Definition), [&](const FunctionDecl *Each) {
           return llvm::any_of(Unit.outlineOf(Each).Callees,
                               [&](const FunctionDecl *Callee) { return isFree(Unit, Callee); });
         });
}

static bool mayCheck(Program &Unit, const FunctionDecl &Definition) {
  return Unit.outlineOf(&Definition).Size <= LargestCheck && (Unit.traitsOf(&Definition) & Exits) &&
         !Definition.getReturnType()->isPointerType();
}

/// The first integer arguments, each with its bit.
static void forEachNumber(Evaluator &Flow, llvm::function_ref<void(Term, uint32_t)> Visit) {
  for (auto [Position, Param] : llvm::enumerate(Flow.Entry.parameters().take_front(32)))
    if (Shape Type = Flow.Unit.shapeOf(Param->getType());
        Type.Handle == HandleKind::None && (Type.Is == Shape::Int || Type.Is == Shape::Bool))
      Visit(Flow.Arguments[Position].Amount, 1U << Position);
}

bool Learner::mayLearnFrom(const FunctionDecl &Definition) {
  if (!isExported(Unit, Definition) || Unit.outlineOf(&Definition).Size > LargestHelper)
    return false;
  Traits Involves = Unit.traitsOf(&Definition);
  QualType Result = Definition.getReturnType();
  if ((Result->isVoidPointerType() ||
       (Result->isPointerType() && Result->getPointeeType()->isCharType())) &&
      (Involves & Allocates))
    return true;
  if (mayFree(Unit, Definition) || mayCheck(Unit, Definition))
    return true;
  // Only a function whose last statement can end the program may never return.
  const auto *Body = dyn_cast<CompoundStmt>(Definition.getBody());
  Traits AtEnd = 0;
  if (Body && !Body->body_empty() && (Involves & Exits)) {
    auto Last = llvm::find_if(llvm::reverse(Body->body()),
                              [](const Stmt *Each) { return !isa<ReturnStmt, NullStmt>(Each); });
    if (Last != Body->body_rend() && !isa<IfStmt, ForStmt, WhileStmt, SwitchStmt>(*Last))
      forEachStatement(*Last, [&](const Stmt &Node) {
        const auto *Call = dyn_cast<CallExpr>(&Node);
        AtEnd |= Call                      ? Unit.traitsOf(Call->getDirectCallee())
                 : isa<CXXThrowExpr>(Node) ? Exits
                                           : 0;
      });
  }
  return (AtEnd & Exits) ||
         (Unit.outlineOf(&Definition).Size <= LargestAccessor && Body && Body->size() == 1 &&
          (Result->isIntegerType() || Unit.shapeOf(Result).Handle != HandleKind::None));
}

static bool isCopiedTo(const FunctionDecl &In, const ValueDecl *Variable, const ValueDecl *Place) {
  bool Found = false;
  forEachStatement(In, [&](const Stmt &Node) {
    const auto *Assignment = dyn_cast<BinaryOperator>(&Node);
    Found |= Assignment && Variable && Assignment->getOpcode() == BO_Assign &&
             declarationOf(Assignment->getLHS()) == Place &&
             declarationOf(Assignment->getRHS()) == Variable;
  });
  return Found;
}

bool Learner::setsProcessId(const FunctionDecl &Definition) {
  return llvm::any_of(Unit.outlineOf(&Definition).MpiCalls, [&](const Expr *Node) {
    CallSyntax Call = *CallSyntax::of(Node);
    const Procedure *Proc = Unit.procedureBehind(Call.Callee);
    return Proc->is(Action::Rank, Action::Size) && !Call.Args.empty() &&
           (integerPlace(addressedBy(Call.Args.back())) ||
            llvm::any_of(Unit.outlineOf(&Definition).AssignedPlaces, [&](const ValueDecl *Place) {
              return isCopiedTo(Definition, declarationOf(addressedBy(Call.Args.back())), Place);
            }));
  });
}

void Learner::mpiCall(Evaluator &Flow, const State &Now, const MpiCall &Call) {
  Entry.DoesMore |= Entry.Call || Call.InLoop || Entry.HasForked;
  Entry.Call = &Call;
  Entry.StartsMpi |= Call.Proc->is(Action::Init, Action::SessionInit);
  if (!(traitsOf(*Call.Proc) & (Messages | Collectives)))
    return;
  if (!std::exchange(Entry.HasCommunicated, true) && !Entry.HasForked && Call.Proc->Collective &&
      !Call.Proc->Nonblocking && Call.Proc->find(HandleKind::Comm) != Absent &&
      Call.Proc->find(Parameter::Made) == Absent && !Call.Proc->is(Action::Free)) {
    Entry.FirstCollective = &Call;
    Entry.Agreed.CollectiveOn = Flow.CommunicatorNames.lookup(Flow.communicatorOf(Now, Call).Name);
  }
}

void Learner::otherCall(Evaluator &Flow, const State &Now, const CallSite &Site,
                        ArrayRef<Value> Args) {
  if (!Args.empty() && !Flow.Arguments.empty() && isFree(Unit, Site.Callee))
    Entry.Agreed.Frees |= Flow.asPointer(Args[0]) == Flow.asPointer(Flow.Arguments[0]);
  if (!Entry.HasCommunicated && (!Site.Callee || !Unit.isLibrary(Site.Callee)) &&
      (Unit.traitsOf(Site.Callee) & (Unseen | Collectives)))
    Entry.CalledUnseen = Entry.DoesMore = true;
}

void Learner::forked(Evaluator &Flow, const State &Now, Term Condition) {
  const Frame &Top = Now.top();
  Entry.HasForked |=
      (Top.Runs->Regions[Top.current().Region].Involves & (UsesMpi | Collectives | Leaves)) != 0;
}

static bool isBoundedAbove(const State &Now, Term Size) {
  return llvm::any_of(Now.Path.all(), [&](const Guard &Each) {
    return Each.Of == Size.Rest && Each.Holds && Each.Tested.High != Range::Max;
  });
}

void Learner::stored(Evaluator &Flow, const State &Now, const ValueDecl &Place,
                     const Value &Stored) {
  const auto *Variable = dyn_cast<VarDecl>(&Place);
  if (Flow.Replaying || (Variable && !Variable->hasGlobalStorage()))
    return;
  Entry.DoesMore = true;
  QualType Type = Place.getType().getNonReferenceType();
  if (Unit.shapeOf(Type).Handle == HandleKind::Comm) {
    Entry.Aliases.try_emplace(Flow.communicator(Now, Stored).Name, Unit.nameOf(&Place));
  } else if (Unit.shapeOf(Type).Handle == HandleKind::Datatype ? !infoOf(Stored.Name).IsNull
                                                               : Stored.IsProcessId) {
    // Whoever reads a size that is kept only within bounds relies on those bounds.
    if (Stored.IsProcessId && Stored.Amount.has(Sized) && isBoundedAbove(Now, Stored.Amount)) {
      Held[&Place].reset();
      return Unit.assumeHolding(&Place, std::nullopt);
    }
    Entry.Stores.emplace_back(&Place, Stored);
    Explained.insert({Now.top().Runs->Function, &Place});
  }
}

std::optional<Holding> Learner::holdingOf(Evaluator &Flow, const Value &Stored,
                                          bool ForPlace) const {
  if (Stored.Is == Value::Handle && Stored.Name != Constant::None)
    return Holding{Holding::Named, infoOf(Stored.Name).Name.str()};
  const Atom *Id = Stored.isNumber() ? Stored.Amount.atom() : nullptr;
  if (!Id || !Id->Comm)
    return std::nullopt;
  std::string Of = Flow.CommunicatorNames.lookup(Id->Comm);
  if (Of.empty() || findConstant(Of) != Constant::None)
    Of = Entry.Aliases.contains(Id->Comm) ? Entry.Aliases.at(Id->Comm) : Of;
  // A communicator that is only a parameter still ties its rank to its size.
  for (auto [Position, Given] : llvm::enumerate(Flow.Arguments))
    if (Of.empty() && Given.Amount.key() == Id->Comm && ForPlace)
      Of = Unit.nameOf(&Flow.Entry) + " " + llvm::utostr(Position);
  return Of.empty()
             ? std::nullopt
             : std::optional(Holding{Id->Is == Atom::Rank ? Holding::Rank : Holding::Size, Of});
}

std::optional<Wrapper> Learner::wrapperOf(Evaluator &Flow, const State &Now) const {
  const Value &Result = Now.top()[ResultReg];
  // A path that returns has not aborted, whatever another has done.
  if (!Entry.Call || Entry.DoesMore || Entry.Call->Proc->is(Action::Abort) ||
      !(Result.isNull() || Flow.Entry.getReturnType()->isVoidType()))
    return std::nullopt;
  const Procedure &Proc = *Entry.Call->Proc;
  Wrapper Found{&Proc};
  for (auto [Arg, Param] : llvm::zip(Entry.Call->Args, Proc.Params)) {
    // A rank may reach the caller through a local variable.
    auto Given = llvm::find_if(Flow.Arguments, [&, &Arg = Arg, &Param = Param](const Value &Each) {
      return Flow.asPointer(Each) == Flow.asPointer(Arg) ||
             (Arg.handleId() && Flow.adoptedWindow(Now, Proc, Each) == Arg) ||
             (Param.Passed == Parameter::Out && Proc.is(Action::Rank, Action::Size) &&
              (Flow.peek(Now, Each, IntShape).IsProcessId ||
               Flow.peek(Now, Each, LongShape).IsProcessId));
    });
    if (Given != Flow.Arguments.end())
      Found.Args.push_back({Forwarded::Param, Given - Flow.Arguments.begin()});
    else if (Arg.Name != Constant::None)
      Found.Args.push_back({Forwarded::Named, 0, Arg.Name});
    else
      Found.Args.push_back(Arg.constant() ? Forwarded{Forwarded::Literal, *Arg.constant()}
                                          : Forwarded{});
  }
  return Found;
}

std::optional<Allocator> Learner::allocatorOf(Evaluator &Flow, const State &Now) const {
  const Value &Result = Now.top()[ResultReg];
  if (!Result.isPointer() || Flow.object(Result.Id).Is != Object::Heap || Result.Amount != 0)
    return std::nullopt;
  Term Bytes = Flow.extentOf(Now, Result.Id).value_or(0);
  if (Bytes.Constant != 0 || Bytes.parts().size() != 1)
    return std::nullopt;
  Allocator Found{Bytes.parts()[0].Factor};
  bool IsProduct = Found.Factor > 0;
  forEachAtom(Bytes, [&](const Atom &Each) {
    auto Given = llvm::find(Flow.Arguments, Value::number(Each.term()));
    if (Given != Flow.Arguments.end())
      Found.Params.push_back(Given - Flow.Arguments.begin());
    else
      IsProduct &= Each.Is == Atom::Product;
  });
  return IsProduct ? std::optional(Found) : std::nullopt;
}

void Learner::aborted(Evaluator &Flow, const State &Now) {
  for (const Guard &Each : Now.Path.all()) {
    Entry.Agreed.Checks.OnSize |= (Each.Of->From & (Sized | Ranked | Counted)) == Sized;
    forEachNumber(Flow, [&](Term Given, uint32_t Bit) {
      if (mentions({0, Each.Of}, Given.atom()))
        Entry.Agreed.Checks.Tested |= Bit;
    });
  }
}

void Learner::finished(Evaluator &Flow, const State &Now, const Stmt *Node) {
  forEachNumber(Flow, [&](Term Given, uint32_t Bit) {
    std::optional<bool> Truth = Now.Path.decide(Flow.Pool, Given);
    Entry.MayBeTrue |= Truth != false ? Bit : 0;
    Entry.MayBeFalse |= Truth != true ? Bit : 0;
  });
  Summary &Agreed = Entry.Agreed;
  bool IsFirst = !std::exchange(Entry.Returns, true);
  auto Agree = [&](auto &Known, const auto &Here) {
    Known = IsFirst || Known == Here ? Here : std::nullopt;
  };
  Agree(Agreed.Wraps, wrapperOf(Flow, Now));
  bool OnlyAnswers = !Entry.HasCommunicated && !Entry.CalledUnseen && Entry.Stores.empty() &&
                     llvm::all_of(Flow.Entry.parameters(), [](const ParmVarDecl *Each) {
                       QualType Pointee = Each->getType()->getPointeeType();
                       return Pointee.isNull() || Pointee->isRecordType();
                     });
  Agree(Agreed.Returns, OnlyAnswers ? holdingOf(Flow, Now.top()[ResultReg]) : std::nullopt);
  if (Now.top()[ResultReg].isNull())
    return;
  std::optional<Allocator> Here = allocatorOf(Flow, Now);
  Entry.AlwaysAllocates &= Here && (!Agreed.Allocates || Agreed.Allocates == Here);
  Agreed.Allocates = Here;
}

void Learner::entryDone(Evaluator &Flow) {
  for (const auto &[Place, Stored] : Entry.Stores) {
    std::optional<Holding> Here = holdingOf(Flow, Stored, /*ForPlace=*/true);
    if (auto [Known, IsNew] = Held.try_emplace(Place, Here); !IsNew && Known->second != Here)
      Known->second.reset();
  }
  const auto *Method = dyn_cast<CXXMethodDecl>(&Flow.Entry);
  if (isExported(Unit, Flow.Entry) && !Flow.exhausted() && !Flow.DroppedPaths &&
      !(Method && Method->isVirtual())) {
    Summary &Agreed = Entry.Agreed;
    if (!Entry.AlwaysAllocates)
      Agreed.Allocates.reset();
    if (Entry.DoesMore)
      Agreed.Wraps.reset();
    Agreed.Frees = Agreed.Frees && mayFree(Unit, Flow.Entry);
    Agreed.NeverReturns = !Entry.Returns && (Unit.traitsOf(&Flow.Entry) & Exits);
    Agreed.Checks.True = Agreed.Checks.Tested & ~Entry.MayBeFalse;
    Agreed.Checks.False = Agreed.Checks.Tested & ~Entry.MayBeTrue;
    if (!Entry.Returns || !mayCheck(Unit, Flow.Entry))
      Agreed.Checks = {};
    // What an error handler calls first only prepares its message.
    if (Entry.FirstCollective && !Entry.StartsMpi && !Agreed.Wraps &&
        !Agreed.CollectiveOn.empty() && (!Entry.CalledUnseen || Agreed.NeverReturns))
      Agreed.FirstCollective = Entry.FirstCollective->Proc;
    Summaries[(SummaryKey + Unit.nameOf(&Flow.Entry)).str()] = Agreed.str();
  }
  Entry = Observed();
}

Learner::Places Learner::places(ArrayRef<const FunctionDecl *> Definitions) {
  Places All = Held;
  for (const FunctionDecl *Definition : Definitions)
    for (const ValueDecl *Place : Unit.outlineOf(Definition).AssignedPlaces)
      if (!Explained.contains({Definition, Place}))
        All[Place].reset();
  return All;
}

void Learner::assumePlaces(ArrayRef<const FunctionDecl *> Definitions) {
  // The project is not told what one program does with the places of a library that it uses.
  bool IsProgram =
      llvm::any_of(Definitions, [](const FunctionDecl *Each) { return Each->isMain(); });
  if (Held.empty() && !IsProgram)
    return;
  for (const auto &[Place, Holds] : places(Definitions))
    if (Holds ? Holds->Holds != Holding::Named && !Unit.holdingOf(Place) : IsProgram)
      Unit.assumeHolding(Place, Holds);
}

std::string Learner::callsOf(const FunctionDecl &Definition) {
  Traits Own = 0;
  std::set<std::string> Callees;
  for (const FunctionDecl *Each : Unit.reachableFrom(&Definition)) {
    Own |= Unit.outlineOf(Each).Own & Unseen ? Indirect : 0;
    Own |= Unit.outlineOf(Each).Own & Locks;
    for (const FunctionDecl *Callee : Unit.outlineOf(Each).Callees) {
      const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
      if (const Procedure *Proc = procedureOf(Callee))
        Own |= traitsOf(*Proc);
      else if (Unit.isLibrary(Callee))
        Own |= Unit.kindOf(Callee) == LibraryKind::Locks ? Locks : 0;
      else if (Method && Method->isVirtual())
        Own |= Unseen;
      else if (!Unit.definitionOf(Callee) && !Callee->isDefaulted())
        Callees.insert(Unit.nameOf(Callee));
    }
  }
  Own &= Unseen | Indirect | Messages | Collectives | Finalizes | Locks;
  return Own & Unseen ? llvm::utostr(Unseen) : llvm::utostr(Own) + "\n" + llvm::join(Callees, "\n");
}

Facts Learner::facts(ArrayRef<const FunctionDecl *> Definitions) {
  Facts All = Summaries;
  for (const auto &[Place, Holds] : places(Definitions))
    if (isa<FieldDecl>(Place) || Place->isExternallyVisible())
      All[(HoldingKey + Unit.nameOf(Place)).str()] = Holds ? Holds->str() : "";
  for (const FunctionDecl *Definition : Definitions)
    if (isExported(Unit, *Definition)) {
      std::string Name = Unit.nameOf(Definition);
      All[(CallsKey + Name).str()] = callsOf(*Definition);
      // An empty summary still cancels that of a namesake in another program.
      All.try_emplace((SummaryKey + Name).str());
    }
  return All;
}

} // namespace mpilint
