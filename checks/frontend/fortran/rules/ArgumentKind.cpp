//===- ArgumentKind.cpp - An argument of the wrong type, kind or shape ----===//
//   call MPI_File_seek(fh, 0, MPI_SEEK_SET, ierr)   ! MPI reads 8 bytes of the 4
// Widths are judged only where a default integer has 4 bytes, since a library
// for wider ones may or may not be in use.
//===----------------------------------------------------------------------===//
#include "checks/frontend/fortran/rules/SyntaxRules.h"
#include "checks/frontend/fortran/text/Bindings.h"
#include "checks/rules/support/Wording.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::fortran {
namespace {

constexpr int64_t DefaultBytes = 4, WideBytes = 8;

/// The name of the kind of integer that is due: empty for the default one, nothing if none is or
/// the table does not tell.
std::optional<StringRef> kindDueAt(const Procedure &Proc, size_t Position) {
  constexpr StringLiteral Address = "MPI_ADDRESS_KIND", Default = "";
  const Parameter &Param = Proc.Params[Position];
  const bool IsOfFirstStandard =
      is_contained({"MPI_Type_hvector", "MPI_Type_hindexed", "MPI_Type_struct", "MPI_Type_extent",
                    "MPI_Type_lb", "MPI_Address"},
                   Proc.Name);
  if (StringRef(Proc.Name).ends_with("_x") && Param.Passed == Parameter::Out)
    return "MPI_COUNT_KIND";
  switch (Param.Plays) {
  case Role::Offset:
    return "MPI_OFFSET_KIND";
  case Role::TargetDisp:
  case Role::BytePlace:
  case Role::ByteStride:
    return IsOfFirstStandard ? Default : Address;
  case Role::Size:
    return Proc.is(Action::AllocMem) || StringRef(Proc.Name).starts_with("MPI_Win_") ? Address
                                                                                     : Default;
  case Role::Int:
    if (Proc.is(Action::GetAddress))
      return IsOfFirstStandard ? Default : Address;
    // Some of those of a grid are logicals.
    return Proc.is(Action::Other, Action::Pack, Action::CartSub, Action::CartGet)
               ? std::nullopt
               : std::optional<StringRef>(Default);
  case Role::Count:
  case Role::Length:
    // Partitioned calls count in a wider kind.
    return Proc.is(Action::Partitioned) ? std::nullopt : std::optional<StringRef>(Default);
  case Role::Other:
  case Role::Buffer:
  case Role::Base:
  case Role::Bytes:
  case Role::Cookie:
  case Role::Flag:
  case Role::Periods:
  case Role::Status:
    return std::nullopt;
  case Role::Displs:
    return Proc.BaseName == "MPI_Neighbor_alltoallw" ? Address : Default;
  default:
    return Default;
  }
}

class KindChecker {
public:
  KindChecker(const CallContext &In, const Procedure &Proc)
      : In(In), Proc(Proc), Places(In.Parsed.Places) {}

  /// False unless it is a variable that implicit typing has made of what was meant for a constant.
  bool checkSpelling(const Expr &Given) {
    bool IsFound = false;
    forEachPart(&Given, [&](const Expr &Part) {
      const Entity *Named = Part.Is == Expr::Name ? Part.Named : nullptr;
      if (!Named || !Named->IsImplicit || Named->Kept != Entity::Local || Named->HasInitializer ||
          !Named->isScalar() || !Named->Name.starts_with("mpi_") ||
          In.Parsed.Usage.of(*Named).IsAssigned || In.Parsed.Usage.of(*Named).IsHandedOn)
        return;
      IsFound = true;
      reportSpelling(Part);
    });
    return IsFound;
  }

  void checkStatus(const Parameter &Param, const Expr &Given) {
    const Entity *Named = lastEntityOf(&Given);
    if (!Named || Given.Of.Is == Type::Unknown || Given.Of.Is == Type::Structure)
      return;
    const std::optional<int64_t> Elements = Named->isIndirect() ? std::nullopt : elementsOf(*Named);
    // A dummy argument may be the start of an array, whatever its declaration says.
    if (Elements && *Elements * Given.Of.Bytes < StatusSize * In.Parsed.Program.IntegerBytes &&
        Named->Kept != Entity::Dummy && !(Param.IsArray && *Elements == 0)) {
      Report &Found = warn(Given,
                           Named->isScalar() ? "is a scalar"
                                             : say("has only {0}", counted(*Elements, "element")),
                           "an array of MPI_STATUS_SIZE integers");
      Found.about(Places.at(Named->Name));
      const bool IsUnused =
          !Param.IsArray && Param.Passed == Parameter::Out && isOnlySet(In.Within, *Named);
      Found.note(Places.at(IsUnused ? Given.Text : Named->Name),
                 IsUnused ? "nothing reads it, so pass MPI_STATUS_IGNORE"
                          : "declare it as 'integer, dimension(MPI_STATUS_SIZE)'",
                 IsUnused ? In.Text.replace(Given.Text, "MPI_STATUS_IGNORE") : Fix());
    } else if (Given.Is == Expr::Element && Given.Rank == 0 && Named->Dimensions.size() == 1 &&
               Elements == StatusSize && Given.Operands[1]->Is == Expr::Integer) {
      const Entity::Bounds &Declared = Named->Dimensions.front();
      const bool IsFirst = Given.Operands[1]->Value == (Declared.Lower ? Declared.Lower->Value : 1);
      warn(Given, "is one element", "the whole status")
          .offer(In.Text.replace(Given.Text, Places.spelling(Given.Operands[0]->Text)), IsFirst,
                 Places.at(Given.Text), "pass the array");
    }
  }

