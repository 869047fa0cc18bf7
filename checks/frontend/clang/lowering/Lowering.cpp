#include "checks/frontend/clang/lowering/Lowering.h"
#include "checks/ir/Budgets.h"
#include "checks/ir/Layout.h"

using namespace clang;

namespace mpilint {

Lowering::Deeper::Deeper(Lowering &Owner) : Owner(Owner) {
  Owner.Out->TooDeep |= ++Owner.Depth > budget::Nesting;
}

Lowering::Lowering(Program &Unit, const FunctionDecl *Function)
    : Unit(Unit), Context(Unit.Context), Function(Function), Out(std::make_unique<Code>()) {
  Out->Name = Unit.keyOf(Function);
  Out->Regions.push_back({});
}

Reg Lowering::newRegister() {
  Out->Registers = std::max(Out->Registers, NextRegister + 1);
  return NextRegister++;
}

Reg Lowering::emit(Instruction Step) {
  Step.Region = CurrentRegion;
  Step.InUse = NextRegister;
  Out->Body.push_back(Step);
  return Step.Dst;
}

Reg Lowering::compute(Instruction Step) {
  Step.Dst = newRegister();
  return emit(Step);
}

Reg Lowering::constant(Value Known) {
  if (Known.isNumber() && Known.Name != Constant::None)
    Unit.noteValue(Known.Name, Known.Amount.Constant);
  Out->Constants.push_back(Known);
  return compute({.Does = Op::Constant, .Imm = std::ssize(Out->Constants) - 1});
}

Reg Lowering::unknown(const Expr *Node, Reg A, Reg B) {
  bool ByAddress = Node->isGLValue() || isAggregate(Node->getType());
  Shape Type = Unit.shapeOf(ByAddress ? QualType(Context.VoidPtrTy) : Node->getType());
  return compute({.Does = Op::Unknown, .Type = Type, .A = A, .B = B, .Node = Node});
}

Reg Lowering::offset(Reg Base, int64_t Bytes) {
  return Bytes == 0 ? Base : compute({.Does = Op::Offset, .A = Base, .Imm = Bytes});
}

Lowering::Label Lowering::newLabel() {
  LabelPositions.push_back(~0U);
  return LabelPositions.size() - 1;
}

void Lowering::bind(Label Here) { LabelPositions[Here] = Out->end(); }

void Lowering::missCode(GapKind Why, const Stmt *Node) {
  emit({.Does = Op::MissCode, .Imm = static_cast<int64_t>(Why), .Node = Node});
}

void Lowering::beginRegion(const Stmt *Node) {
  Out->Regions.push_back({.Begin = Out->end(), .Parent = CurrentRegion, .Node = Node});
  CurrentRegion = Out->Regions.size() - 1;
}

void Lowering::endRegion() {
  Region &Done = Out->Regions[CurrentRegion];
  Done.End = Out->end();
  CurrentRegion = Done.Parent;
  addTraits(Done.Involves);
}

void Lowering::addTraits(Traits More) { Out->Regions[CurrentRegion].Involves |= More; }

std::unique_ptr<Code> Lowering::finish() {
  Out->Regions[0].End = Out->end();
  for (Instruction &Step : Out->Body) {
    if (!llvm::is_contained({Op::Jump, Op::Branch, Op::Aside, Op::Return}, Step.Does))
      continue;
    unsigned Target = Out->end();
    if (Step.Does != Op::Return)
      Step.Imm = Target = std::min(LabelPositions[Step.Imm], Target);
    if (Target < Out->end())
      Out->Body[Target].IsJoin = true;
    if (Target <= &Step - Out->Body.data())
      Out->Body[Target].IsRevisited = true;
    for (unsigned Around = Step.Region; Around != 0; Around = Out->Regions[Around].Parent) {
      Region &Left = Out->Regions[Around];
      if (Target >= Left.Begin && Target <= Left.End && Step.Does != Op::Return)
        break;
      Left.Involves |= Leaves;
    }
  }
  for (const Loop &Each : Out->Loops)
    for (unsigned Joined : {Each.Head - 1, Each.Head, Each.Exit - 1, Each.Exit})
      Out->Body[Joined].IsJoin = true;
  computeLiveness(Unit, *Out);
  return std::move(Out);
}

/// A variable stays in a register if it is only ever read, assigned and stepped.
void Lowering::findAddressTaken() {
  llvm::DenseSet<const Stmt *> Harmless, Lent;
  forEachStatement(*Function, [&](const Stmt &Node) {
    const auto *Call = dyn_cast<CallExpr>(&Node);
    if (const Procedure *Proc = Call ? procedureOf(Call->getDirectCallee()) : nullptr;
        Proc && Call->getNumArgs() == Proc->Params.size() &&
        Proc->findMade(HandleKind::Request) == Absent && !Proc->isOneSided() &&
        !Proc->is(Action::FileAccess))
      for (const Transfer &Side : Proc->Transfers) {
        const Expr *Buffer = addressedBy(Call->getArg(Side.Buffer));
        Lent.insert(Buffer);
        if (Side.Writes)
          ReceivedInto.insert(Buffer);
      }
    const Expr *Operand = nullptr;
    if (const auto *Cast = dyn_cast<CastExpr>(&Node))
      Operand = llvm::is_contained({CK_LValueToRValue, CK_ToVoid}, Cast->getCastKind())
                    ? Cast->getSubExpr()
                    : nullptr;
    else if (const auto *Binary = dyn_cast<BinaryOperator>(&Node))
      Operand = Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
    else if (const auto *Unary = dyn_cast<UnaryOperator>(&Node))
      Operand = Unary->isIncrementDecrementOp() ? Unary->getSubExpr() : nullptr;
    else if (const auto *Reference = dyn_cast<DeclRefExpr>(&Node);
             Reference && !Harmless.erase(&Node)) {
      AddressTaken.insert(Reference->getDecl());
      if (!Lent.contains(Reference))
        Aliased.insert(Reference->getDecl());
    }
    if (Operand && isa<DeclRefExpr>(Operand->IgnoreParens()))
      Harmless.insert(Operand->IgnoreParens());
    if (const auto *Block = dyn_cast<CompoundStmt>(&Node))
      for (const Stmt *Child : Block->body())
        for (; isa<LabelStmt>(Child); Child = llvm::cast<LabelStmt>(Child)->getSubStmt())
          LabelScopes[Child] = Block;
  });
}

void Lowering::bindParameters() {
  for (size_t Count = 0; Count < Function->getNumParams(); ++Count)
    Out->Params.push_back(newRegister());
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function); Method && Method->isInstance()) {
    Out->This = newRegister();
    if (Method->getParent()->isLambda())
      Method->getParent()->getCaptureFields(Captures, CapturedThis);
  }
  if (isAggregate(Function->getReturnType()))
    Out->Into = newRegister();
}

