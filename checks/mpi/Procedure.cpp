#include "checks/mpi/Procedure.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

using llvm::StringRef;

namespace mpilint {
namespace {

constexpr llvm::StringLiteral ProcedureRows =
#include "checks/mpi/Procedures.def"
    ;

struct HandleNames {
  llvm::StringLiteral Token, Noun, Type;
};
constexpr HandleNames NamesByKind[HandleKinds] = {
    {"", "", ""},
    {"comm", "communicator", "MPI_Comm"},
    {"datatype", "datatype", "MPI_Datatype"},
    {"group", "group", "MPI_Group"},
    {"op", "operation", "MPI_Op"},
    {"info", "info object", "MPI_Info"},
    {"file", "file", "MPI_File"},
    {"win", "window", "MPI_Win"},
    {"request", "request", "MPI_Request"},
    {"message", "message", "MPI_Message"},
    {"session", "session", "MPI_Session"},
    {"errhandler", "error handler", "MPI_Errhandler"}};

// clang-format off
constexpr std::pair<llvm::StringLiteral, Role> RoleTokens[] = {
    {"int", Role::Int}, {"flag", Role::Flag}, {"index", Role::Index}, {"status", Role::Status},
    {"rbuf", Role::Buffer}, {"wbuf", Role::Buffer}, {"xbuf", Role::Buffer}, {"count", Role::Count},
    {"counts", Role::Counts}, {"displs", Role::Displs}, {"bytes", Role::Bytes},
    {"type", Role::Type}, {"types", Role::Types}, {"dest", Role::Dest}, {"source", Role::Source},
    {"root", Role::Root}, {"target", Role::Target}, {"rank", Role::Rank}, {"tag", Role::Tag},
    {"rtag", Role::RecvTag}, {"disp", Role::TargetDisp}, {"tcount", Role::TargetCount},
    {"ttype", Role::TargetType}, {"offset", Role::Offset}, {"len", Role::Length},
    {"size", Role::Size}, {"unit", Role::Unit}, {"base", Role::Base}, {"color", Role::Color},
    {"key", Role::Key}, {"dims", Role::Dims}, {"periods", Role::Periods},
    {"direction", Role::Direction}, {"step", Role::Step}, {"block", Role::Block},
    {"stride", Role::Stride}, {"bytestride", Role::ByteStride}, {"place", Role::Place},
    {"byteplace", Role::BytePlace}, {"order", Role::Order}, {"level", Role::Level},
    {"assert", Role::Assert}, {"locktype", Role::LockType}, {"amode", Role::AccessMode},
    {"whence", Role::Whence}, {"cookie", Role::Cookie}};
// clang-format on

Parameter parseParameter(StringRef Token) {
  Parameter Param;
  for (auto [Prefix, Passed] : {std::pair("+", Parameter::Made),
                                {"-", Parameter::Freed},
                                {">", Parameter::Out},
                                {"&", Parameter::InOut}})
    if (Token.consume_front(Prefix))
      Param.Passed = Passed;
  Param.IsArray = Token.consume_back("[]");
  Param.MayBeNull = Token.consume_back("?");
  Token = Token.rtrim("@*!~");
  if (Token.consume_front("text"))
    llvm::to_integer(Token, Param.LeastBytes);
  for (auto [Name, Plays] : RoleTokens)
    if (Token == Name)
      Param.Plays = Plays;
  for (size_t Kind = 1; Kind < HandleKinds; ++Kind)
    if (Token == NamesByKind[Kind].Token) {
      Param.Plays = Role::Handle;
      Param.Handle = static_cast<HandleKind>(Kind);
    }
  if (Param.Plays == Role::Type || Param.Plays == Role::TargetType)
    Param.Handle = HandleKind::Datatype;
  if (Param.Plays == Role::Status && Param.Passed == Parameter::In)
    Param.Passed = Parameter::Out;
  return Param;
}

void describeBuffers(Procedure &Proc, StringRef Token, int Position) {
  Role Plays = Proc.Params[Position].Plays;
  if (Plays == Role::Buffer) {
    Proc.Transfers.push_back({.Buffer = Position,
                              .Reads = Token[0] != 'w',
                              .Writes = Token[0] != 'r',
                              .RootOnly = Token.contains('@'),
                              .PerProcess = Token.contains('*'),
                              .InPlace = Token.contains('!'),
                              .PerNeighbor = Token.contains('~')});
    return;
  }
  for (Transfer &Side : Proc.Transfers) {
    if (Side.Type != Absent || Side.Types != Absent || Side.Bytes != Absent)
      continue;
    for (auto [Wanted, Slot] : {std::pair{Role::Count, &Side.Count},
                                {Role::Counts, &Side.Counts},
                                {Role::Displs, &Side.Displs},
                                {Role::Bytes, &Side.Bytes},
                                {Role::Type, &Side.Type},
                                {Role::Types, &Side.Types}})
      if (Plays == Wanted)
        *Slot = Position;
  }
}

Procedure withRequest(Procedure Proc, const llvm::Twine &Name, bool Persistent) {
  Proc.Name = Name.str();
  (Persistent ? Proc.Persistent : Proc.Nonblocking) = true;
  if (!Proc.Params.empty() && Proc.Params.back().Plays == Role::Status)
    Proc.Params.pop_back();
  if (Persistent && Proc.Collective)
    Proc.Params.push_back(parseParameter("info"));
  Proc.Params.push_back(parseParameter("+request"));
  return Proc;
}

void addRow(llvm::StringMap<Procedure> &Table, StringRef Row) {
  llvm::SmallVector<StringRef, 16> Head, Tokens;
  llvm::SplitString(Row.split(':').first, Head);
  llvm::SplitString(Row.split(':').second, Tokens);
  Procedure Proc;
  Proc.Name = Proc.BaseName = ("MPI_" + Head[0]).str();
#define MPILINT_CASE(Name) .Case(#Name, Action::Name)
  Proc.Does = llvm::StringSwitch<Action>(Head[1]) MPILINT_ACTIONS(MPILINT_CASE);
#undef MPILINT_CASE
  Proc.Collective = llvm::is_contained(Head, "coll");
  Proc.Test = llvm::is_contained(Head, "test");
  Proc.Anytime = llvm::is_contained(Head, "anytime");
  Proc.Persistent = llvm::is_contained(Head, "persistent");
  Proc.Begins = llvm::is_contained(Head, "begin");
  Proc.Ends = llvm::is_contained(Head, "end");
  for (auto [Position, Token] : llvm::enumerate(Tokens)) {
    Proc.Params.push_back(parseParameter(Token));
    describeBuffers(Proc, Token, static_cast<int>(Position));
  }
  auto Add = [&](const Procedure &Form) { Table[Form.Name] = Form; };
  for (StringRef Trait : Head) {
    if (Trait == "p")
      Add(withRequest(Proc, Proc.Name + "_init", /*Persistent=*/true));
    else if (Trait.consume_front("i="))
      Add(withRequest(Proc, "MPI_" + Trait, /*Persistent=*/false));
  }
  Add(Proc);
}

template <typename Predicate> int positionOf(const Procedure &Proc, Predicate Fits) {
  const Parameter *Found = llvm::find_if(Proc.Params, Fits);
  return Found == Proc.Params.end() ? Absent : static_cast<int>(Found - Proc.Params.begin());
}

} // namespace

StringRef nounOf(HandleKind Kind) { return NamesByKind[static_cast<size_t>(Kind)].Noun; }
StringRef typeNameOf(HandleKind Kind) { return NamesByKind[static_cast<size_t>(Kind)].Type; }

int Procedure::find(Role Wanted) const {
  return positionOf(*this, [&](const Parameter &P) { return P.Plays == Wanted; });
}

int Procedure::find(HandleKind Wanted) const {
  return positionOf(*this, [&](const Parameter &P) {
    return P.Handle == Wanted && P.Passed != Parameter::Made && P.Passed != Parameter::Out;
  });
}

int Procedure::find(Parameter::Flow Wanted) const {
  return positionOf(*this, [&](const Parameter &P) { return P.Passed == Wanted; });
}

int Procedure::findMade(HandleKind Wanted) const {
  return positionOf(
      *this, [&](const Parameter &P) { return P.Handle == Wanted && P.Passed == Parameter::Made; });
}

const Procedure *findProcedure(StringRef Name) {
  Name.consume_front("P");
  if (!Name.starts_with("MPI_"))
    return nullptr;
  static const llvm::StringMap<Procedure> Table = [] {
    llvm::StringMap<Procedure> Rows;
    for (StringRef Row : llvm::split(ProcedureRows, '\n'))
      if (!Row.empty() && Row[0] != '#')
        addRow(Rows, Row);
    return Rows;
  }();
  Name.consume_back("_c");
  auto Found = Table.find(Name);
  return Found == Table.end() ? nullptr : &Found->second;
}

const Procedure *findProcedureInAnyCase(StringRef Name) {
  Name.consume_front_insensitive("p");
  if (!Name.consume_front_insensitive("mpi_"))
    return nullptr;
  return findProcedure("MPI_" + Name.take_front().upper() + Name.substr(1).lower());
}

} // namespace mpilint
