//===- Summary.h - What a function does, for units that cannot see it -----===//
// The text form is what Knowledge stores and what users write in .clang-tidy:
//   MPI_Bcast(1,2,MPI_INT,0,3)   a wrapper: 1, 2, 3 are its parameters, 0 is
//                                zero, =5 is any other literal and _ is unknown
//   1*2*=8                       the bytes that an allocator returns
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/mpi/Constant.h"
#include "checks/mpi/Traits.h"
#include <optional>
#include <vector>

namespace mpilint {

/// Where a wrapper gets an argument of its MPI call from.
struct Forwarded {
  /// Self and Result are the object and the returned value of a C++ binding.
  enum Kind : uint8_t { Unknown, Param, Named, Literal, Self, Result };
  Kind From = Unknown;
  int64_t Number = 0; ///< A parameter's position from 0, or the literal.
  Constant Name = Constant::None;
  bool operator==(const Forwarded &) const = default;
};

struct Wrapper {
  const Procedure *Proc = nullptr;
  std::vector<Forwarded> Args;

  bool operator==(const Wrapper &) const = default;
  static std::optional<Wrapper> parse(llvm::StringRef Text);
  std::string str() const;
};

/// The bytes returned: Factor times the product of some parameters.
struct Allocator {
  int64_t Factor = 1;
  std::vector<unsigned> Params;

  bool operator==(const Allocator &) const = default;
  static std::optional<Allocator> parse(llvm::StringRef Text);
  std::string str() const;
};

/// A variable, member or accessor that holds the rank in, or the size of, a communicator.
struct Holding {
  enum Kind : uint8_t { Rank, Size, Named };
  Kind Holds = Rank;
  std::string Of; ///< The communicator's name; for Named, the constant's.

  bool operator==(const Holding &) const = default;
  static std::optional<Holding> parse(llvm::StringRef Text);
  std::string str() const;
};

/// What a function that aborts on a condition makes sure of.
struct Demands {
  uint32_t Tested = 0;          ///< The parameters that its conditions involve, as bits.
  uint32_t True = 0, False = 0; ///< Those that are nonzero, and zero, whenever it returns.
  bool OnSize = false;          ///< It asks for a process count, and refuses some.
  bool operator==(const Demands &) const = default;
};

struct Summary {
  std::optional<Wrapper> Wraps;
  std::optional<Allocator> Allocates;
  std::optional<Holding> Returns;
  bool NeverReturns = false;
  Demands Checks;
  bool Frees = false; ///< It gives its first argument back to the heap, and does no more with it.
  /// A collective that every call begins with, and the name of its communicator.
  const Procedure *FirstCollective = nullptr;
  std::string CollectiveOn;

  static Summary parse(llvm::StringRef Text);
  /// Empty if nothing is known.
  std::string str() const;
};

/// The keys of facts, which are also the questions. Names are qualified and, in C++, typed.
inline constexpr llvm::StringLiteral SummaryKey = "function ", HoldingKey = "place ",
                                     CallsKey = "calls ", TraitsKey = "traits ",
                                     DefinedKey = "defined ", CodeKey = "code ",
                                     StorageKey = "storage ", FateKey = "fate ",
                                     NeverKey = "never ", ListKey = "all ", RankKey = "rank ",
                                     BlamedKey = "blamed ", LinkedKey = "linked ";

} // namespace mpilint
