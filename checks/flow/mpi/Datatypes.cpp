#include "checks/flow/Evaluator.h"

namespace mpilint {

const TypeMap *DatatypeModel::typeMap(const State &S, const Value &Datatype) {
  if (const HandleState *Made = S.find(Datatype))
    return Made->Map;
  if (Datatype.Is != Value::Handle)
    return nullptr;
  auto [Entry, IsNew] = PredefinedTypes.try_emplace(Datatype.Name);
  if (IsNew)
    Entry->second = TypeMap::predefined(Unit.Machine, Datatype.Name);
  return Entry->second ? &*Entry->second : nullptr;
}

std::optional<TypeMap> DatatypeModel::buildType(const State &S, const MpiCall &Call) {
  const Procedure &Proc = *Call.Proc;
  int Types = Proc.find(HandleKind::Datatype), Lengths = Proc.find(Role::Block);
  int Places = std::max(Proc.find(Role::Place), Proc.find(Role::BytePlace));
  Term Count = identity(S, Call[Role::Length]);
  if (Places == Absent) {
    const TypeMap *Old = typeMap(S, Call[Types]);
    if (!Old || Lengths == Absent)
      return Old ? TypeMap::strided(Pool, 1, Count, 0, *Old) : std::nullopt;
    Term Stride = Proc.find(Role::Stride) == Absent
                      ? identity(S, Call[Role::ByteStride])
                      : Pool.multiply(identity(S, Call[Role::Stride]), Old->extent(Pool));
    return TypeMap::strided(Pool, Count, identity(S, Call[Lengths]), Stride, *Old);
  }
  if (!Count.isConstant() || Count.Constant > budget::Cells)
    return std::nullopt;
  llvm::SmallVector<TypeMap::Block> Blocks;
  for (int64_t Index = 0; Index < Count.Constant; ++Index) {
    auto Item = [&](int Position) {
      return Proc.Params[Position].IsArray
                 ? Flow.Reads.element(S, Call[Position], Index,
                                      Flow.Operands.pointeeOf(Call, Position))
                 : Call[Position];
    };
    const TypeMap *Old = typeMap(S, Item(Types));
    Value Place = Item(Places), Length = Item(Lengths);
    if (!Old || !Place.isNumber() || !Length.isNumber() || Place.Amount.has(Address))
      return std::nullopt;
    Blocks.push_back({Proc.Params[Places].Plays == Role::Place
                          ? Pool.multiply(Place.Amount, Old->extent(Pool))
                          : Place.Amount,
                      Length.Amount, Old});
  }
  return TypeMap::ofBlocks(Pool, Blocks);
}

std::optional<TypeMap> DatatypeModel::buildSubarray(const State &S, const MpiCall &Call) {
  const TypeMap *Old = typeMap(S, Call[HandleKind::Datatype]);
  int64_t Dimensions = Call[Role::Length].constant().value_or(0);
  Constant Order = Call[Role::Order].Name;
  constexpr int64_t MaxDimensions = 8;
  if (!Old || Dimensions < 1 || Dimensions > MaxDimensions || infoOf(Order).Plays != Role::Order)
    return std::nullopt;
  std::optional<TypeMap> Map = *Old;
  Term Stride = Old->extent(Pool), Corner = 0;
  for (int64_t Step = 0; Step < Dimensions && Map; ++Step) {
    auto Item = [&](Role Plays) {
      int Position = Call.Proc->find(Plays);
      return identity(S, Flow.Reads.element(S, Call[Position],
                                            Order == Mpi_ORDER_C ? Dimensions - 1 - Step : Step,
                                            Flow.Operands.pointeeOf(Call, Position)));
    };
    Map = TypeMap::strided(Pool, Item(Role::Block), 1, Stride, *Map);
    Corner = Pool.add(Corner, Pool.multiply(Item(Role::Place), Stride));
    Stride = Pool.multiply(Stride, Item(Role::Dims));
  }
  if (Map && (Map = TypeMap::ofBlocks(Pool, {{Corner, 1, &*Map}}))) {
    Map->Lower = 0;
    Map->Upper = Stride;
    Map->IsResized = true;
  }
  return Map;
}

void DatatypeModel::performOnDatatypes(State &S, const MpiCall &Call, HandleState *Made) {
  const Procedure &Proc = *Call.Proc;
  int Position = Proc.find(HandleKind::Datatype);
  if (Position == Absent || !Proc.Transfers.empty())
    return;
  Value Given = Flow.Operands.handleAt(S, Call, Position);
  HandleState *Known = S.find(Given);
  const TypeMap *Old = typeMap(S, Given);
  std::optional<TypeMap> Map;
  switch (Proc.Does) {
  case Action::TypeBuild:
    Map = buildType(S, Call);
    break;
  case Action::TypeSubarray:
    Map = buildSubarray(S, Call);
    break;
  case Action::TypeResized:
    if (Old) {
      Map = *Old;
      Map->Lower = identity(S, Call[Role::BytePlace]);
      Map->Upper = Pool.add(Map->Lower, identity(S, Call[Role::ByteStride]));
      Map->IsResized = true;
    }
    break;
  case Action::TypeDup:
    Map = Old ? std::optional(*Old) : std::nullopt;
    Made->Committed = !Known || Known->Committed;
    break;
  case Action::TypeCommit:
    for (HandleState &Each : S.Handles)
      Each.Committed |= &Each == Known || (!Known && Given.Is != Value::Handle);
    break;
  case Action::GetCount:
    if (std::optional<int64_t> Bytes =
            Flow.Reads
                .peek(S, Flow.Objects.advance(Call[Role::Status], Unit.Machine.countOffset()),
                      IntShape)
                .constant();
        Bytes && policy().HasPartners && Old && Old->Name != Constant::None &&
        *Bytes % Old->Size.Constant == 0 && Old->Runs.size() == 1)
      Flow.Operands.output(S, Call, Proc.find(Role::Int),
                           Value::number(*Bytes / Old->Size.Constant));
    break;
  case Action::TypeSize:
    if (Old)
      Flow.Operands.output(S, Call, Proc.find(Role::Int), Value::number(Old->Size));
    break;
  case Action::TypeExtent:
    if (Old) {
      Flow.Operands.output(S, Call, Proc.find(Role::BytePlace), Value::number(Old->Lower));
      Flow.Operands.output(S, Call, Proc.find(Role::ByteStride), Value::number(Old->extent(Pool)));
    }
    break;
  default:
    break;
  }
  if (Map && Made) {
    if (Map->Runs.size() >= budget::DatatypeRuns)
      noteGap(GapKind::DatatypeRuns, S);
    Map->Made = &Call;
    Map->Name = Constant::None;
    Made->Map = &TypeMaps.emplace_back(*Map);
  }
}

} // namespace mpilint
