//===- Members.h - The members of each struct of the form -----------------===//
// A new member needs one line here to be printed, parsed and followed by the
// verifier. Without that line, the build fails.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/ir/Description.h"
#include "checks/ir/Module.h"

namespace mpilint::ir {

#define MEANING(How, Name)                                                                         \
  MemberInfo<Meaning::How, Self, decltype(Self::Name)> { #Name, &Self::Name }
#define MEMBER(Name) MEANING(Plain, Name)
#define REGISTER(Name) MEANING(Register, Name)
#define LABEL(Name) MEANING(Label, Name)
#define TRAITS(Name) MEANING(TraitSet, Name)
#define LINKED(Name) MEANING(Linked, Name)
#define DESCRIBE(Struct, ...)                                                                      \
  template <> struct Description<Struct> {                                                         \
    using Self = Struct;                                                                           \
    static constexpr auto Members = std::make_tuple(__VA_ARGS__);                                  \
    static_assert(!std::is_aggregate_v<Self> ||                                                    \
                      HasMembers<Self, std::tuple_size_v<decltype(Members)>>,                      \
                  "list every member of " #Struct " here");                                        \
  }

// clang-format off
DESCRIBE(Spelling,
  MEMBER(Quoted),
  MEMBER(Canonical));

DESCRIBE(Type,
  MEMBER(Is),
  MEMBER(AsScalar),
  MEMBER(Bytes),
  MEMBER(Pointee),
  MEMBER(Element),
  MEMBER(Plain),
  MEMBER(Members),
  MEMBER(Name),
  MEMBER(Called),
  MEMBER(Datatype),
  MEMBER(IsConst),
  MEMBER(IsAlias),
  MEMBER(IsProjectAlias),
  MEMBER(IsChar),
  MEMBER(IsPlainChar),
  MEMBER(HasImpliedSign),
  MEMBER(IsScopedEnum),
  MEMBER(IsMoved),
  MEMBER(IsTriviallyCopyable));

DESCRIBE(Record::Base,
  MEMBER(Of),
  MEMBER(Offset));

DESCRIBE(Record,
  MEMBER(Name),
  MEMBER(IsStandard),
  MEMBER(FirstArgument),
  MEMBER(LastArgument),
  MEMBER(Fields),
  MEMBER(Bases),
  MEMBER(VirtualMethods),
  MEMBER(Destructor),
  MEMBER(CallOperator),
  MEMBER(IsValid),
  MEMBER(IsUnion),
  MEMBER(IsEmpty),
  MEMBER(HasFlexibleArray),
  MEMBER(IsDynamic));

DESCRIBE(Names,
  MEMBER(Link),
  MEMBER(Qualified));

DESCRIBE(Variable,
  MEMBER(Kept),
  MEMBER(Name),
  MEMBER(LongNames),
  MEMBER(Loc),
  MEMBER(Of),
  MEMBER(In),
  MEMBER(Position),
  MEMBER(Owner),
  MEMBER(Offset),
  MEMBER(IsExternal),
  MEMBER(IsForeign),
  MEMBER(IsBitField),
  MEMBER(IsImmutable),
  MEMBER(IsPerThread),
  MEMBER(IsFromThreadQuery),
  MEMBER(Binds),
  MEMBER(Initializer));

DESCRIBE(Node,
  MEMBER(Is),
  MEMBER(Extent),
  MEMBER(Caret),
  MEMBER(Of),
  MEMBER(Operand),
  MEMBER(Index),
  MEMBER(Named),
  MEMBER(Callee),
  MEMBER(Arguments),
  MEMBER(Length),
  MEMBER(IsLValue),
  MEMBER(IsTemporary),
  MEMBER(IsImplicitConversion),
  MEMBER(ImpliedAddress),
  MEMBER(Written));

DESCRIBE(Syntax,
  MEMBER(Quoted),
  MEMBER(Spells),
  MEMBER(Computes),
  MEMBER(Declared),
  MEMBER(IsConstant),
  MEMBER(IsOne),
  MEMBER(IsNullPointer),
  MEMBER(IsAddressable),
  MEMBER(IsInMacro),
  MEMBER(MentionsSize),
  MEMBER(MentionsMacroType),
  MEMBER(Complains));

DESCRIBE(Outline::Call,
  MEMBER(Callee),
  MEMBER(At));

DESCRIBE(Outline::Operand,
  MEMBER(Place),
  MEMBER(Accessor));

DESCRIBE(Outline,
  TRAITS(Own),
  MEMBER(Size),
  MEMBER(NamesMpiTypes),
  MEMBER(NamesKeptHandle),
  MEMBER(HasParallelRegion),
  MEMBER(Callees),
  MEMBER(Addressed),
  MEMBER(Threads),
  MEMBER(Globals),
  MEMBER(OutsideCalls),
  MEMBER(AssignedPlaces),
  MEMBER(Tested),
  MEMBER(Limited));

DESCRIBE(Function,
  MEMBER(Is),
  MEMBER(Name),
  MEMBER(LongNames),
  MEMBER(Loc),
  MEMBER(Proc),
  MEMBER(Params),
  MEMBER(Result),
  MEMBER(Class),
  MEMBER(FirstArgument),
  MEMBER(Overrides),
  MEMBER(Body),
  MEMBER(LastStatement),
  MEMBER(Mentions),
  MEMBER(Uses),
  MEMBER(Changes),
  MEMBER(Instructions),
  MEMBER(IsMain),
  MEMBER(IsExternal),
  MEMBER(IsInline),
  MEMBER(IsInstance),
  MEMBER(IsGeneric),
  MEMBER(IsInMainFile),
  MEMBER(IsLibrary),
  MEMBER(IsStandard),
  MEMBER(IsBuiltin),
  MEMBER(IsBinding),
  MEMBER(HasCLinkage),
  MEMBER(NeverReturns),
  MEMBER(IsPrintfLike),
  MEMBER(IsVirtual),
  MEMBER(IsConst),
  MEMBER(IsStatic),
  MEMBER(IsDefaulted),
  MEMBER(IsCoroutine),
  MEMBER(CountsFromOne),
  MEMBER(IsThreadQuery));

DESCRIBE(Usage::Handover,
  MEMBER(Param),
  MEMBER(Callee),
  MEMBER(Position));

DESCRIBE(Usage::Copy,
  MEMBER(From),
  MEMBER(To));

DESCRIBE(Usage::Amount,
  MEMBER(Member),
  MEMBER(MayBeLarge));

DESCRIBE(Usage::RepeatedCall,
  MEMBER(Callee),
  MEMBER(HasArguments),
  MEMBER(FixedElement),
  MEMBER(IsOnlyMention));

DESCRIBE(Usage::Repetition,
  MEMBER(Calls));

DESCRIBE(Usage,
  MEMBER(Handovers),
  MEMBER(UsedOtherwise),
  MEMBER(Copies),
  MEMBER(Reassigned),
  MEMBER(RunningTotals),
  MEMBER(Amounts),
  MEMBER(Repetitions),
  MEMBER(IsOneStatement),
  MEMBER(FinallyReturnsOne),
  MEMBER(FinalCallees),
  MEMBER(FinallyThrows));

DESCRIBE(Effects::HandleUse,
  MEMBER(Place),
  MEMBER(Callee),
  MEMBER(Position),
  MEMBER(Call));

DESCRIBE(Effects,
  MEMBER(Mentioned),
  MEMBER(Written),
  MEMBER(HandleUses));

DESCRIBE(Instruction,
  MEMBER(Does),
  MEMBER(Computes),
  MEMBER(Type),
  MEMBER(From),
  REGISTER(Dst),
  REGISTER(A),
  REGISTER(B),
  MEMBER(Imm),
  REGISTER(InUse),
  MEMBER(Region),
  MEMBER(Node),
  MEMBER(Place),
  REGISTER(Subscript),
  MEMBER(Elements),
  LINKED(IsJoin),
  LINKED(IsRevisited),
  LINKED(Use),
  LINKED(IsUsedAtOnce),
  LINKED(IsKept),
  LINKED(KeptIn));

DESCRIBE(Literal,
  MEMBER(Is),
  MEMBER(Amount),
  MEMBER(Name),
  MEMBER(Source),
  MEMBER(Callee));

DESCRIBE(Region,
  MEMBER(Is),
  MEMBER(IsParallel),
  MEMBER(MayHaveOneThread),
  MEMBER(Waits),
  MEMBER(Signals),
  MEMBER(HasDependences),
  MEMBER(Copies),
  MEMBER(UnsetCopies),
MEMBER(HasReturnOrContinue),
  LABEL(Begin),
  LABEL(End),
  MEMBER(Parent),
  MEMBER(Node),
  LINKED(Involves));

DESCRIBE(Loop,
  MEMBER(Region),
  LABEL(Head),
  LABEL(Body),
  LABEL(Exit),
  REGISTER(Counter),
  MEMBER(Step),
  LABEL(Comparison),
  REGISTER(Assigned));

DESCRIBE(CallSite,
  MEMBER(Node),
  MEMBER(Loc),
  MEMBER(Callee),
  REGISTER(Target),
  REGISTER(This),
  REGISTER(Into),
  MEMBER(IsVirtual),
  REGISTER(Args),
  MEMBER(ArgNodes),
  MEMBER(Returns),
  MEMBER(Starts));

DESCRIBE(Code,
  MEMBER(Of),
  MEMBER(Body),
  MEMBER(Constants),
  MEMBER(Calls),
  MEMBER(Regions),
  MEMBER(Loops),
  MEMBER(Registers),
  REGISTER(This),
  REGISTER(Into),
  REGISTER(Params),
  MEMBER(TooDeep));

DESCRIBE(Target,
  MEMBER(PointerBytes),
  MEMBER(LongBytes),
  MEMBER(LongDoubleBytes),
  MEMBER(WideCharBytes),
  MEMBER(HandleBytes),
  MEMBER(StatusBytes),
  MEMBER(SourceOffset),
  MEMBER(TagOffset),
  MEMBER(HasMpiHeader));

DESCRIBE(Module::GenericCall,
  MEMBER(Loc),
  MEMBER(In));

// It is no aggregate, so nothing checks that this list is whole.
DESCRIBE(Module,
  MEMBER(Machine),
  MEMBER(Functions),
  MEMBER(Initializers),
  MEMBER(GenericCalls),
  MEMBER(Globals),
  MEMBER(Numbers));
// clang-format on

#undef DESCRIBE
#undef LINKED
#undef TRAITS
#undef LABEL
#undef REGISTER
#undef MEMBER
#undef MEANING

} // namespace mpilint::ir
