#include "checks/frontend/java/Program.h"
#include "checks/frontend/java/Interface.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint::java {

/// Beyond these, a unit takes the classes that it names for unseen code.
static constexpr size_t MostFiles = 64;

static bool declaresClass(Syntax Any) {
  return Any.is("class_declaration", "interface_declaration", "enum_declaration",
                "record_declaration");
}

const Field *Class::field(StringRef Name) const {
  const auto Found = find_if(Fields, [&](const Field &Each) { return Each.name() == Name; });
  if (Found != Fields.end())
    return &*Found;
  return Base ? Base->field(Name) : nullptr;
}

std::optional<int64_t> Class::ordinalOf(StringRef Name) const {
  for (auto [Position, Each] : enumerate(Declaration["body"].parts()))
    if (Each.is("enum_constant") && Each["name"].text() == Name)
      return Position;
  return std::nullopt;
}

Program::Program(const std::string &Path, StringRef Text, Reader Read) {
  Tried.insert(Path);
  addFile(Path, Text);
  // The list grows on the way.
  for (size_t Next = 0; Next < Files.size(); ++Next)
    if (!Files[Next].Fault)
      addNamedFiles(Files[Next], Read);
  for (Class &Each : Classes)
    if (const Class *Base = typeOf(Each.Declaration["superclass"].first()).Of;
        Base && !Base->extends(&Each))
      Each.Base = Base;
}

void Program::addFile(const std::string &Path, StringRef Text) {
  const uint64_t Start =
      Files.empty() ? 1 : Files.back().Start.Number + Files.back().Text.size() + 1;
  const File &Added = Files.emplace_back(Path, Text, Location{Start});
  Lines.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text, Path, false), {});
  for (const Syntax Each : Added.Root.parts())
    if (!Added.Fault && declaresClass(Each))
      addClass(Each, nullptr);
}

/// As javac does, by the names of classes and packages.
void Program::addNamedFiles(const File &From, Reader Read) {
  const StringRef Folder = sys::path::parent_path(From.Path);
  StringRef Top = Folder;
  for (size_t Up = From.Package.empty() ? 0 : StringRef(From.Package).count('.') + 1; Up > 0; --Up)
    Top = sys::path::parent_path(Top);
  const auto FolderOf = [&](StringRef Package) {
    return (Top + "/" + join(split(Package, '.'), "/")).str();
  };
  const auto IsOwn = [](StringRef Package) {
    return !Package.starts_with("java") && Package != "mpi";
  };
  std::vector<std::string> Folders{Folder.str()};
  for (StringRef Each : From.Imports.keys())
    if (Each.consume_back(".*") && IsOwn(Each))
      Folders.push_back(FolderOf(Each));
  sort(drop_begin(Folders));
  auto Names = to_vector(From.Names.keys());
  sort(Names);
  for (const StringRef Name : Names) {
    const StringRef Package = From.importOf(Name);
    // Constants are in capitals too, and far more than classes.
    if (!isUpper(Name.front()) || (Name.contains('_') && Name == Name.upper()) || !IsOwn(Package) ||
        findClass(Name, From))
      continue;
    for (const std::string &Each : Package.empty() ? Folders : std::vector{FolderOf(Package)})
      if (const std::string Path = (Each + "/" + Name + ".java").str();
          Files.size() < MostFiles && Tried.insert(Path).second)
        if (const std::optional<StringRef> Text = Read(Path))
          addFile(Path, *Text);
  }
}

void Program::addClass(Syntax Declaration, const Class *Outer) {
  Class &Added = Classes.emplace_back(Class{Declaration, Outer});
  Added.Members = Declaration["body"].parts();
  if (!Added.Members.empty() && Added.Members.back().is("enum_body_declarations"))
    Added.Members = Added.Members.back().parts();
  for (const Syntax Each : Added.Members) {
    const bool IsConstant = Each.is("constant_declaration"), IsStatic = Each.hasModifier("static");
    if (declaresClass(Each))
      addClass(Each, &Added);
    for (const Syntax Declarator : Each.parts("declarator"))
      Added.Fields.push_back({&Added, Each, Declarator, IsConstant || IsStatic,
                              IsConstant || Each.hasModifier("final")});
    if (Each.is("method_declaration", "constructor_declaration"))
      Added.Methods.push_back(
          {&Added, Each, Each["parameters"].parts(), IsStatic, Each.is("constructor_declaration")});
  }
  if (Declaration.is("class_declaration") &&
      none_of(Added.Methods, std::mem_fn(&Method::IsConstructor)))
    Added.Methods.push_back({.Owner = &Added, .Declaration = Declaration, .IsConstructor = true});
}