  void checkInteger(const Expr &Given, StringRef Kind, bool IsRead) {
    const int64_t Due = Kind.empty() ? DefaultBytes : WideBytes;
    const bool IsInteger = Given.Of.Is == Type::Integer;
    if (!Given.Of.isSimple() || Given.Of.Is == Type::Address ||
        Given.Of.Handle != HandleKind::None ||
        (IsInteger && (Given.Of.Bytes == Due || In.Parsed.Program.IntegerBytes != DefaultBytes)))
      return;
    const std::string Wanted = Kind.empty() ? "a default integer" : say("an integer({0})", Kind);
    Report &Found = warn(Given, say("is {0}", quoted(In.Parsed.type(Given.Of))), Wanted);
    const Entity *Named = lastEntityOf(&Given);
    if (Named && (!IsRead || !IsInteger || Given.Rank > 0)) {
      Found.about(Places.at(Named->Name))
          .note(Places.at(Named->Name),
                say("{0}declare it as {1}",
                    Named->IsImplicit ? "it is typed by its first letter; " : "", Wanted));
      return;
    }
    const StringRef Written = Places.spelling(Given.Text);
    const std::string Converts = In.Text.inCaseOf(Given.Text, "int") + "(" + Written.str();
    std::string Converted = Kind.empty() ? Converts + ")" : say("{0}, {1})", Converts, Kind);
    if (!Kind.empty() && all_of(Written, isDigit))
      Converted = say("{0}_{1}", Written, Kind);
    // To narrow, or to widen what may have overflowed, takes judgement.
    Found.offer(In.Text.replace(Given.Text, Converted),
                IsInteger && Given.Of.Bytes < Due && (Given.IsConstant || Given.isVariable()),
                Places.at(Given.Text), "convert it");
  }

private:
  Report &warn(const Expr &Given, StringRef Is, StringRef Wanted) {
    return In.Found
        .add(Check::ArgumentKind, Places.at(Given.Text),
             say("{0} {1}, but '{2}' takes {3} there", Places.quote(Given.Text), Is, Proc.Name,
                 Wanted))
        .because(Wanted);
  }

  void reportSpelling(const Expr &Given) {
    const std::string Written = Given.Named->Name.upper();
    const std::vector<std::string> Known = constantNames();
    const auto DistanceTo = [&](StringRef Name) { return Name.edit_distance(Written); };
    const std::string &Nearest = *min_element(
        Known, [&](StringRef A, StringRef B) { return DistanceTo(A) < DistanceTo(B); });
    const Location At = Places.at(Given.Text);
    Report &Found =
        In.Found
            .add(Check::ArgumentKind, At,
                 say("{0} is {1}, so implicit typing makes it a variable with no value",
                     Places.quote(Given.Text),
                     Nearest == Written ? "not declared here" : "none of MPI's constants"))
            .because("misspelt")
            .about(Places.at(Given.Named->Owner->Name), Subject::OwnMistake);
    if (Nearest == Written)
      Found.note(At, "use the module mpi, or include 'mpif.h', in this procedure");
    else if (DistanceTo(Nearest) <= Written.size() / 4)
      Found.note(At, say("did you mean '{0}'?", Nearest), In.Text.replace(Given.Text, Nearest));
  }

  const CallContext &In;
  const Procedure &Proc;
  Locations &Places;
};

} // namespace

void checkKinds(const CallContext &In, const Expr &Call, const MpiArguments &Arguments) {
  const Procedure &Proc = *Arguments.Proc;
  KindChecker Checker(In, Proc);
  const bool HasInterface = Call.Callee->Mpi != Routine::External;
  for (auto [Position, Param, Given] : enumerate(Proc.Params, Arguments.Given)) {
    if (!Given || Checker.checkSpelling(*Given) || HasInterface)
      continue;
    if (Param.Plays == Role::Status)
      Checker.checkStatus(Param, *Given);
    else if (const std::optional<StringRef> Kind = kindDueAt(Proc, Position))
      Checker.checkInteger(*Given, *Kind, isByValue(Param, *Given));
  }
  // Any four bytes can take the error code.
  if (const Expr *Error = Arguments.Error; Error && !HasInterface && Error->Of.Bytes < DefaultBytes)
    Checker.checkInteger(*Error, "", /*IsRead=*/false);
}

} // namespace mpilint::fortran
