//===- LowerCalls.cpp - The program's own methods, and Java's library -----===//
#include "checks/frontend/java/lowering/Lowering.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace mpilint::java {
namespace {

/// Methods that do what a function of the C library does.
struct Counterpart {
  StringLiteral Owner, Method, Function;
  Type::Kind Result;
};
constexpr Counterpart Counterparts[] = {{"System", "exit", "exit", Type::Unknown},
                                        {"System", "currentTimeMillis", "time", Type::Long},
                                        {"System", "nanoTime", "time", Type::Long},
                                        {"Integer", "parseInt", "atoi", Type::Int},
                                        {"Integer", "valueOf", "atoi", Type::Int},
                                        {"Long", "parseLong", "atol", Type::Long},
                                        {"Double", "parseDouble", "atof", Type::Double},
                                        {"Math", "ceil", "ceil", Type::Double},
                                        {"Math", "floor", "floor", Type::Double},
                                        {"Math", "sqrt", "sqrt", Type::Double},
                                        {"Math", "pow", "pow", Type::Double},
                                        {"Math", "log", "log", Type::Double},
                                        {"Math", "round", "round", Type::Long},
                                        {"Scanner", "nextInt", "scanf", Type::Int},
                                        {"String", "length", "strlen", Type::Int},
                                        {"String", "equals", "strcmp", Type::Boolean}};

bool fits(const Type &Given, const Type &Wanted) {
  if (Given.isNumber() && Wanted.isNumber())
    return Given.Is <= Wanted.Is;
  if (Given.isUnknown() || (Wanted.Name == "Object" && !Wanted.isArray()))
    return true;
  return Given.isPrimitive() == Wanted.isPrimitive() &&
         (!Wanted.element().isPrimitive() || Given.Is == Wanted.Is ||
          (Given.Is == Type::Object && Given.Name.empty()));
}

bool mayRunInThread(const Class *Of) {
  return Of && (mayRunInThread(Of->Base) || any_of(Of->Methods, [](const Method &Each) {
                  return Each.name() == "run" || Each.name() == "call";
                }));
}

} // namespace

Lowering::Operand Lowering::plain(Reg Value, const Type &Of) {
  return {Of, Value, NoReg, node({}, Of)};
}

Lowering::Operand Lowering::emitCall(Syntax Written, CallSite Site, Operands Args,
                                     const Type &Result) {
  for (const Operand &Each : Args) {
    Site.Args.push_back(Each.Value);
    Site.ArgNodes.push_back(Each.Node);
  }
  const NodeRef Node = node(Written, Result,
                            {.Is = ir::Node::Call,
                             .Callee = Site.Callee,
                             .Arguments = {Site.ArgNodes.begin(), Site.ArgNodes.end()}});
  Site.Node = Written ? Node : nullptr;
  Site.Loc = Written.begin();
  Site.Returns = Owner.type(Result);
  Out.Calls.push_back(std::move(Site));
  return {Result,
          compute({.Does = Op::Call,
                   .Type = Result.isUnknown() ? IntShape : Owner.shapeOf(Result),
                   .Imm = std::ssize(Out.Calls) - 1,
                   .Node = Out.Calls.back().Node}),
          NoReg, Node};
}

/// The function gets references that it can only read.
Lowering::Operand Lowering::callLibrary(Syntax Written, StringRef Name, Operands Args,
                                        const Type &Result) {
  SmallVector<Operand> Given(Args);
  for (Operand &Each : Given)
    if (const TypeRef Pointee = Owner.type(Each.Of)->Pointee)
      Each.Node = Owner.node({}, {.Of = Owner.pointerTo(Pointee, /*IsConst=*/true)});
  return emitCall(Written, {.Callee = Owner.library(Name)}, Given, Result);
}

/// From here on, code that we do not see may change what it refers to.
void Lowering::letGo(const Operand &Given) {
  if (!Given.Of.isPrimitive() && !Given.Of.isString() && Given.Value != NoReg)
    callLibrary({}, "value.keep", {Given});
}

/// Null unless one method fits best. A constructor has no \p Name.
const Method *Lowering::choose(const Class *Of, StringRef Name, Operands Args) const {
  SmallVector<const Method *> Fitting, Exact;
  for (; Of && Fitting.empty(); Of = Name.empty() ? nullptr : Of->Base)
    for (const Method &Each : Of->Methods) {
      if ((Each.IsConstructor ? "" : Each.name()) != Name || Each.Parameters.size() != Args.size())
        continue;
      bool Fits = true, IsExact = true;
      for (auto [Given, Parameter] : zip(Args, Each.Parameters)) {
        const Type Wanted = Source.parameterType(Parameter);
        const bool IsSame = std::tie(Given.Of.Is, Given.Of.Name, Given.Of.Dimensions) ==
                            std::tie(Wanted.Is, Wanted.Name, Wanted.Dimensions);
        Fits &= Parameter.is("spread_parameter") ? IsSame : fits(Given.Of, Wanted);
        IsExact &= IsSame;
      }
      if (Fits)
        Fitting.push_back(&Each);
      if (IsExact)
        Exact.push_back(&Each);
    }
  if (Exact.size() == 1)
    return Exact.front();
  return Fitting.size() == 1 ? Fitting.front() : nullptr;
}

