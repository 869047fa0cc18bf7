#include "checks/flow/domain/TypeMap.h"
#include "checks/ir/Budgets.h"
#include "checks/ir/Checked.h"

namespace mpilint {

std::optional<TypeMap> TypeMap::predefined(const ir::Target &Machine, Constant Name) {
  const ConstantInfo &Info = infoOf(Name);
  if (Info.Class == TypeClass::None)
    return std::nullopt;
  TypeMap Map{.Name = Name};
  if (Info.Class == TypeClass::Pair) {
    int64_t First = Machine.sizeOf(Info.First), Second = Machine.sizeOf(Info.Second);
    int64_t Gap = std::max(First, Second);
    Map.Runs = {{0, 1, First, Info.First}, {Gap, 1, Second, Info.Second}};
    Map.Element = Info.First == Info.Second ? Info.First : Constant::None;
    Map.Alignment = Gap;
    Map.Size = First + Second;
    Map.TrueUpper = Gap + Second;
    Map.Upper = 2 * Gap;
    return Map;
  }
  Map.Alignment = Machine.sizeOf(Name);
  Map.Size = Map.Upper = Map.TrueUpper = Map.Alignment * (Info.Class == TypeClass::Complex ? 2 : 1);
  Map.Runs = {{0, 1, Map.Size.Constant, Name}};
  Map.Element = Name;
  return Map;
}

/// Constants that overflow have become unknown terms by now, so the sums below are safe.
static void appendRuns(TypeMap &Into, const TypeMap &Of, int64_t Offset, int64_t Copies,
                       int64_t Extent) {
  bool IsOneRun = Of.Runs.size() == 1 && Of.Runs[0].Count * Of.Runs[0].Stride == Extent;
  Into.HasAllRuns &= Of.HasAllRuns;
  for (int64_t Copy = 0; Copy < (IsOneRun ? 1 : Copies) && !Of.Runs.empty(); ++Copy)
    for (TypeMap::Run Each : Of.Runs) {
      Each.Offset += Offset + Copy * Extent;
      Each.Count *= IsOneRun ? Copies : 1;
      TypeMap::Run *Last = Into.Runs.empty() ? nullptr : &Into.Runs.back();
      if (Last && Last->Basic == Each.Basic &&
          Last->Offset + Last->Count * Last->Stride == Each.Offset) {
        Last->Count += Each.Count;
      } else if (Into.Runs.size() < budget::DatatypeRuns) {
        Into.Runs.push_back(Each);
      } else {
        Into.HasAllRuns = false;
        return;
      }
    }
}

static bool anyOverlap(llvm::SmallVector<TypeMap::Run, 1> Runs) {
  llvm::sort(Runs, [](const auto &A, const auto &B) { return A.Offset < B.Offset; });
  return std::adjacent_find(Runs.begin(), Runs.end(), [](const auto &A, const auto &B) {
           return A.Offset + A.Count * A.Stride > B.Offset;
         }) != Runs.end();
}

bool TypeMap::meets(const TypeMap &Other, int64_t Distance) const {
  llvm::SmallVector<Run, 1> Both = Runs;
  for (Run Each : Other.Runs) {
    Each.Offset += Distance;
    Both.push_back(Each);
  }
  return !Overlaps && !Other.Overlaps && anyOverlap(Both);
}

static bool isConstant(const TypeMap &Map) {
  constexpr Range Safe{-(int64_t{1} << 60), int64_t{1} << 60};
  return llvm::all_of(std::array{Map.Size, Map.Lower, Map.Upper, Map.TrueLower, Map.TrueUpper},
                      [&](Term Each) { return Each.isConstant() && Safe.contains(Each.Constant); });
}

/// The bounds of \p Count copies, \p Step apart. An unknown step is taken to be positive.
static TypeMap repeated(TermPool &Pool, const TypeMap &Of, Term Count, Term Step) {
  TypeMap Map = Of;
  Term Reach = Pool.multiply(Pool.add(Count, -1), Step);
  bool Backwards = Step.isConstant() && Step.Constant < 0;
  for (Term *End :
       Backwards ? std::array{&Map.Lower, &Map.TrueLower} : std::array{&Map.Upper, &Map.TrueUpper})
    *End = Pool.add(*End, Reach);
  Map.Size = Pool.multiply(Count, Of.Size);
  Map.Name = Constant::None;
  Map.Runs.clear();
  Map.HasAllRuns = isConstant(Map) && Count.isConstant() && Step.isConstant();
  if (Map.HasAllRuns)
    appendRuns(Map, Of, 0, Count.Constant, Step.Constant);
  Map.Overlaps |= anyOverlap(Map.Runs);
  return Map;
}

std::optional<TypeMap> TypeMap::strided(TermPool &Pool, Term Count, Term Length, Term Stride,
                                        const TypeMap &Of) {
  if (Count.isConstant() && Count.Constant < 0)
    return std::nullopt;
  if (Length.isConstant() && Length.Constant < 0)
    return std::nullopt;
  if (Count == 0 || Length == 0)
    return TypeMap();
  return repeated(Pool, repeated(Pool, Of, Length, Of.extent(Pool)), Count, Stride);
}

std::optional<TypeMap> TypeMap::ofBlocks(TermPool &Pool, llvm::ArrayRef<Block> Blocks) {
  std::optional<TypeMap> Whole;
  for (const Block &Each : Blocks) {
    std::optional<TypeMap> One = strided(Pool, 1, Each.Copies, 0, *Each.Of);
    if (!One || (Whole && Whole->IsResized != One->IsResized))
      return std::nullopt;
    if (One->Size == 0)
      continue;
    for (Term *End : {&One->Lower, &One->Upper, &One->TrueLower, &One->TrueUpper})
      *End = Pool.add(*End, Each.Offset);
    if (!Whole)
      (Whole = One)->Runs.clear();
    else
      Whole->Size = Pool.add(Whole->Size, One->Size);
    for (auto [End, Sign] : {std::pair{&TypeMap::Lower, -1},
                             {&TypeMap::TrueLower, -1},
                             {&TypeMap::Upper, 1},
                             {&TypeMap::TrueUpper, 1}}) {
      std::optional<int64_t> Beyond = Pool.subtract((*One).*End, (*Whole).*End).constant();
      if (!Beyond)
        return std::nullopt;
      if (Sign > 0 ? *Beyond > 0 : *Beyond < 0)
        (*Whole).*End = (*One).*End;
    }
    Whole->Alignment = std::max(Whole->Alignment, One->Alignment);
    Whole->Element = Whole->Element == One->Element ? One->Element : Constant::None;
    Whole->Overlaps |=
        One->Overlaps || std::any_of(Blocks.begin(), &Each, [&](const Block &Earlier) {
          return Earlier.Offset == Each.Offset && Earlier.Of == Each.Of &&
                 Earlier.Copies.constant() > 0 && Each.Copies.isConstant();
        });
    Whole->HasAllRuns &= isConstant(*One) && isConstant(*Whole);
    if (Whole->HasAllRuns)
      appendRuns(*Whole, *One, Each.Offset.Constant, 1, 0);
  }
  if (!Whole)
    return TypeMap();
  Whole->Overlaps |= anyOverlap(Whole->Runs);
  if (std::optional<int64_t> Extent = Whole->extent(Pool).constant();
      Extent && !Whole->IsResized && Whole->Element == Constant::None)
    Whole->Upper =
        Pool.add(Whole->Upper, (Whole->Alignment - *Extent % Whole->Alignment) % Whole->Alignment);
  return Whole;
}

std::optional<int64_t> Signature::bytes() const {
  if (Copies == 0)
    return 0;
  return Type && Type->Size.isConstant() && Copies > 0 ? checkedMul(Copies, Type->Size.Constant)
                                                       : std::nullopt;
}

/// MPI_INT and MPI_INT32_T, say, are two names for one representation.
static bool interchangeable(const TypeMap::Run &A, const TypeMap::Run &B) {
  return A.Stride == B.Stride && infoOf(A.Basic).Class == infoOf(B.Basic).Class;
}

Signature::Fit Signature::against(const Signature &Received) const {
  std::optional<int64_t> Mine = bytes(), Theirs = Received.bytes();
  if (!Mine || !Theirs)
    return Unknown;
  Fit ByLength = *Mine < *Theirs ? Shorter : Longer;
  if (*Mine == *Theirs)
    ByLength = Same;
  if (*Mine == 0 || *Theirs == 0)
    return ByLength;
  const TypeMap &A = *Type, &B = *Received.Type;
  if (A.Element == Mpi_PACKED || B.Element == Mpi_PACKED || A.Runs.empty() || B.Runs.empty())
    return ByLength == Longer ? Longer : Unknown;
  // Walk both sequences of runs, repeating each as its copies do, for as far as they are known.
  size_t I = 0, J = 0;
  int64_t LeftA = A.Runs[0].Count, LeftB = B.Runs[0].Count, Bytes = std::min(*Mine, *Theirs);
  for (unsigned Steps = 0; Bytes > 0 && Steps < 4 * budget::DatatypeRuns; ++Steps) {
    if (!interchangeable(A.Runs[I], B.Runs[J]))
      return Different;
    int64_t Common = std::min(LeftA, LeftB);
    Bytes -= Common * A.Runs[I].Stride;
    auto Advance = [&](const TypeMap &Map, size_t &At, int64_t &Left) {
      if ((Left -= Common) > 0)
        return true;
      At = (At + 1) % Map.Runs.size();
      Left = Map.Runs[At].Count;
      return At != 0 || Map.HasAllRuns;
    };
    if (!Advance(A, I, LeftA) || !Advance(B, J, LeftB) ||
        (A.Element != Constant::None && B.Element != Constant::None))
      break;
  }
  return ByLength;
}

} // namespace mpilint
