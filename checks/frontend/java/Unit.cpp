#include "checks/frontend/java/Unit.h"
#include "checks/frontend/java/lowering/Lowering.h"
#include "checks/ir/Outlines.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::java {

/// Two programs of one folder may each have a class of some name.
static std::string linkOf(const Class &Owner, Syntax Member) {
  return Owner.Declaration.In->Path + ":" + Owner.qualified() + "." + Member["name"].text().str() +
         "@" + utostr(Member.begin().Number - Member.In->Start.Number);
}

/// A variable of another class of the library, such as Object, may hold an array.
static bool isNeverArray(StringRef Name) {
  return is_contained({"String", "StringBuilder", "Boolean", "Character", "Integer", "Long",
                       "Float", "Double", "BigInteger", "BigDecimal", "List", "ArrayList", "Map",
                       "HashMap"},
                      Name);
}

Unit::Unit(const Program &Source) : Source(Source) {
  Form.MainFile = Source.main().Path;
  Form.Machine.HasMpiHeader = true;
  Form.Machine.StatusBytes = StatusBytes;
  Form.Machine.SourceOffset = 0;
  Form.Machine.TagOffset = TagOffset;
  for (const Constant Each : {Mpi_ANY_SOURCE, Mpi_ANY_TAG, Mpi_PROC_NULL, Mpi_UNDEFINED})
    Form.Numbers[Each] = valueOf(Each);
  for (const Class &Owner : Source.Classes)
    for (const Method &Each : Owner.Methods)
      if (Owner.Declaration.In == &Source.main() && Each.Declaration["body"])
        Form.Functions.push_back(function(Each));
  for (const Class &Owner : Source.Classes)
    for (const Method &Each : Owner.Methods)
      noteOverrides(Each);
  for (; !Unlowered.empty(); Unlowered.pop_front()) {
    const FunctionRef Made = function(*Unlowered.front());
    ir::Code Runs;
    Lowering(*this, Runs, *Unlowered.front()).lowerMethod();
    summarize(Made, Runs);
    Made.slot()->Value.Instructions = Form.add(std::move(Runs));
  }
}

void Unit::noteOverrides(const Method &Declared) {
  const std::vector<const Method *> Others = Source.overriddenBy(Declared);
  if (Others.empty() && !Source.isOverridden(Declared))
    return;
  const FunctionRef Made = function(Declared);
  Made.slot()->Value.IsVirtual = true;
  for (const Method *Each : Others)
    Made.slot()->Value.Overrides.push_back(function(*Each));
  Made->Class->Members.slot()->Value.VirtualMethods.push_back(Made);
  for (const Class &Each : Source.Classes)
    if (Each.extends(Declared.Owner))
      classType(Each)->Members.slot()->Value.IsDynamic = true;
}

/// Java has no address of a variable, so the instructions name every field that is touched.
void Unit::summarize(FunctionRef Made, const ir::Code &Runs) {
  ir::Outline Body;
  ir::Effects Changes;
  ir::Usage Uses{.UsedOtherwise = Made->Params};
  ir::outlineCalls(Runs, Body);
  // What was left out may be anything, and the gap has to be said.
  Body.Own |= Runs.TooDeep ? UsesMpi | Unseen : 0;
  SetVector<VariableRef> Mentioned, Written, Reassigned;
  for (const Instruction &Step : Runs.Body) {
    Body.Size += Step.Node && Step.Does != Op::Constant;
    if (Step.Place && Step.Place->lasts())
      Mentioned.insert(Step.Place);
    if (Step.Place && Step.Node && (Step.Does == Op::Store || Step.Does == Op::Move) &&
        (Step.Place->lasts() || Step.Node->Is != ir::Node::Statement))
      (Step.Place->lasts() ? Written : Reassigned).insert(Step.Place);
  }
  for (const VariableRef Each : Mentioned) {
    if (Each->isStatic())
      Body.Globals.push_back(Each);
    if (ir::pointeeOrElement(Each->Of)->AsScalar.Handle == HandleKind::None)
      continue;
    // A request is passed by address, and so may change.
    Written.insert(Each);
    Changes.HandleUses.push_back({Each});
    Body.NamesKeptHandle = Body.NamesMpiTypes = true;
  }
  copy_if(Written, std::back_inserter(Body.AssignedPlaces),
          [](VariableRef Each) { return Each->Of->isInteger(); });
  Changes.Mentioned = {Mentioned.begin(), Mentioned.end()};
  Changes.Written = {Written.begin(), Written.end()};
  Uses.Reassigned = {Reassigned.begin(), Reassigned.end()};
  ir::Function &Into = Made.slot()->Value;
  Into.Mentions = Form.add(std::move(Body));
  Into.Changes = Form.add(std::move(Changes));
  Into.Uses = Form.add(std::move(Uses));
}