/// With no \p Callee, it is a call of unseen code.
Lowering::Operand Lowering::callOwn(Syntax Written, const Method *Callee, const Operand &Object,
                                    Operands Args) {
  SmallVector<Operand> Given(Args);
  const Type Result = Callee ? Source.typeOf(Callee->Declaration, Callee->Declaration) : Type();
  if (!Callee || (Callee->IsStatic && !Callee->Declaration["body"]) ||
      Source.hasAnonymousRival(*Callee)) {
    if (!Object.isClass())
      Given.push_back(Object);
    // Any method can name it.
    Given.push_back(mpiField({}, "COMM_WORLD"));
    return emitCall(Written, {}, Given, Result);
  }
  for (auto [Each, Parameter] : zip(Given, Callee->Parameters))
    Each = convert(Each, Source.parameterType(Parameter));
  CallSite Site{.Callee = Owner.function(*Callee)};
  Site.IsVirtual = Site.Callee->IsVirtual && !Written["object"].is("super");
  if (!Callee->IsStatic)
    Site.This = Object.isClass() ? unknown({}, {Type::Object}).Value : Object.Value;
  return emitCall(Written, std::move(Site), Given, Result);
}

std::optional<Lowering::Operand> Lowering::callKnown(Syntax Written, const Operand &Object,
                                                     Operands Args) {
  const StringRef Name = Written["name"].text(), Of = Object.Of.isArray() ? "" : Object.Of.Name;
  SmallVector<Operand> All(Args);
  if (!Object.isClass() && Of != "Scanner")
    All.insert(All.begin(), Object);
  // MPJ puts the rank, its configuration and its device before the user's arguments.
  if (const NodeRef Text = Args.size() == 1 ? Args.front().Node : nullptr;
      Name.starts_with("parse") && Out.Of->IsMain && isA(Text, ir::Node::Element) &&
      variableOf(Text->Operand) == Out.Of->Params.front() &&
      is_contained({"0", "1"}, Owner.syntaxOf(Text->Index).text()))
    return callLibrary(Written, "rand", {});
  for (const Counterpart &Row : Counterparts)
    if (Row.Owner == Of && Row.Method == Name) {
      for (Operand &Each : All)
        Each = Of == "Math" ? convert(Each, {Type::Double}) : Each;
      return callLibrary(Written, Row.Function, All, {Row.Result});
    }
  const bool AreIntegers =
      !Args.empty() && all_of(Args, [](const Operand &Each) { return Each.Of.isInteger(); });
  if (Of == "Math" && AreIntegers && is_contained({"min", "max", "abs"}, Name))
    return callLibrary(Written, Name == "abs" ? "abs" : ("integer." + Name).str(), Args,
                       {std::max({Args.front().Of.Is, Args.back().Of.Is, Type::Int})});
  if (Of == "System" && Name == "arraycopy" && Args.size() == 5 &&
      Args[0].Of.element().isPrimitive() && Args[2].Of.element().isPrimitive()) {
    const Reg Bytes = compute(Operator::Multiply, LongShape, Args[4].Value,
                              number(Owner.bytesOf(Args[0].Of.element())));
    return callLibrary(Written, "memmove",
                       {buffer(Args[2], Args[3]), buffer(Args[0], Args[1]), plain(Bytes)});
  }
  if (Of == "PrintStream")
    return callLibrary(Written, "printf", Args);
  const bool Reads =
      is_contained({"String", "Math", "IntStream", "LongStream", "DoubleStream", "Integer"}, Of) ||
      (Of == "Arrays" &&
       is_contained({"toString", "deepToString", "stream", "equals", "copyOf", "copyOfRange"},
                    Name));
  if (!Reads || is_contained({"getChars", "random"}, Name))
    return std::nullopt;
  return callLibrary(Written, ("java." + Name).str(), All);
}

/// Java's library calls no MPI, but may change and keep what it is given.
Lowering::Operand Lowering::callForeign(Syntax Written, const Operand &Object, Operands Args) {
  const StringRef Package = Written.In->importOf(Object.Of.Name);
  const bool LacksSource = !Package.empty() && !Package.starts_with("java");
  if (LacksSource)
    return callOwn(Written, nullptr, Object, Args);
  if (any_of(Args, [](const Operand &Each) { return mayRunInThread(Each.Of.Of); }))
    return callOwn(Written, nullptr, Object, Args);
  // An object whose class is not known may be one of the program's own.
  const StringRef Name = Written["name"].text();
  if (!Object.isClass() && !Object.Of.isArray() && Package.empty() &&
      any_of(Source.Classes, [&](const Class &Each) {
        return any_of(Each.Methods,
                      [&](const Method &Own) { return !Own.IsStatic && Own.name() == Name; });
      }))
    return callOwn(Written, nullptr, Object, Args);
  if (Object.Of.isUnknown() && procedureOf(classOf(HandleKind::Comm), Name, Args.size()))
    return callOwn(Written, nullptr, Object, Args);
  letGo(Object);
  for (const Operand &Each : Args)
    letGo(Each);
  return callLibrary(Written, "rand", {});
}

