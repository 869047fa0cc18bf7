//===- Function.h - A function, and what its body mentions ----------------===//
#pragma once

#include "checks/ir/Node.h"
#include "checks/ir/Variable.h"
#include "checks/mpi/Traits.h"

namespace mpilint::ir {

/// What can be said of a body without lowering it. Each list is in the order of first mention.
struct Outline {
  struct Call {
    FunctionRef Callee;
    NodeRef At;
  };
  /// An integer member or global, or else a function that is called for its result.
  struct Operand {
    VariableRef Place;
    FunctionRef Accessor;
  };

  Traits Own = 0; ///< Of its own statements: throw, new, atomics, calls through pointers.
  /// Its statements and operations. Comments, names and how mpi.h spells constants do not count.
  unsigned Size = 0;
  bool NamesMpiTypes = false;
  bool NamesKeptHandle = false; ///< A member or global that holds handles, or points to them.
  bool HasParallelRegion = false;
  std::vector<FunctionRef> Callees;   ///< Also those only named.
  std::vector<FunctionRef> Addressed; ///< Those that it names other than to call them.
  std::vector<FunctionRef> Threads;   ///< The definitions that it starts as threads.
  std::vector<VariableRef> Globals;
  /// Those of functions with no definition, which may be MPI's or wrap one that is.
  std::vector<Call> OutsideCalls;
  /// Integer members and globals that are assigned something other than a constant.
  std::vector<VariableRef> AssignedPlaces;
  std::vector<Operand> Tested; ///< On the left of a comparison, or negated.
  /// Shifted by, squared, narrowed to 16 bits or less, or used as the index of a fixed array.
  std::vector<Operand> Limited;
};

/// All declarations of one function share an entry, which describes the definition if there is one.
struct Function {
  enum Kind : uint8_t { Free, Method, Constructor, Destructor, Conversion };

  Kind Is = Free;
  std::string Name; ///< Such as "resize", "operator[]" or, for a constructor, that of its class.
  Ref<Names> LongNames;
  Location Loc;
  const Procedure *Proc = nullptr; ///< If it is one of MPI's own.
  std::vector<VariableRef> Params;
  TypeRef Result;
  TypeRef Class;         ///< Of anything but a free function.
  TypeRef FirstArgument; ///< Of a template's instance, if that is a type.
  std::vector<FunctionRef> Overrides;

  /// These are null unless there is a definition that we would enter. Functions in system headers
  /// and in MPI's own have none: they are modelled.
  NodeRef Body, LastStatement;
  Ref<Outline> Mentions;
  Ref<Usage> Uses;
  Ref<Effects> Changes; ///< May be null all the same, and then anything may change.
  Ref<Code> Instructions;

  bool IsMain = false;
  bool IsExternal = false; ///< Other units can call it.
  bool IsInline = false;
  bool IsInstance = false; ///< Of a template.
  bool IsGeneric = false;  ///< A template itself.
  bool IsInMainFile = false;
  bool IsLibrary = false;  ///< Of the language's or the system's libraries, which never call MPI.
  bool IsStandard = false; ///< A free function of namespace std.
  bool IsBuiltin = false;
  bool IsBinding = false; ///< Of the MPI:: classes.
  bool HasCLinkage = false;
  bool NeverReturns = false; ///< By its declaration.
  bool IsPrintfLike = false;
  bool IsVirtual = false, IsConst = false, IsStatic = false; ///< Of a method.
  bool IsDefaulted = false;
  bool IsCoroutine = false;
  bool CountsFromOne = false; ///< Of MPI's: the indices that it gives are Fortran's.
  bool IsThreadQuery = false; ///< It tells one thread from the others.

  bool isDefined() const { return static_cast<bool>(Body); }
};

/// Whether there is a body to enter; false for null, which is a call through a pointer.
inline bool isDefined(FunctionRef Any) { return Any && Any->isDefined(); }
inline const Procedure *procedureOf(FunctionRef Any) { return Any ? Any->Proc : nullptr; }

} // namespace mpilint::ir
