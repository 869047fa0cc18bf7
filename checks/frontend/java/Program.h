//===- Program.h - The classes of a file, and of the files that it names --===//
// Tree-sitter knows no names or types. What cannot be resolved here is unknown.
//===----------------------------------------------------------------------===//
#pragma once

#include "checks/frontend/java/Syntax.h"
#include "llvm/Support/SourceMgr.h"
#include <deque>

namespace mpilint::java {

/// Of a reference, and of each field of an object.
inline constexpr int64_t SlotBytes = 8;

struct Class;

struct Type {
  /// The numbers are in the order in which they widen.
  enum Kind : uint8_t {
    Unknown,
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
    Object,
    Mpj
  };
  Kind Is = Unknown;
  llvm::StringRef Name;      ///< Of a class.
  const Class *Of = nullptr; ///< If it is the program's own.
  int Dimensions = 0;

  bool isArray() const { return Dimensions > 0; }
  bool isPrimitive() const { return !isArray() && Is >= Boolean && Is <= Double; }
  bool isNumber() const { return isPrimitive() && Is != Boolean; }
  bool isInteger() const { return isNumber() && Is <= Long; }
  bool isUnknown() const { return !isArray() && Is == Unknown; }
  bool isString() const { return !isArray() && Name == "String"; }
  Type element() const { return isArray() ? Type{Is, Name, Of, Dimensions - 1} : Type(); }
  Type array(int More = 1) const { return {Is, Name, Of, Dimensions + More}; }
};

inline constexpr llvm::StringLiteral Primitives[] = {"",    "boolean", "byte",  "short", "char",
                                                     "int", "long",    "float", "double"};

struct Field {
  const Class *Owner = nullptr;
  Syntax Declaration, Declarator;
  bool IsStatic = false, IsFinal = false;

  llvm::StringRef name() const { return Declarator["name"].text(); }
};

struct Method {
  const Class *Owner = nullptr;
  Syntax Declaration; ///< For a default constructor, that of the class.
  std::vector<Syntax> Parameters;
  bool IsStatic = false, IsConstructor = false;

  llvm::StringRef name() const { return Declaration["name"].text(); }
  bool isMain() const { return IsStatic && name() == "main" && Parameters.size() == 1; }
};

struct Class {
  Syntax Declaration;
  const Class *Outer = nullptr, *Base = nullptr;
  std::deque<Field> Fields;
  std::deque<Method> Methods;
  std::vector<Syntax> Members;

  llvm::StringRef name() const { return Declaration["name"].text(); }
  std::string qualified() const { return (Outer ? Outer->qualified() + "." : "") + name().str(); }
  bool extends(const Class *Other) const { return this == Other || (Base && Base->extends(Other)); }
  /// An object's first slot refers to its outer one.
  int64_t bytes() const {
    return (Base ? Base->bytes() : SlotBytes) + SlotBytes * std::ssize(Fields);
  }
  /// The position of one of an enum's constants.
  std::optional<int64_t> ordinalOf(llvm::StringRef Name) const;
  /// Its own, or one that it inherits.
  const Field *field(llvm::StringRef Name) const;
};

class Program {
public:
  /// Gives the text of a file, which has to outlast the program; nothing if there is none.
  using Reader = llvm::function_ref<std::optional<llvm::StringRef>(const std::string &Path)>;
  Program(const std::string &Path, llvm::StringRef Text, Reader Read);

  const File &main() const { return Files.front(); }
  Position locate(Location Loc) const;
  const Class *findClass(llvm::StringRef Name, const File &From) const;
  /// \p Name is a simple or a qualified one.
  Type typeNamed(llvm::StringRef Name, const File &From) const;
  Type typeOf(Syntax Written) const;
  /// Of a variable or a method, whose brackets may follow its name.
  Type typeOf(Syntax Declaration, Syntax Declarator) const;
  Type parameterType(Syntax Parameter) const;
  /// The methods of other classes whose place it takes.
  std::vector<const Method *> overriddenBy(const Method &Own) const;
  /// Whether an object of a subclass may run another method in its place.
  bool isOverridden(const Method &Called) const;

  /// Whether a class with no name, which is not followed, may override it.
  bool hasAnonymousRival(const Method &Called) const;

  std::deque<File> Files;
  std::deque<Class> Classes;

private:
  void addFile(const std::string &Path, llvm::StringRef Text);
  void addNamedFiles(const File &From, Reader Read);
  void addClass(Syntax Declaration, const Class *Outer);

  llvm::SourceMgr Lines;
  llvm::StringSet<> Tried;
};

} // namespace mpilint::java
