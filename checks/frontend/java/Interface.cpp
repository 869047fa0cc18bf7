#include "checks/frontend/java/Interface.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::java {
namespace {

struct MpjClass {
  StringLiteral Name;
  HandleKind Holds = HandleKind::None;
};
constexpr MpjClass Classes[] = {{"Intracomm", HandleKind::Comm},
                                {"Comm", HandleKind::Comm},
                                {"Cartcomm", HandleKind::Comm},
                                {"Graphcomm", HandleKind::Comm},
                                {"Intercomm", HandleKind::Comm},
                                {"Datatype", HandleKind::Datatype},
                                {"Group", HandleKind::Group},
                                {"Op", HandleKind::Op},
                                {"Request", HandleKind::Request},
                                {"Prequest", HandleKind::Request},
                                {"MPI"},
                                {"Status"},
                                {"ShiftParms"}};

/// Each method is named as its procedure is after the prefix, unless a '=' says otherwise.
struct MethodGroup {
  HandleKind Of;
  StringLiteral Prefix, Methods;
};
constexpr MethodGroup Groups[] = {
    {HandleKind::None, "", "Init Finalize Initialized Wtime Get_count"},
    {HandleKind::Comm, "",
     "Send Ssend Bsend Rsend Isend Issend Ibsend Irsend Recv Irecv Probe Iprobe Send_init "
     "Ssend_init Bsend_init Rsend_init Recv_init Sendrecv Sendrecv_replace Abort Barrier Bcast "
     "Gather Gatherv Scatter Scatterv Allgather Allgatherv Alltoall Alltoallv Reduce Allreduce "
     "Reduce_scatter Scan Dims_create"},
    {HandleKind::Comm, "Comm_", "Rank Size Group Free Split Create clone=dup"},
    {HandleKind::Comm, "Cart_", "Coords Shift Sub Create_cart=create"},
    {HandleKind::Request, "", "Wait Test Waitall Waitany Testall Testany Start Startall Cancel"},
    {HandleKind::Datatype, "Type_", "Contiguous Vector Indexed Commit"},
    {HandleKind::Group, "Group_", "Rank Size Incl Excl Union Intersection Difference"}};

/// Those whose names differ. An object is sent as if it were its reference.
constexpr std::pair<StringLiteral, Constant> Renamed[] = {{"BOOLEAN", Mpi_LOGICAL},
                                                          {"BYTE", Mpi_SIGNED_CHAR},
                                                          {"CHAR", Mpi_UNSIGNED_SHORT},
                                                          {"OBJECT", Mpi_AINT},
                                                          {"INT2", Mpi_2INT},
                                                          {"FLOAT2", Mpi_2REAL},
                                                          {"DOUBLE2", Mpi_2DOUBLE_PRECISION},
                                                          {"PACKED", Constant::None}};

struct MpjMethod {
  HandleKind Of;
  StringRef Name;
  const Procedure *Proc;
};

ArrayRef<MpjMethod> allMethods() {
  static const auto Table = [] {
    std::vector<MpjMethod> Rows;
    for (const auto &[Of, Prefix, Methods] : Groups)
      for (const StringRef Each : split(Methods, ' ')) {
        const auto [Method, Other] = Each.split('=');
        Rows.push_back(
            {Of, Method,
             findProcedureInAnyCase(("MPI_" + Prefix + (Other.empty() ? Method : Other)).str())});
      }
    return Rows;
  }();
  return Table;
}

} // namespace

bool isMpjClass(StringRef Name) {
  return any_of(Classes, [&](const MpjClass &Each) { return Each.Name == Name; });
}

HandleKind handleKindOf(const Type &Of) {
  for (const MpjClass &Each : Classes)
    if (Of.Is == Type::Mpj && !Of.isArray() && Each.Name == Of.Name)
      return Each.Holds;
  return HandleKind::None;
}

Type classOf(HandleKind Kind) {
  for (const MpjClass &Each : Classes)
    if (Each.Holds == Kind)
      return {Type::Mpj, Each.Name};
  return {};
}

std::optional<int64_t> offsetOf(const Type &Of, StringRef Field) {
  static constexpr std::pair<StringLiteral, int64_t> Offsets[] = {{"source", 0},
                                                                  {"tag", TagOffset},
                                                                  {"index", IndexOffset},
                                                                  {"rank_source", 0},
                                                                  {"rank_dest", TagOffset}};
  for (const auto &[Name, Offset] : Offsets)
    if (Of.Is == Type::Mpj && Name == Field)
      return Offset;
  return std::nullopt;
}

const Procedure *procedureOf(const Type &Of, StringRef Method, size_t Arguments) {
  const HandleKind Holds = handleKindOf(Of);
  if (Holds == HandleKind::Comm && Method == "Rank" && Arguments == 1)
    return findProcedure("MPI_Cart_rank");
  for (const MpjMethod &Each : allMethods())
    if (Each.Of == Holds && Each.Name == Method)
      return Each.Proc;
  return nullptr;
}

bool isQuery(StringRef Method) {
  return is_contained({"Get_processor_name", "Wtick", "Extent", "Size", "Lb", "Ub", "Is_null",
                       "Get", "Compare", "Test_inter", "Topo_test", "Get_elements",
                       "Test_cancelled", "Pack_size", "Attr_get", "toString", "equals"},
                      Method);
}

bool isOfOpenMpi(const Type &Of, StringRef Method) {
  return handleKindOf(Of) == HandleKind::Comm && (Method == "getRank" || Method == "getSize");
}

Constant constantOf(StringRef Field) {
  for (const auto &[Name, Is] : Renamed)
    if (Name == Field)
      return Is;
  const Constant Found = findConstant(("MPI_" + Field).str());
  return infoOf(Found).Handle != HandleKind::None || valueOf(Found) != 0 ? Found : Constant::None;
}

int64_t valueOf(Constant Name) {
  if (Name == Mpi_ANY_SOURCE || Name == Mpi_ANY_TAG)
    return -2;
  return Name == Mpi_PROC_NULL || Name == Mpi_UNDEFINED ? -1 : 0;
}

Constant datatypeOf(const Type &Element) {
  if (Element.isUnknown() || handleKindOf(Element) != HandleKind::None)
    return Constant::None;
  return constantOf(Element.isPrimitive() ? Primitives[Element.Is].upper() : "OBJECT");
}

std::string spellingOf(StringRef StandardName) {
  if (const Constant Named = findConstant(StandardName); Named != Constant::None) {
    const auto *Row = find_if(Renamed, [&](const auto &Each) { return Each.second == Named; });
    return ("MPI." +
            (Row == std::end(Renamed) ? StandardName.split('_').second : StringRef(Row->first)))
        .str();
  }
  for (const MpjMethod &Each : allMethods())
    if (Each.Proc->Name == StandardName)
      return (Each.Proc->is(Action::Init, Action::Finalize) ? "MPI." : "") + Each.Name.str();
  return "";
}

} // namespace mpilint::java
