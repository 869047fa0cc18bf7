#include "checks/mpi/Constant.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

namespace mpilint {

llvm::ArrayRef<ConstantInfo> allConstants() {
  constexpr int8_t Long = ConstantInfo::Long, LongDouble = ConstantInfo::LongDouble,
                   WChar = ConstantInfo::WChar;
  constexpr HandleKind Datatype = HandleKind::Datatype;
  static constexpr ConstantInfo Table[] = {
      {""},
#define BASIC(Name, Class, Bytes) {"MPI_" #Name, Datatype, Role::Other, TypeClass::Class, Bytes},
#define FORTRAN(Id, Group, Size)                                                                   \
  {.Name = "MPI_" #Id,                                                                             \
   .Handle = Datatype,                                                                             \
   .Class = TypeClass::Group,                                                                      \
   .Bytes = Size,                                                                                  \
   .IsFortran = true},
#define PAIR(Name, First, Second)                                                                  \
  {"MPI_" #Name, Datatype, Role::Other, TypeClass::Pair, 0, Mpi_##First, Mpi_##Second},
#define HANDLE(Name, Kind) {"MPI_" #Name, HandleKind::Kind},
#define NULL_HANDLE(Id, Kind) {.Name = "MPI_" #Id, .Handle = HandleKind::Kind, .IsNull = true},
#define NUMBER(Name, Plays) {"MPI_" #Name, HandleKind::None, Role::Plays},
#define SPECIAL(Id) {.Name = "MPI_" #Id, .IsSpecialPointer = true},
#include "checks/mpi/Constants.def"
  };
  return Table;
}

Constant findConstant(llvm::StringRef Name) {
  if (!Name.starts_with("MPI_"))
    return Constant::None;
  static const llvm::StringMap<Constant> ByName = [] {
    llvm::StringMap<Constant> Names{{"MPI_LONG_LONG_INT", Mpi_LONG_LONG},
                                    {"MPI_C_COMPLEX", Mpi_C_FLOAT_COMPLEX}};
    for (auto [Position, Info] : llvm::enumerate(allConstants()))
      Names[Info.Name] = static_cast<Constant>(Position);
    return Names;
  }();
  return ByName.lookup(Name);
}

Constant nullOf(HandleKind Kind) {
  // The null handles stand in the table in the order of HandleKind.
  return static_cast<Constant>(static_cast<int>(Mpi_COMM_NULL) + static_cast<int>(Kind) - 1);
}

bool isDefinedOn(Constant Op, Constant Datatype) {
  const ConstantInfo &Type = infoOf(Datatype);
  // MPI_CHAR is formally for text alone, but every implementation reduces it as an integer.
  bool Integer =
      Type.Class == TypeClass::Signed || Type.Class == TypeClass::Unsigned || Datatype == Mpi_CHAR;
  if (Type.Class == TypeClass::None)
    return true;
  switch (Op) {
  case Mpi_MAX:
  case Mpi_MIN:
    return Integer || Type.Class == TypeClass::Real;
  case Mpi_SUM:
  case Mpi_PROD:
    return Integer || Type.Class == TypeClass::Real || Type.Class == TypeClass::Complex;
  case Mpi_LAND:
  case Mpi_LOR:
  case Mpi_LXOR:
    return Integer || Type.Class == TypeClass::Logical;
  case Mpi_BAND:
  case Mpi_BOR:
  case Mpi_BXOR:
    return Integer || Datatype == Mpi_BYTE;
  case Mpi_MINLOC:
  case Mpi_MAXLOC:
    return Type.Class == TypeClass::Pair;
  default:
    return true;
  }
}

} // namespace mpilint
