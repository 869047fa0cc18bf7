//===- Variable.h - A variable, a parameter or a member -------------------===//
#pragma once

#include "checks/ir/Location.h"
#include "checks/ir/Type.h"

namespace mpilint::ir {

/// The long names of a variable or a function.
struct Names {
  std::string Link;      ///< By which other units know it.
  std::string Qualified; ///< For people.
};

/// All declarations of one variable share an entry.
struct Variable {
  enum Storage : uint8_t { Local, Parameter, StaticLocal, Global, Member };

  Storage Kept = Local;
  std::string Name; ///< May be empty.
  Ref<Names> LongNames;
  Location Loc;            ///< Of its first declaration.
  TypeRef Of;              ///< As its last declaration has it.
  FunctionRef In;          ///< Of a local or a parameter.
  unsigned Position = 0;   ///< Of a parameter.
  RecordRef Owner;         ///< Of a member.
  int64_t Offset = 0;      ///< Of a member of a valid class.
  bool IsExternal = false; ///< Other units can name it.
  bool IsForeign = false;  ///< The system or MPI declares it.
  bool IsBitField = false;
  bool IsImmutable = false;        ///< Const, or an array of such.
  bool IsPerThread = false;        ///< It lasts, but each thread has its own.
  bool IsFromThreadQuery = false;  ///< Its initialiser asks which thread is running.
  Constant Binds = Constant::None; ///< What an object such as MPI::COMM_WORLD stands for.
  /// Gives a global or a static local the value that it has when the program starts; its first
  /// instruction is the Global that yields its address. Null, or with no instructions, if that
  /// value is not known.
  Ref<Code> Initializer;

  bool isStatic() const { return Kept == StaticLocal || Kept == Global; }
  /// Whether other units can name it.
  bool isShared() const { return Owner || IsExternal; }
  /// Whether a value there outlasts the function that stores it.
  bool lasts() const { return isStatic() || Kept == Member; }
};

} // namespace mpilint::ir