std::unique_ptr<Code> Lowering::lowerFunction() {
  Out->Function = Function;
  findAddressTaken();
  bindParameters();
  for (auto [Param, Incoming] : llvm::zip(Function->parameters(), Out->Params)) {
    QualType Type = Param->getType();
    Place Home{Incoming, Type->isReferenceType() || isAggregate(Type)};
    if (!Home.InMemory && AddressTaken.contains(Param)) {
      Home = {compute({.Does = Op::Declare, .A = sizeInBytes(Type, nullptr), .Decl = Param})};
      store(Home, Incoming, Type, nullptr);
      Cleanups.push_back({Home, Type});
    }
    Variables[Param] = Home;
    measure(Param->getOriginalType());
  }
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
    initializeMembers(*Constructor);
  statement(Function->getBody());
  returnStatement(Function->getBody(), nullptr);
  return finish();
}

std::unique_ptr<Code> Lowering::lowerStartup(ArrayRef<const VarDecl *> Globals) {
  Out->Name = mix(Out->Name, 1);
  bindParameters();
  for (const VarDecl *Declared : Globals) {
    const VarDecl *Variable = Declared->getDefinition();
    Variable = Variable ? Variable : Declared->getActingDefinition();
    const Expr *Init = Declared->getAnyInitializer();
    QualType Type = Declared->getMostRecentDecl()->getType();
    bool IsLate = Declared->isStaticLocal() && Init && !Init->isEvaluatable(Context) &&
                  (Unit.shapeOf(Type).Handle == HandleKind::None || Init->HasSideEffects(Context));
    if ((!Variable && !Init) || Declared->isInvalidDecl() || IsLate || Type->isReferenceType() ||
        !sizeOf(Context, Type) || Unit.Mpi.isForeign(Declared->getLocation()) ||
        (Init && Init->isValueDependent()))
      continue;
    Reg Object = compute({.Does = Op::Global, .Decl = Declared});
    emit({.Does = Op::Zero, .A = Object, .Imm = *sizeOf(Context, Type)});
    size_t Kept = Cleanups.size();
    if (Init)
      initialize(Object, Type, Init);
    popCleanups(Kept, Init);
    if (Function->isMain() && destructorOf(Type))
      Cleanups.push_back({{Object, true, Declared}, Type, /*Destroys=*/true, /*Expires=*/false});
  }
  CallSite Entry{.Loc = Function->getLocation(),
                 .Callee = Function,
                 .This = Out->This,
                 .Into = Out->Into,
                 .Args = Out->Params,
                 .Returns = Function->getReturnType()};
  Entry.ArgNodes.resize(Entry.Args.size());
  emit({.Does = Op::Move, .Dst = ResultReg, .A = emitCall(Entry, {})});
  popCleanups(0, Function->getBody());
  emit({.Does = Op::Return});
  return finish();
}

} // namespace mpilint