TypeRef Unit::addType(ir::Type Made, const std::string &Name) {
  if (Made.AsScalar.Bytes)
    Made.Bytes = Made.AsScalar.Bytes;
  Made.Name = Form.add(ir::Spelling{"'" + Name + "'", Name});
  const TypeRef Added = Form.add(Made);
  return Added.slot()->Value.Plain = Added;
}

TypeRef Unit::classType(const Class &Declared) {
  if (TypeRef Known = ClassTypes.lookup(&Declared))
    return Known;
  const RecordRef Members = Form.add(ir::Record{.Name = Declared.qualified(), .IsValid = true});
  const TypeRef Made = ClassTypes[&Declared] = addType(
      {.Is = ir::Type::Class, .Bytes = Declared.bytes(), .Members = Members}, Declared.qualified());
  if (Declared.Base)
    Members.slot()->Value.Bases.push_back({classType(*Declared.Base)});
  for (const Field &Each : Declared.Fields)
    if (!Each.IsStatic)
      Members.slot()->Value.Fields.push_back(variable(Each));
  return Made;
}

TypeRef Unit::pointerTo(TypeRef Pointee, bool IsConst) {
  if (TypeRef Known = Pointers.lookup({Pointee, IsConst}))
    return Known;
  const TypeRef Target = IsConst ? Form.add(*Pointee) : Pointee;
  Target.slot()->Value.IsConst = IsConst;
  return Pointers[{Pointee, IsConst}] = addType(
             {.Is = ir::Type::Pointer, .AsScalar = Form.Machine.pointer(), .Pointee = Target},
             Pointee->Name->Canonical + (Pointee->Is == ir::Type::Class ? "" : "[]"));
}

TypeRef Unit::type(const Type &Of) {
  if (Of.isArray())
    return pointerTo(type(Of.element()));
  if (Of.Of)
    return pointerTo(classType(*Of.Of));
  // A boolean has the size of an int, which is what MPI's own lists of flags hold.
  static constexpr Shape Shapes[] = {
      {},       {Shape::Bool, 4}, {Shape::Int, 1},  {Shape::Int, 2}, {Shape::Int, 2, false},
      IntShape, LongShape,        {Shape::Real, 4}, {Shape::Real, 8}};
  const HandleKind Holds = handleKindOf(Of);
  const std::string Name = (Of.isPrimitive() ? StringRef(Primitives[Of.Is]) : Of.Name).str();
  const std::string Key = utostr(Of.Is) + Name;
  if (TypeRef Known = Types.lookup(Key))
    return Known;
  ir::Type Made{.Is = ir::Type::Integer, .Datatype = datatypeOf(Of)};
  if (Of.isUnknown()) {
    Made.Is = ir::Type::Void;
  } else if (Holds != HandleKind::None) {
    Made.AsScalar = {.Is = Shape::Int, .Bytes = 4, .Handle = Holds};
  } else if (!Of.isPrimitive()) {
    Made = {.Is = ir::Type::Pointer, .AsScalar = Form.Machine.pointer(), .Pointee = type({})};
    if (isNeverArray(Name))
      Made.Pointee =
          addType({.Is = ir::Type::Class, .Members = Form.add(ir::Record{.Name = Name})}, Name);
  } else {
    Made.AsScalar = Shapes[Of.Is];
    if (!Of.isInteger())
      Made.Is = Of.isNumber() ? ir::Type::Real : ir::Type::Boolean;
  }
  return Types[Key] = addType(Made, Name);
}

