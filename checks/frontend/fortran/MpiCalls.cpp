#include "checks/frontend/fortran/MpiCalls.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::fortran {

/// The standard's names for the parameters of each role. Where several have one role, as the two
/// counts of a gather do, a name's mark says which is meant: < the first, > the last.
static constexpr std::pair<Role, StringLiteral> Keywords[] = {
    {Role::Buffer,
     "<buf <buffer <sendbuf >recvbuf <origin_addr >result_addr <inbuf >outbuf >inoutbuf"},
    {Role::Count, "<count <sendcount >recvcount <origin_count >result_count <incount <outcount"},
    {Role::Counts, "<sendcounts >recvcounts"},
    {Role::Displs, "<displs <sdispls >rdispls"},
    {Role::Type,
     "<datatype <sendtype >recvtype <origin_datatype >result_datatype <etype >filetype"},
    {Role::Types, "<sendtypes >recvtypes"},
    {Role::Dest, "<dest"},
    {Role::Source, "<source"},
    {Role::Root, "<root"},
    {Role::Target, "<target_rank <rank"},
    {Role::Rank, "<rank"},
    {Role::Tag, "<tag <sendtag"},
    {Role::RecvTag, "<tag <recvtag"},
    {Role::Status, "<status <array_of_statuses"},
    {Role::Flag, "<flag"},
    {Role::Index, "<index <array_of_indices"},
    {Role::Length, "<count <incount <ndims <maxdims <n"},
    {Role::Color, "<color <split_type"},
    {Role::Key, "<key"},
    {Role::Dims, "<dims <array_of_sizes"},
    {Role::Periods, "<periods"},
    {Role::Direction, "<direction"},
    {Role::Step, "<disp"},
    {Role::Offset, "<offset <disp <size"},
    {Role::Block, "<blocklength <array_of_blocklengths <array_of_subsizes"},
    {Role::Stride, "<stride"},
    {Role::ByteStride, "<stride <extent"},
    {Role::Place, "<array_of_displacements <array_of_starts"},
    {Role::BytePlace, "<array_of_displacements <lb"},
    {Role::Order, "<order"},
    {Role::Size, "<size <nnodes"},
    {Role::Unit, "<disp_unit"},
    {Role::Base, "<base <baseptr <location"},
    {Role::TargetDisp, "<target_disp"},
    {Role::TargetCount, "<target_count"},
    {Role::TargetType, "<target_datatype"},
    {Role::Assert, "<assert"},
    {Role::LockType, "<lock_type"},
    {Role::AccessMode, "<amode"},
    {Role::Level, "<required"},
    {Role::Int, "<rank <size <count <rank_source >rank_dest <coords <provided"}};
static constexpr std::pair<HandleKind, StringLiteral> HandleKeywords[] = {
    {HandleKind::Comm, "<comm <comm_old >newcomm >comm_cart"},
    {HandleKind::Datatype, "<datatype <oldtype >newtype <array_of_types"},
    {HandleKind::Group, "<group >newgroup"},
    {HandleKind::Op, "<op"},
    {HandleKind::Info, "<info"},
    {HandleKind::File, "<fh"},
    {HandleKind::Win, "<win"},
    {HandleKind::Request, "<request <array_of_requests"},
    {HandleKind::Message, "<message"}};

static int positionOf(const Procedure &Proc, StringRef Keyword) {
  const auto Find = [&](StringRef Names, function_ref<bool(const Parameter &)> Fits) {
    int Found = Absent;
    for (const StringRef Each : split(Names, ' '))
      for (auto [Position, Param] : enumerate(Proc.Params))
        if (Each.drop_front() == Keyword && Fits(Param) && (Found == Absent || Each[0] == '>'))
          Found = static_cast<int>(Position);
    return Found;
  };
  for (const auto &Row : Keywords)
    if (const int Found =
            Find(Row.second, [&](const Parameter &P) { return P.Plays == Row.first; });
        Found != Absent)
      return Found;
  for (const auto &Row : HandleKeywords)
    if (const int Found =
            Find(Row.second, [&](const Parameter &P) { return P.Handle == Row.first; });
        Found != Absent)
      return Found;
  return Absent;
}