bool Program::hasAnonymousRival(const Method &Called) const {
  return !Called.IsStatic && !Called.IsConstructor && any_of(Files, [&](const File &Each) {
    return !Each.Fault && Each.AnonymousMethods.contains(Called.name());
  });
}

Position Program::locate(Location Loc) const {
  for (const auto &[Index, Each] : enumerate(Files))
    if (const uint64_t Offset = Loc.Number - Each.Start.Number; Offset <= Each.Text.size()) {
      const auto [Line, Column] =
          Lines.getLineAndColumn(SMLoc::getFromPointer(Each.Text.data() + Offset), Index + 1);
      return {Each.Path, Line, Column, Line, Index == 0};
    }
  return {};
}

const Class *Program::findClass(StringRef Name, const File &From) const {
  const Class *Found = nullptr;
  const StringRef Package = From.importOf(Name);
  for (const Class &Each : Classes) {
    const File &Home = *Each.Declaration.In;
    if (Each.name() != Name)
      continue;
    if (&Home == &From)
      return &Each;
    if (!Each.Outer &&
        (Package.empty() ? Home.Package == From.Package || From.importsAllOf(Home.Package)
                         : Home.Package == Package))
      Found = &Each;
  }
  return Found;
}

Type Program::typeNamed(StringRef Name, const File &From) const {
  const bool IsQualified = Name.consume_front("mpi.");
  if (const Class *Own = IsQualified ? nullptr : findClass(Name, From))
    return {Type::Object, Name, Own};
  const StringRef Package = From.importOf(Name);
  if (isMpjClass(Name) &&
      (IsQualified || Package == "mpi" || (Package.empty() && From.importsAllOf("mpi"))))
    return {Type::Mpj, Name};
  return {Type::Object, Name};
}

Type Program::typeOf(Syntax Written) const {
  if (Written.is("array_type"))
    return typeOf(Written["element"]).array(Written["dimensions"].text().count('['));
  if (Written.is("generic_type"))
    return typeOf(Written.first());
  const StringRef Name = Written.text();
  if (Name == "var" || Name == "void")
    return {};
  if (const auto *Row = find(Primitives, Name); Row != std::end(Primitives))
    return {static_cast<Type::Kind>(Row - Primitives)};
  return typeNamed(Name, *Written.In);
}

Type Program::typeOf(Syntax Declaration, Syntax Declarator) const {
  return typeOf(Declaration["type"]).array(Declarator["dimensions"].text().count('['));
}

Type Program::parameterType(Syntax Parameter) const {
  if (!Parameter.is("spread_parameter"))
    return typeOf(Parameter, Parameter);
  return typeOf(Parameter.parts().end()[-2]).array();
}

/// Any class may implement an interface.
static bool overrides(const Method &Own, const Method &Other) {
  const auto IsAlike = [](Syntax Left, Syntax Right) {
    // Brackets may follow the name instead, and a single letter is a type's parameter.
    const auto Stem = [](Syntax Each) { return Each["type"].text().take_while(isAlnum); };
    return Stem(Right).size() == 1 ||
           (Stem(Left) == Stem(Right) && Left.text().count('[') == Right.text().count('['));
  };
  return Own.Owner != Other.Owner && !Own.IsStatic && !Own.IsConstructor &&
         Own.name() == Other.name() &&
         std::ranges::equal(Own.Parameters, Other.Parameters, IsAlike) &&
         !Other.Declaration.hasModifier("private") &&
         (Own.Owner->extends(Other.Owner) ||
          (Other.Owner->Declaration.is("interface_declaration") &&
           !Own.Owner->Declaration.is("interface_declaration")));
}

std::vector<const Method *> Program::overriddenBy(const Method &Own) const {
  std::vector<const Method *> Found;
  for (const Class &Each : Classes)
    for (const Method &Other : Each.Methods)
      if (overrides(Own, Other))
        Found.push_back(&Other);
  return Found;
}

/// A subclass in a file that the unit does not name could only come from a caller.
bool Program::isOverridden(const Method &Called) const {
  return !Called.IsStatic && !Called.IsConstructor &&
         (!Called.Declaration["body"] || any_of(Classes, [&](const Class &Each) {
           return any_of(Each.Methods, [&](const Method &Own) { return overrides(Own, Called); });
         }));
}

} // namespace mpilint::java
