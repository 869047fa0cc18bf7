//===- Advisor.h - The language's side of wording and fixes ---------------===//
// A rule names a remedy, and the front end writes it in its own language:
//   Language.takeAddress(Steps, Cast)   // steps -> &steps
// A fix is empty where the text cannot be changed alone, as in the body of a
// macro. This class itself knows no text and gives no fix, which is all that a
// module in the text form needs.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/rules/support/Findings.h"
#include "checks/rules/support/Settings.h"
#include "checks/rules/support/Wording.h"

namespace mpilint {

class Program;

struct Proposal {
  Fix Edits;
  bool IsSafe = false; ///< As far as the text shows.
};

/// The process counts that a guard is to refuse.
struct Refusal {
  bool IsAbove = false; ///< Those above the limit; else those below it.
  int64_t Limit = 0;
};

struct Insertion {
  Location After; ///< The start of the statement that the new lines follow.
  Fix Edits;
};

/// What messages call the things that languages name differently.
struct Vocabulary {
  llvm::StringLiteral Int = "int", AnInt = "an int", LargestInt = "INT_MAX";
  llvm::StringLiteral FileSize = "a file size, an MPI_Offset or an MPI_Count";
  llvm::StringLiteral IsNull = "is null";
  int64_t FirstIndex = 0;
  bool BuffersAreArrays = false; ///< The language has no addresses.
};

class Advisor {
public:
  virtual ~Advisor() = default;

  /// Runs the enabled checks that need nothing but syntax.
  virtual void checkSyntax(Program &Unit, const Settings &Options, Findings &Found) {}
  /// Withdraws the edits that would reach further than their fault.
  virtual void vetFixes(Program &Unit, llvm::MutableArrayRef<Report> Standing) {}

  virtual const Vocabulary &words() {
    static constexpr Vocabulary OfC;
    return OfC;
  }
  /// What a program writes for one of MPI's 64-bit integers.
  virtual llvm::StringRef nameOf(ir::Type::Alias Wide) { return wideTypeName(Wide); }

  // What the choice of a remedy depends on.

  /// Whether the unit's MPI library declares a procedure.
  virtual bool hasProcedure(llvm::StringRef Name) { return false; }
  /// Whether the library can be started again after it has ended.
  virtual bool restartsMpi() { return false; }
  /// Whether a handle that is no longer needed goes by itself.
  virtual bool collectsGarbage() { return false; }
  /// Whether another configuration may compile other text here.
  virtual bool mayBeSwitched(Span Text) { return false; }
  /// Whether a count is written with a size, or with a literal factor or divisor.
  virtual bool isScaled(NodeRef Count) { return false; }
  /// The variable whose initialiser is \p Value, if it is declared by itself.
  virtual VariableRef initializedBy(FunctionRef In, NodeRef Value) { return nullptr; }

  // Arguments.

  /// Puts the name of one of MPI's constants in place of \p Written.
  virtual Fix useConstant(NodeRef Written, Constant Name) { return {}; }
  virtual Fix useVariable(NodeRef Written, VariableRef Instead) { return {}; }
  /// Passes MPI_IN_PLACE, if \p Buffer can be dropped and the two of each pair are written alike.
  virtual Fix passInPlace(NodeRef Buffer, llvm::ArrayRef<std::pair<NodeRef, NodeRef>> Alike) {
    return {};
  }

  // Buffers. Where these give nothing, there is no advice to give either.

  /// Passes the address of a value that \p Conversion, which may be the value, makes a pointer.
  virtual std::optional<Fix> takeAddress(NodeRef Scalar, NodeRef Conversion) { return {}; }
  /// Passes an array that holds \p Scalar, with a count of one, and copies back what it receives.
  virtual Fix wrapInArray(NodeRef Call, const Transfer &Side, NodeRef Scalar) { return {}; }
  /// Passes the elements of a container in place of \p Given, which is the container or its
  /// address. It is safe if that stands in \p Argument, and \p Count does not measure the object.
  virtual std::optional<Proposal> passElements(NodeRef Container, NodeRef Given, NodeRef Argument,
                                               NodeRef Count) {
    return {};
  }
  /// Passes a pointer in place of its address. It is safe if that stands in \p Argument, and the
  /// pointer keeps the buffer with which it is initialised.
  virtual Proposal passPointer(FunctionRef In, NodeRef Address, NodeRef Argument) { return {}; }
  /// Passes a row of a table in place of its address, if that stands in \p Argument.
  virtual Fix passRow(NodeRef Address, NodeRef Argument) { return {}; }
  /// Makes a call that reserves a container's elements create them.
  virtual Fix createElements(NodeRef Reservation) { return {}; }

  // Counts.

  /// Turns a size in bytes, or a multiple of one, into elements. \p Pointee may be null.
  virtual Fix countElements(NodeRef Count, TypeRef Pointee, int64_t ElementBytes) { return {}; }
  virtual Fix keepFactor(NodeRef Product, NodeRef Factor) { return {}; }
  /// Repeats the count \p Share in place of \p Count; null stands for one element.
  virtual Fix countShare(NodeRef Count, NodeRef Share) { return {}; }
  /// Calls the large-count form \p Name, with the value from before \p Narrowing as its \p Count.
  virtual Fix useLargeForm(NodeRef Call, llvm::StringRef Name, NodeRef Count, NodeRef Narrowing) {
    return {};
  }
  /// Calls \p Name, which stores an MPI_Count in \p Result.
  virtual Fix useLargeResult(NodeRef Call, llvm::StringRef Name, VariableRef Result) { return {}; }

  // Widths.

  /// Declares a local variable with one of MPI's wide types, if none of its uses minds.
  virtual Fix widen(VariableRef Variable, ir::Type::Alias To) { return {}; }
  /// Converts the first operand of a chain of arithmetic that leads to \p Argument.
  virtual Fix widenOffset(NodeRef Arithmetic, NodeRef Argument, ir::Type::Alias To) { return {}; }
  /// Multiplies in 64 bits, and keeps the result in them unless it \p IsWidened anyway.
  virtual Fix widenProduct(FunctionRef In, NodeRef Product, bool IsWidened) { return {}; }

  // Statements.

  /// Commits the datatype that the call \p Maker has stored at \p Address.
  virtual Fix commitDatatype(FunctionRef In, NodeRef Maker, NodeRef Address) { return {}; }
  /// Gives the container whose first element \p Buffer addresses \p Count elements before \p Call.
  virtual Fix resizeBefore(FunctionRef In, NodeRef Call, NodeRef Buffer, NodeRef Count) {
    return {};
  }
  /// Joins a blocking send and the blocking receive that is the next statement.
  virtual Fix joinAsSendrecv(FunctionRef In, NodeRef Send) { return {}; }
  /// Aborts at some process counts. The guard follows a statement of the body itself that lies
  /// before \p Before, and is one of the calls for a rank or a size that \p Suits.
  virtual std::optional<Insertion> insertGuard(FunctionRef In, NodeRef Before, Refusal Refused,
                                               llvm::function_ref<bool(NodeRef)> Suits) {
    return {};
  }
};

} // namespace mpilint
