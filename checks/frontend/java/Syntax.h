//===- Syntax.h - Java files, as tree-sitter parses them ------------------===//
#pragma once

#include "checks/ir/Location.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringSet.h"
#include <tree_sitter/api.h>
#include <vector>

namespace mpilint::java {

struct File;

/// A node of the grammar. A missing one has no kind, text or parts.
class Syntax {
public:
  Syntax() = default;
  Syntax(TSNode Node, const File *In) : In(ts_node_is_null(Node) ? nullptr : In), Node(Node) {}

  explicit operator bool() const { return In; }
  bool operator==(const Syntax &Other) const { return Node.id == Other.Node.id; }
  llvm::StringRef kind() const { return In ? ts_node_type(Node) : ""; }
  template <typename... Kinds> bool is(Kinds... Any) const { return ((kind() == Any) || ...); }
  llvm::StringRef text() const;
  Syntax operator[](llvm::StringRef Field) const;
  Syntax parent() const { return In ? Syntax(ts_node_parent(Node), In) : Syntax(); }
  /// Without punctuation and comments. A \p Field chooses among them.
  std::vector<Syntax> parts(llvm::StringRef Field = "") const;
  Syntax first() const { return parts().empty() ? Syntax() : parts().front(); }
  /// Whether it, or anything within it, passes.
  bool contains(llvm::function_ref<bool(Syntax)> Passes) const;
  bool hasModifier(llvm::StringRef Word) const;

  Location begin() const;
  Location after() const { return {begin().Number + text().size()}; }
  Span span() const { return {begin(), {after().Number - !text().empty()}}; }

  const File *In = nullptr;

private:
  TSNode Node{};
};

struct File {
  /// Its characters have the locations from \p Start on.
  File(std::string Path, llvm::StringRef Text, Location Start);
  File(const File &) = delete;
  ~File() { ts_tree_delete(Tree); }

  /// The package or class that a simple name is imported from, by name; else empty.
  llvm::StringRef importOf(llvm::StringRef Name) const;
  bool importsAllOf(llvm::StringRef Outer) const { return Imports.contains((Outer + ".*").str()); }

  const std::string Path;
  const llvm::StringRef Text;
  const Location Start;
  TSTree *Tree = nullptr;
  Syntax Root;
  Syntax Fault; ///< The first place that is not Java, or that lies too deep to be walked.
  bool IsTooDeep = false;
  std::string Package;
  llvm::StringSet<> Imports, Names;
  llvm::StringSet<> AnonymousMethods; ///< The names of those that classes with no name declare.
};

} // namespace mpilint::java
