//===- CLibrary.cpp - Functions of the system's libraries -----------------===//
// Allocation and copying are modelled. Any other function may write through its
// non-const pointers, and is taken to give the same answer on every rank when
// it is given the same arguments, unless it reads a clock or the like.
//===----------------------------------------------------------------------===//
#include "checks/flow/Evaluator.h"
#include "checks/flow/library/StandardCall.h"
#include "checks/link/Bindings.h"
#include "checks/ir/Layout.h"
#include "clang/AST/Attr.h"
#include <cmath>

using namespace clang;

namespace mpilint {

static bool isOneOf(StringRef Name, std::initializer_list<StringRef> Names) {
  return is_contained(Names, Name);
}

std::optional<Value> Evaluator::callMemoryFunction(State &S, const CallSite &Site, StringRef Name,
                                                   ArrayRef<Value> Args) {
  auto Number = [&](size_t Position) { return identity(S, Args[Position]); };
  if (Args.size() == 1 && isOneOf(Name, {"malloc", "alloca", "valloc"}))
    return allocate(S, Site.Node, Number(0), /*Zeroed=*/false);
  if (Args.size() == 2 && Name == "calloc")
    return allocate(S, Site.Node, Pool.multiply(Number(0), Number(1)), /*Zeroed=*/true);
  if (Args.size() == 2 && isOneOf(Name, {"aligned_alloc", "memalign"}))
    return allocate(S, Site.Node, Number(1), /*Zeroed=*/false);
  if (Args.size() == 3 && Name == "posix_memalign") {
    store(S, Args[0], Unit.shapeOf(Unit.Context.VoidPtrTy).Bytes,
          allocate(S, Site.Node, Number(2), /*Zeroed=*/false));
    return Value::number(0);
  }
  if ((Args.size() == 1 && Name == "free") || (Args.size() == 2 && Name == "realloc")) {
    if (Value Old = asPointer(Args[0]); Old.isPointer()) {
      if (Args.size() == 2)
        giveUpHandlesIn(S, Old.Id);
      endObject(S, Old.Id, Args.size() == 1 ? Ending::Freed : Ending::Resized, Site.Loc);
    }
    if (Args.size() == 1)
      return Value();
    Value Made = allocate(S, Site.Node, Number(1), /*Zeroed=*/false);
    forget(S, Made, std::nullopt, Pool.symbol(S.top().instance(), Forgotten));
    return Made;
  }
  if (Args.size() < 3 || !isOneOf(Name, {"memcpy", "memmove", "memset"}))
    return std::nullopt;
  Term Bytes = Number(2);
  bool Copies = Name != "memset";
  if (Copies)
    announce(S, Args[1], Bytes, /*Writes=*/false, Site.Node);
  announce(S, Args[0], Bytes, /*Writes=*/true, Site.Node);
  if (Bytes.isConstant() && Bytes.Constant > 0 && (Copies || Args[1].isNull())) {
    restore(S, Args[0],
            Copies ? snapshot(S, Args[1], Bytes.Constant)
                   : Snapshot{{0, std::min(Bytes.Constant, ToTheEnd), {.Is = Value::Zeros}}});
  } else {
    if (Copies && Args[1].isPointer())
      giveUpHandlesIn(S, Args[1].Id);
    forget(S, Args[0], Bytes, Pool.symbol(S.top().instance(), Forgotten));
  }
  return Args[0];
}

/// Grids and hypercubes are sized by these. Only whole results can be represented.
static std::optional<int64_t> wholeResult(StringRef Name, ArrayRef<Value> Args) {
  if (Args.empty() || Args.size() > 2 ||
      !llvm::all_of(Args, [](const Value &Each) { return Each.constant(); }))
    return std::nullopt;
  auto X = static_cast<double>(*Args.front().constant()),
       Y = static_cast<double>(*Args.back().constant());
  double Exact = isOneOf(Name, {"abs", "labs", "llabs", "fabs"})       ? std::abs(X)
                 : isOneOf(Name, {"floor", "ceil", "round", "lround"}) ? X
                 : Name == "sqrt"                                      ? std::sqrt(X)
                 : Name == "cbrt"                                      ? std::cbrt(X)
                 : Name == "log2"                                      ? std::log2(X)
                 : Name == "pow"                                       ? std::pow(X, Y)
                                                                       : NAN;
  return Exact == std::floor(Exact) && std::abs(Exact) < 1e15
             ? std::optional(static_cast<int64_t>(Exact))
             : std::nullopt;
}

Value Evaluator::callLibrary(State &S, const CallSite &Site, const FunctionDecl &Callee,
                             ArrayRef<Value> Args) {
  StringRef Name = plainLibraryName(Callee.getIdentifier() ? Callee.getName() : "");
  LibraryKind Kind = libraryKindOf(Name);
  bool IsMethod = isa<CXXMethodDecl>(Callee);
  if (std::optional<Value> Result =
          IsMethod ? std::nullopt : callMemoryFunction(S, Site, Name, Args))
    return *Result;
  if (std::optional<Value> Result = StandardCall(*this, S, Site, Callee, Args).evaluate())
    return *Result;
  if (Name == "expect" && !Args.empty())
    return Args[0];
  if (std::optional<int64_t> Exact = wholeResult(Name, Args))
    return Value::number(*Exact);

  const auto *Format = Callee.getAttr<FormatAttr>();
  bool Streams = Callee.getOverloadedOperator() == OO_LessLess;
  bool Prints = Kind == LibraryKind::Prints || Streams ||
                (Format && Format->getType()->getName() == "printf");
  // A library that is given one of MPI's handles may keep it, and communicate through it.
  bool IsBinding = isInBindings(Callee) && !isa<CXXConstructorDecl, CXXDestructorDecl>(Callee);
  for (const Value &Arg : Args)
    if (Arg.Is == Value::Handle && !Prints) {
      escape(S, Arg, /*MayWrite=*/false);
      IsBinding |=
          Arg.Name == Mpi_COMM_WORLD || (S.find(Arg) && S.find(Arg)->Kind == HandleKind::Comm);
    }
  if (IsBinding)
    noteUnseenCall(S, Unit.keyOf(&Callee));
  if (isOneOf(Name, {"Init", "Init_thread"}) && IsBinding)
    S.Mpi = Phase::Unknown;
  Key Result = Unit.keyOf(&Callee);
  Marks From = 0;
  bool IsPure = !Args.empty() && !IsMethod, RunsOurCode = false;
  SmallVector<std::pair<Value, bool>> Pointers;
  for (auto [Position, Arg] : llvm::enumerate(Args)) {
    bool IsDeclared = Position < Callee.getNumParams();
    QualType Type =
        IsDeclared ? Callee.getParamDecl(Position)->getType() : Site.ArgNodes[Position]->getType();
    Term Given = identity(S, Arg);
    Result =
        mix(Result, Given.key(), Arg.isPointer() && S.find(Arg.Id) ? S.find(Arg.Id)->Version : 0);
    From |= Arg.isPointer() ? (S.find(Arg.Id) ? S.find(Arg.Id)->Bottom.Amount.marks() : 0)
                            : Given.marks();
    const CXXRecordDecl *Class = Type.getNonReferenceType()->getAsCXXRecordDecl();
    const FunctionDecl *Callback =
        Class && Class->hasDefinition() ? callOperatorOf(*Class->getDefinition()) : nullptr;
    if (Arg.Is == Value::Function)
      Callback = Unit.functionAt(Arg);
    if (Callback && Unit.isLibrary(Callback))
      Callback = nullptr;
    if (Callback) {
      Traits Involves = Callback->isDependentContext() ? Traits{Unseen} : Unit.traitsOf(Callback);
      RunsOurCode = true;
      S.MayFinalizeElsewhere |= (Involves & Finalizes) != 0;
      if (Involves & (Messages | Collectives)) {
        S.HasMissedCode = true;
        noteGap(GapKind::Callback, S);
      }
    }
    if (QualType Pointee = Type->getPointeeType(); !Pointee.isNull() || Class) {
      bool Writes = Class ? Pointee.isNull() || !Pointee.isConstQualified() || Callback
                          : !Pointee.isConstQualified();
      // What is printed is only read, but the text may go to a string.
      if (Prints)
        Writes &= IsDeclared && !Streams && !Pointee.isNull() && Pointee->isScalarType();
      // A constant structure may still point to what is not constant.
      if (!Writes && !Prints && !Pointee.isNull() && Callee.isExternC() && Arg.isPointer() &&
          Pointee->isRecordType())
        escape(S, Arg, /*MayWrite=*/false);
      Pointers.emplace_back(Arg, Writes);
      IsPure &= !Writes;
    }
  }
  // Parsing the command line gives every rank the same; files and the like may not.
  bool ReadsInput = Kind == LibraryKind::Parses;
  From &= Ranked | Sized | Forgotten | Supplied | Varies | Uninterpreted;
  if (!ReadsInput && Kind != LibraryKind::Compares)
    From |= Uninterpreted;
  if (!IsPure && !ReadsInput) {
    Result = mix(Result, S.top().instance());
    From |= Supplied;
  }
  if (Kind == LibraryKind::Opens)
    From |= Supplied;
  if (Kind == LibraryKind::TellsTime) {
    From |= Varies;
    Result = mix(Result, S.Numbered.Rank.key());
  }
  if (Kind == LibraryKind::TellsFileSize)
    From |= FileSized;
  else if (Kind == LibraryKind::TellsLength || Callee.getOverloadedOperator() == OO_Minus)
    From |= Measured;
  if (Site.This != NoReg && !Prints) {
    bool Writes = !IsMethod || !cast<CXXMethodDecl>(Callee).isConst();
    Value Self = asPointer(S.top()[Site.This]);
    if (!Writes && Self.isPointer()) {
      Value First = peek(S, Self, LongShape);
      Result = mix(Unit.keyOf(&Callee), First.Amount.key(), Args.empty() ? 0 : Result);
      From |= First.Amount.marks() & (FileSized | Varies);
    }
    Pointers.emplace_back(Self, Writes);
  }
  for (auto [Index, Each] : llvm::enumerate(Pointers)) {
    auto [Pointer, Writes] = Each;
    bool IsSelf = Site.This != NoReg && !Prints && Index + 1 == Pointers.size();
    if (!IsMethod && !Callee.isInStdNamespace())
      announce(S, Pointer, std::nullopt, Writes, Site.Node);
    if (IsSelf && Writes)
      StandardCall(*this, S, Site, Callee, Args).forgetObject(Pointer, mix(Result, Index));
    else if (Writes && (IsMethod || Callee.isInStdNamespace() || RunsOurCode))
      escape(S, asPointer(Pointer), /*MayWrite=*/true);
    else if (Writes)
      forget(S, Pointer, std::nullopt, Pool.symbol(mix(Result, Index), From));
    else if (IsMethod && Pointer.isPointer() && !Prints)
      giveUpHandlesIn(S, Pointer.Id);
  }
  // Any function of the system may be where threads wait for each other.
  if (RunsOurCode || (IsThread && !IsPure))
    forgetOutside(S, /*Statics=*/true);
  if (Site.Into == NoReg)
    return unknown(S.top().current().Type, Result, From);
  forget(S, S.top()[Site.Into], sizeOf(Unit.Context, Site.Returns), Pool.symbol(Result, From));
  return S.top()[Site.Into];
}

} // namespace mpilint
