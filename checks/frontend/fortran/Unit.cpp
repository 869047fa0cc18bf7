//===- Unit.cpp - Variables and functions ---------------------------------===//
#include "checks/frontend/fortran/Unit.h"
#include "checks/frontend/fortran/Loops.h"
#include "checks/frontend/fortran/lowering/Lowering.h"
#include "checks/frontend/fortran/text/Bindings.h"
#include "checks/ir/Outlines.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace mpilint::fortran {

Unit::Unit(Reading &Read, StringRef MainFile)
    : Program(Read.Program), Usage(Program), Places(Read) {
  for (Routine &Each : Read.Program.Routines)
    recoverLoops(Each.Body);
  Form.MainFile = MainFile;
  Form.IsWhole = Read.IsParsed && Read.MissingIncludes.empty();
  ir::Target &Machine = Form.Machine;
  Machine.HasMpiHeader = true;
  Machine.HandleBytes.fill(Program.IntegerBytes);
  Machine.StatusBytes = StatusSize * Program.IntegerBytes;
  Machine.SourceOffset = 0;
  Machine.TagOffset = Program.IntegerBytes;
  for (auto [Position, Info] : drop_begin(enumerate(allConstants())))
    if (Info.Plays != Role::Other)
      Form.Numbers[static_cast<Constant>(Position)] = valueOf(static_cast<Constant>(Position));
  for (const Routine &Each : Program.Routines)
    if (Each.HasBody && Each.IsInMainFile)
      Form.Functions.push_back(function(Each));
}

VariableRef Unit::block(const Derived &Layout) {
  if (VariableRef Known = Variables.lookup(&Layout))
    return Known;
  const VariableRef Made = Variables[&Layout] = Form.add(ir::Variable{
      .Kept = ir::Variable::Global,
      .LongNames = Form.add(ir::Names{Layout.Link, Layout.Link}),
      .Loc = Places.at(Layout.Components.empty() ? "" : Layout.Components.front()->Name),
      .IsExternal = true});
  Made.slot()->Value.Of = type({Type::Structure, Layout.Bytes, &Layout});
  return Made;
}

static ir::Variable::Storage storageOf(const Entity &Named) {
  switch (Named.Kept) {
  case Entity::Dummy:
    return ir::Variable::Parameter;
  case Entity::Saved:
    return ir::Variable::StaticLocal;
  case Entity::Global:
    return ir::Variable::Global;
  case Entity::Common:
  case Entity::Component:
    return ir::Variable::Member;
  default:
    return ir::Variable::Local;
  }
}

VariableRef Unit::variable(const Entity &Named) {
  if (VariableRef Known = Variables.lookup(&Named))
    return Known;
  // Procedures that agree on a place in a COMMON block mean one variable, whatever they call it.
  const std::string Layout = Named.Kept == Entity::Common
                                 ? formatv("{0} {1} {2} {3}", Named.Link, int{Named.Of.Is},
                                           Named.Of.Bytes, elementsOf(Named).value_or(0))
                                       .str()
                                 : "";
  if (VariableRef Known = CommonMembers.lookup(Layout))
    return Variables[&Named] = Known;
  const std::string Name = Places.spelling(Named.Name).str();
  const VariableRef Made = Variables[&Named] =
      Form.add(ir::Variable{.Kept = storageOf(Named),
                            .Name = Name,
                            .LongNames = Form.add(ir::Names{Named.Link, Name}),
                            .Loc = Places.at(Named.Name),
                            .Offset = Named.Within ? Named.Offset : 0,
                            .IsExternal = Named.Kept == Entity::Global,
                            .IsImmutable = Named.IsConstant,
                            .IsPerThread = Named.IsPerThread});
  if (!Layout.empty())
    CommonMembers[Layout] = Made;
  ir::Variable &Into = Made.slot()->Value;
  Into.Of = storageType(Named);
  if (Named.Within)
    Into.Owner = record(*Named.Within);
  else if (Named.Owner)
    Into.In = function(*Named.Owner);
  if (Into.isStatic()) {
    Lowered Start;
    Lowering(*this, Start).lowerInitializer(Named);
    Into.Initializer = Form.add(std::move(Start.Instructions));
  }
  return Made;
}

void Unit::addParameters(const Routine &Called, FunctionRef Made) {
  std::vector<VariableRef> Params;
  const auto AddHidden = [&](const Entity &For, TypeRef Of, StringRef Name) {
    Params.push_back(Form.add(ir::Variable{.Kept = ir::Variable::Parameter,
                                           .Name = Name.str(),
                                           .LongNames = Form.add(ir::Names{For.Link, Name.str()}),
                                           .Loc = Places.at(For.Name),
                                           .Of = Of,
                                           .In = Made}));
  };
  const auto AddBounds = [&](const Entity &For, size_t Count) {
    while (Count-- > 0)
      AddHidden(For, type({Type::Integer, BoundBytes}), "");
  };
  for (const Entity *Each : Called.Dummies)
    Params.push_back(variable(*Each));
  for (const Entity *Each : Called.Dummies)
    AddBounds(*Each, Each->Laid == Entity::AssumedShape ? Each->Dimensions.size() : 0);
  for (const Entity *Each : Usage.capturesOf(Called)) {
    AddHidden(*Each,
              pointerTo(Each->isIndirect() ? storageType(*Each) : elementType(*Each),
                        !Usage.of(*Each).IsChanged),
              Places.spelling(Each->Name));
    AddBounds(*Each, hasLooseBounds(*Each) ? 2 * Each->Dimensions.size() : 0);
  }
  for (auto [Position, Each] : enumerate(Params))
    Each.slot()->Value.Position = Position;
  Made.slot()->Value.Params = std::move(Params);
}

