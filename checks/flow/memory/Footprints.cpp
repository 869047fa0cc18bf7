//===- Footprints.cpp - Forgetting only what a skipped callee may write ---===//
// A member is known by its declaration, so a callee that writes it in any object
// is taken to write it in all that it can reach.
//===----------------------------------------------------------------------===//
#include "checks/flow/Evaluator.h"

namespace mpilint {
namespace {

class FootprintWriter : Component {
public:
  FootprintWriter(Evaluator &Flow, State &S, const Footprint &Touched)
      : Component(Flow), S(S), Touched(Touched) {}

  void run(llvm::ArrayRef<Value> Objects) {
    for (const Value &Each : Objects)
      Reached.insert(Each.Id);
    for (const auto &[Id, Contents] : S.Blocks)
      if (const Object &Of = object(Id);
          Of.Is == Object::Outside ||
          ((Contents->Escaped || Contents->IsLent) && !Contents->Cells.empty()) ||
          (Of.Is == Object::Global && (Of.Variable->IsForeign || Touched.contains(Of.Variable))))
        Reached.insert(Id);
    for (size_t Next = 0; Next < Reached.size(); ++Next)
      visitObject(Reached[Next]);
  }

private:
  static bool isOwnClass(TypeRef Of) {
    return Of && Of->Members && Of->Members->IsValid && !Of->Members->IsStandard &&
           !Of->Members->IsUnion && !Of->Members->HasFlexibleArray;
  }

  void visitObject(ObjectId Id) {
    const Object &Of = object(Id);
    const Block *Contents = S.find(Id);
    if (Of.Is == Object::Text || (!Contents && Of.Is > Object::Global))
      return;
    if (Contents && Of.Is != Object::Outside && !Contents->Escaped && isOwnClass(Of.Type) &&
        Contents->Extent == Term(Of.Type->Bytes.value_or(0))) {
      Flow.Writes.edit(S, Id).IsLent = true;
      return visitClass(Id, Of.Type, 0);
    }
    const bool IsSpared = Of.Is == Object::Global && Contents && !Contents->Escaped &&
                          !Of.Variable->IsForeign && !ir::innermostElement(Of.Type)->Members &&
                          !Touched.lookup(Of.Variable);
    if (IsSpared && Of.Type->Bytes)
      return visitPart(Id, 0, Of.Type, /*IsWritten=*/false);
    forgetObject(Id);
  }

  /// Like an escape, but the objects that it points to are judged by their own members.
  void forgetObject(ObjectId Id) {
    Flow.Owners.giveUpHandlesIn(S, Id);
    llvm::erase_if(Flow.Writes.edit(S, Id).Cells, [&](const Cell &Each) {
      if (Each.Holds.isPointer())
        Reached.insert(Each.Holds.Id);
      return Each.Holds.isPointer();
    });
    Flow.Writes.edit(S, Id).Escaped |= object(Id).Is <= Object::Global;
    Flow.Outside.escape(S, Value::pointer(Id), /*MayWrite=*/true);
  }

  void visitClass(ObjectId Id, TypeRef Class, int64_t Start) {
    Flow.Work.spend(std::ssize(Class->Members->Fields) / 8);
    for (const ir::Record::Base &Each : Class->Members->Bases)
      if (isOwnClass(Each.Of))
        visitClass(Id, Each.Of, Start + Each.Offset);
      else if (!Touched.empty())
        visitPart(Id, Start + Each.Offset, Each.Of, /*IsWritten=*/true);
    for (VariableRef Field : Class->Members->Fields) {
      const auto Found = Touched.find(Unit.resolve(Field));
      const RecordRef Inner = ir::innermostElement(Field->Of)->Members;
      if (isOwnClass(Field->Of))
        visitClass(Id, Field->Of, Start + Field->Offset);
      else if (Found != Touched.end())
        visitPart(Id, Start + Field->Offset, Field->Of,
                  Found->second || (Inner && !Inner->IsStandard));
    }
  }

  void visitPart(ObjectId Id, int64_t Start, TypeRef Part, bool IsWritten) {
    const int64_t Bytes =
        Part->Is == ir::Type::Reference ? Unit.Machine.PointerBytes : Part->Bytes.value_or(0);
    // A write through a pointer to a number names no member.
    const TypeRef Pointee = ir::innermostElement(Part)->Pointee;
    const bool IsUntraced = Pointee && !Pointee->IsConst && !isOwnClass(Pointee);

    for (const Cell &Each : llvm::to_vector(S.find(Id)->Cells)) {
      if (Each.Offset.Constant < Start || Each.Offset.Constant >= Start + Bytes)
        continue;

      if (Each.Holds.isPointer() && IsUntraced)
        Flow.Outside.escape(S, Each.Holds, /*MayWrite=*/true);
      else if (Each.Holds.isPointer())
        Reached.insert(Each.Holds.Id);
      else if (HandleState *Handle = S.find(Each.Holds))
        Flow.Owners.giveUp(S, *Handle);
    }
    for (HandleState &Each : S.Handles)
      if (Each.Somewhere == Id)
        Flow.Owners.giveUp(S, Each);
    if (!IsWritten || Bytes == 0)
      return;
    const Key Name = mix(S.top().instance(), object(Id).Name, Start);
    Flow.Writes.edit(S, Id).write(
        Pool, {Start, Bytes, unknownBytes(Pool.symbol(Name, Supplied | Forgotten))},
        [](const Value &) {});
  }

  State &S;
  const Footprint &Touched;
  llvm::SmallSetVector<ObjectId, 16> Reached;
};

} // namespace

void Escapes::applyFootprint(State &S, llvm::ArrayRef<Value> Objects, const Footprint &Touched) {
  Flow.Work.chargeFor(S);
  S.OutsideVersion = mix(S.OutsideVersion, S.top().instance());
  FootprintWriter(Flow, S, Touched).run(Objects);
  dropUnknownBlocks(S);
}

} // namespace mpilint