SmallVector<Lowering::Operand> Lowering::arguments(Syntax Call) {
  return SmallVector<Operand>(
      map_to_vector(Call["arguments"].parts(), [&](Syntax Each) { return value(Each); }));
}

Lowering::Operand Lowering::invocation(Syntax Written, const Operand *Into) {
  const StringRef Name = Written["name"].text();
  const File &From = *Written.In;
  Operand Object;
  if (Written["object"])
    Object = load(expression(Written["object"]));
  const SmallVector<Operand> Args = arguments(Written);
  if (!Written["object"]) {
    if (Out.This != NoReg)
      Object = plain(Out.This, {Type::Object, "this", Current.Owner});
    for (const Class *Around = Within; Around; Around = Around->Outer)
      if (const Method *Callee = choose(Around, Name, Args))
        return callOwn(Written, Callee, enclosing(Around), Args);
    const auto IsFrom = [&](StringRef Outer) {
      return From.importOf(Name) == Outer || From.importsAllOf(Outer);
    };
    if (IsFrom("mpi.MPI") && procedureOf({}, Name, Args.size()))
      Object = {{Type::Mpj, "MPI"}};
    else if (IsFrom("java.lang.Math") && !Within->Declaration["superclass"] &&
             none_of(Within->Methods, [&](const Method &Each) { return Each.name() == Name; }))
      Object = {{Type::Object, "Math"}};
    else
      return callOwn(Written, nullptr, Object, Args);
  }
  if (Object.Of.Is == Type::Mpj && !Object.Of.isArray()) {
    if (!Owner.OpenMpiCall && isOfOpenMpi(Object.Of, Name) && &From == &Source.main())
      Owner.OpenMpiCall = Written;
    if (const Procedure *Proc = procedureOf(Object.Of, Name, Args.size()))
      if (const std::optional<Operand> Result = callMpi(Written, *Proc, Object, Args, Into))
        return *Result;
    return isQuery(Name) ? callLibrary(Written, "rand", {})
                         : callOwn(Written, nullptr, Object, Args);
  }
  if (Name == "ordinal" && Object.Of.Of && Object.Of.Of->Declaration.is("enum_declaration") &&
      !Object.isClass())
    return {{Type::Int},
            compute(Operator::Subtract, IntShape, Object.Value, number(1)),
            NoReg,
            node(Written, {Type::Int})};
  if (Object.Of.Of && !Object.Of.isArray())
    return callOwn(Written, choose(Object.Of.Of, Name, Args), Object, Args);
  if (const std::optional<Operand> Result = callKnown(Written, Object, Args))
    return *Result;
  return callForeign(Written, Object, Args);
}

Lowering::Operand Lowering::creation(Syntax Written) {
  const Type Of = Source.typeOf(Written["type"]);
  const SmallVector<Operand> Args = arguments(Written);
  const bool IsAnonymous = Written.parts().back().is("class_body");
  if (IsAnonymous)
    closure(Written.parts().back());
  // The function of a new operation only computes.
  if (Of.Is == Type::Mpj)
    return unknown(Written, Of, number(0));
  if (!Of.Of || IsAnonymous)
    return convert(callForeign(Written, {Of}, Args), IsAnonymous ? Type() : Of);
  const Operand Outer =
      Written.first() != Written["type"] ? value(Written.first()) : enclosing(Of.Of->Outer);
  const Operand Made = allocate(Written, Of, number(Of.Of->bytes()));
  if (!Outer.isClass())
    emit({.Does = Op::Store,
          .Type = Owner.Form.Machine.pointer(),
          .A = Made.Value,
          .B = Outer.Value});
  callOwn(Written, choose(Of.Of, "", Args), Made, Args);
  return Made;
}

/// Code that is not followed, such as a lambda's. It may run at any time from here on.
Lowering::Operand Lowering::closure(Syntax Written) {
  bool Matters = false;
  Written.contains([&](Syntax Part) {
    if (!Part.is("identifier", "this"))
      return false;
    const StringRef Name = Part.text();
    for (const Scoped &Each : Scope)
      if (Each.Local && Each.Local->Name == Name) {
        Matters |= Each.Home.Of.Is == Type::Mpj;
        letGo(load(Each.Home));
      }
    Matters |=
        Part.is("this") || Name == "MPI" || constantOf(Name) != Constant::None ||
        any_of(Source.Classes, [&](const Class &Each) {
          const Field *Named = Each.field(Name);
          return (Named && !(Named->IsFinal &&
                             Source.typeOf(Named->Declaration, Named->Declarator).isPrimitive())) ||
                 any_of(Each.Methods, [&](const Method &Own) { return Own.name() == Name; });
        });
    return false;
  });
  return Matters ? callOwn(Written, nullptr,
                           Out.This == NoReg ? Operand() : plain(Out.This, {Type::Object}), {})
                 : unknown(Written, {});
}

} // namespace mpilint::java