/// False if the keywords leave any doubt.
static bool placeByKeyword(MpiArguments &Call, ArrayRef<const Expr *> Named, size_t First) {
  const Expr *Stranger = nullptr;
  for (const Expr *Each : Named) {
    const int Position = positionOf(*Call.Proc, Each->Keyword);
    const Expr *&Slot = Position == Absent ? Stranger : Call.Given[Position];
    if (Each->Keyword == "ierror")
      Call.Error = Each;
    else if (std::exchange(Slot, Each))
      return false;
  }
  for (const Expr *&Slot : drop_begin(Call.Given, First))
    if (!Slot && !(Slot = std::exchange(Stranger, nullptr)))
      return false;
  return !Stranger;
}

MpiArguments mpiArgumentsOf(const Expr &Call) {
  if (Call.Is != Expr::Call || !Call.Callee || Call.Callee->Mpi == Routine::NotMpi)
    return {};
  MpiArguments Found{findProcedureInAnyCase(Call.Callee->Name)};
  const Procedure &Proc = *Found.Proc;
  const size_t First = Proc.is(Action::Init) || Proc.Name == "MPI_Info_create_env" ? 2 : 0;
  Found.TakesError = !Proc.is(Action::Clock, Action::AddressSum, Action::AddressDifference) &&
                     Proc.Name != "MPI_Wtick" && Proc.Name != "MPI_Pcontrol";
  Found.Due = Proc.Params.size() - First + Found.TakesError;
  const ArrayRef<const Expr *> Written = Call.Operands;
  if (Written.size() > Found.Due || Written.size() + Found.TakesError < Found.Due)
    return Found;
  Found.Given.resize(First);
  const ArrayRef<const Expr *> Positional =
      Written.take_while([](const Expr *Each) { return Each->Keyword.empty(); });
  append_range(Found.Given, Positional);
  if (Found.Given.size() > Proc.Params.size())
    Found.Error = Found.Given.back();
  Found.Given.resize(Proc.Params.size());
  Found.Fit = placeByKeyword(Found, Written.drop_front(Positional.size()), First);
  if (!Found.Fit)
    Found.Given.clear();
  return Found;
}

bool lacksOtherArgument(const Expr &Call, const MpiArguments &Arguments, const Habits &Usage) {
  if (!Arguments.TakesError || Arguments.Error || Call.Operands.empty() ||
      !Call.Operands.back()->Keyword.empty())
    return false;
  const Entity *Last = lastEntityOf(Call.Operands.back());
  return Last && Usage.of(*Last).IsErrorCode && Call.Callee->Mpi != Routine::Modern;
}

bool writesTo(const Procedure &Proc, size_t Position) {
  const Parameter &Param = Proc.Params[Position];
  return Param.Passed != Parameter::In || Param.Plays == Role::Base ||
         any_of(Proc.Transfers, [&](const Transfer &Side) {
           return std::cmp_equal(Side.Buffer, Position) && Side.Writes;
         });
}

bool isByValue(const Parameter &Param, const Expr &Given) {
  return (Param.Passed == Parameter::In || Param.Plays == Role::Cookie) && !Param.IsArray &&
         !is_contained({Role::Buffer, Role::Base, Role::Counts, Role::Displs, Role::Types},
                       Param.Plays) &&
         (Param.Plays != Role::Other ||
          // An element may be the start of a list.
          (Given.Rank == 0 && Given.Of.isSimple() && Given.Is != Expr::Element));
}

HandleKind handleKindOf(const Parameter &Param) {
  return Param.Plays == Role::Types ? HandleKind::Datatype : Param.Handle;
}

} // namespace mpilint::fortran