FunctionRef Unit::function(const Routine &Called) {
  if (FunctionRef Known = Functions.lookup(&Called))
    return Known;
  const std::string Name =
      Called.IsMain && Called.Name == Called.End ? "main" : Places.spelling(Called.Name).str();
  const FunctionRef Made = Functions[&Called] =
      Form.add(ir::Function{.Name = Name,
                            .LongNames = Form.add(ir::Names{Called.Link, Called.Qualified}),
                            .Loc = Places.at(Called.Name),
                            .IsMain = Called.IsMain,
                            .IsExternal = !Called.Host,
                            .IsInline = Called.HasBody && !Called.IsInMainFile,
                            .IsInMainFile = Called.IsInMainFile});
  ir::Function &Into = Made.slot()->Value;
  const Entity *Result = Called.Result;
  const bool IsPlain =
      Result && Result->isScalar() && !Result->isIndirect() && Result->Of.isSimple();
  if (IsPlain || isReturnedInPlace(Result))
    Into.Result = elementType(*Result);
  else
    Into.Result = Result ? pointerTo(type({})) : type({});
  addParameters(Called, Made);
  if (!Called.HasBody)
    return Made;
  Definitions[Made] = &Called;
  Into.Body = Form.add(ir::Node{.Is = ir::Node::Block,
                                .Extent = {Into.Loc, Places.at(Called.End)},
                                .Caret = Into.Loc,
                                .Written = Form.add(ir::Syntax{})});
  Into.LastStatement = Called.Body.empty() ? nullptr : node(Called.Body.back());
  Into.Mentions = Form.refer<ir::Outline>(&Called);
  Into.Uses = Form.refer<ir::Usage>(&Called);
  Into.Changes = Form.refer<ir::Effects>(&Called);
  Into.Instructions = Form.refer<ir::Code>(&Called);
  return Made;
}

FunctionRef Unit::mpiFunction(const Procedure &Proc) {
  if (FunctionRef Known = Functions.lookup(&Proc))
    return Known;
  const FunctionRef Made = Functions[&Proc] = ir::declare(Form, Proc, type({Type::Integer, 4}));
  Made.slot()->Value.CountsFromOne = true;
  return Made;
}

FunctionRef Unit::library(StringRef Name) {
  FunctionRef &Known = Libraries[Name];
  if (!Known)
    Known = ir::declareLibrary(Form, Name, type({}));
  return Known;
}

Lowered &Unit::lowered(const void *Origin) {
  const auto *Definition = static_cast<const Routine *>(Origin);
  const auto [Known, IsNew] = Bodies.try_emplace(Definition);
  if (IsNew)
    Lowering(*this, Known->second).lowerRoutine(*Definition);
  return Known->second;
}

void Unit::describe(const void *Origin, ir::Code &Into) {
  Into = std::move(lowered(Origin).Instructions);
}
void Unit::describe(const void *Origin, ir::Outline &Into) {
  Into = std::move(lowered(Origin).Mentions);
}
void Unit::describe(const void *Origin, ir::Usage &Into) { Into = std::move(lowered(Origin).Uses); }
void Unit::describe(const void *Origin, ir::Effects &Into) {
  Into = std::move(lowered(Origin).Changes);
}

#define MPILINT_ADDED_AT_ONCE(Entry)                                                               \
  void Unit::describe(const void *, ir::Entry &) { llvm_unreachable("it is never referred to"); }
MPILINT_ADDED_AT_ONCE(Function)
MPILINT_ADDED_AT_ONCE(Variable)
MPILINT_ADDED_AT_ONCE(Type)
MPILINT_ADDED_AT_ONCE(Record)
MPILINT_ADDED_AT_ONCE(Node)
MPILINT_ADDED_AT_ONCE(Names)
MPILINT_ADDED_AT_ONCE(Spelling)
#undef MPILINT_ADDED_AT_ONCE

Position Unit::locate(Location Loc) {
  const Spot Where = Places.spotOf(Loc);
  return {Where.File, Where.Line, Where.Column, Where.Line, Where.File == Form.MainFile};
}

std::string Unit::pathOf(StringRef File) {
  SmallString<256> Path;
  return sys::fs::real_path(File, Path) ? File.str() : std::string(Path);
}

std::string Unit::quote(Span Imported) {
  return QuoteImported(Form.locate(Imported.Begin), Form.locate(Imported.End));
}

} // namespace mpilint::fortran