VariableRef Unit::variable(const Field &Declared) {
  if (VariableRef Known = Fields.lookup(&Declared))
    return Known;
  const Class &Owner = *Declared.Owner;
  const std::string Name = Declared.name().str();
  const VariableRef Made = Fields[&Declared] = Form.add(
      ir::Variable{.Kept = Declared.IsStatic ? ir::Variable::Global : ir::Variable::Member,
                   .Name = Name,
                   .LongNames = Form.add(ir::Names{linkOf(Owner, Declared.Declarator), Name}),
                   .Loc = Declared.Declarator.begin(),
                   .IsExternal = Declared.IsStatic});
  ir::Variable &Into = Made.slot()->Value;
  Into.Of = type(Source.typeOf(Declared.Declaration, Declared.Declarator));
  if (!Declared.IsStatic) {
    Into.Owner = classType(Owner)->Members;
    Into.Offset = Owner.bytes() -
                  SlotBytes * (Owner.Fields.end() - find_if(Owner.Fields, [&](const Field &Each) {
                                 return &Each == &Declared;
                               }));
  }
  return Made;
}

VariableRef Unit::local(Syntax Name, const Type &Of, FunctionRef In) {
  const std::string Text = Name.text().str();
  return Form.add(ir::Variable{.Name = Text,
                               .LongNames = Form.add(ir::Names{Text, Text}),
                               .Loc = Name.begin(),
                               .Of = type(Of),
                               .In = In});
}

FunctionRef Unit::function(const Method &Declared) {
  if (FunctionRef Known = Functions.lookup(&Declared))
    return Known;
  const Syntax Written = Declared.Declaration, Body = Written["body"];
  const bool IsOwn = Written.In == &Source.main();
  const std::string Name = Declared.name().str();
  const FunctionRef Made = Functions[&Declared] = Form.add(
      ir::Function{.Is = Declared.IsStatic ? ir::Function::Free : ir::Function::Method,
                   .Name = Name,
                   .LongNames = Form.add(ir::Names{linkOf(*Declared.Owner, Written),
                                                   Declared.Owner->qualified() + "." + Name}),
                   .Loc = Written["name"].begin(),
                   .Result = type(Source.typeOf(Written, Written)),
                   .Class = Declared.IsStatic ? nullptr : classType(*Declared.Owner),
                   .IsMain = Declared.isMain() && IsOwn,
                   .IsExternal = !Written.hasModifier("private"),
                   .IsInline = !IsOwn,
                   .IsInMainFile = IsOwn});
  ir::Function &Into = Made.slot()->Value;
  for (const Syntax Each : Declared.Parameters) {
    const Syntax Named = Each.is("spread_parameter") ? Each.parts().back() : Each;
    const VariableRef Param = local(Named["name"], Source.parameterType(Each), Made);
    Param.slot()->Value.Kept = ir::Variable::Parameter;
    Param.slot()->Value.Position = Into.Params.size();
    Into.Params.push_back(Param);
  }
  if (Body) {
    Into.Body = node(Body, {.Is = ir::Node::Block});
    Unlowered.push_back(&Declared);
  }
  return Made;
}

FunctionRef Unit::function(const Procedure &Proc) {
  FunctionRef &Known = Functions[&Proc];
  if (!Known)
    Known = ir::declare(Form, Proc, type({Type::Int}));
  return Known;
}

FunctionRef Unit::library(StringRef Name) {
  FunctionRef &Known = Libraries[Name];
  if (!Known)
    Known = ir::declareLibrary(Form, Name, type({}));
  return Known;
}

NodeRef Unit::node(Syntax Written, ir::Node Made, ir::Syntax Facts) {
  constexpr size_t Longest = 48;
  const StringRef Line =
      Written.text().take_until([](char Each) { return Each == '\n' || Each == '\r'; });
  size_t Length = std::min(Line.size(), Longest);
  // A character of several bytes is not cut.
  while (Length < Line.size() && !isASCII(Line[Length]))
    ++Length;
  Facts.Quoted =
      Written
          ? ("'" + Line.take_front(Length) + (Length < Written.text().size() ? "...'" : "'")).str()
          : "it";
  Facts.IsOne = Line == "1";
  Facts.Complains = !Made.isExpression() && Written.text().contains("System.err");
  Made.Extent = Written.span();
  Made.Caret = Written["operator"] ? Written["operator"].begin() : Written.begin();
  Made.Written = Form.add(std::move(Facts));
  const NodeRef Added = Form.add(std::move(Made));
  Origins[Added] = Written;
  return Added;
}

} // namespace mpilint::java
