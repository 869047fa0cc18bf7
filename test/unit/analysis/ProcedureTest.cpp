// Holds the procedure table against the prototypes of each installed mpi.h, and of those in the
// folders that MPILINT_TEST_MPI_INCLUDES lists.
#include "checks/mpi/Procedure.h"
#include "checks/frontend/clang/MpiHeader.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include <gtest/gtest.h>

using namespace clang;

namespace mpilint {
namespace {

/// mpi.h as a compiler wrapper expands it. \p Folder, if given, is searched first.
std::string preprocessedHeader(StringRef Wrapper, StringRef Folder = ".") {
  llvm::SmallString<128> Output;
  EXPECT_FALSE(llvm::sys::fs::createTemporaryFile("mpi", "i", Output));
  llvm::FileRemover Remover(Output);
  EXPECT_EQ(llvm::sys::ExecuteAndWait(Wrapper, {Wrapper, "-I", Folder, "-E", "-P", "-include",
                                                "mpi.h", "-xc", "/dev/null", "-o", Output}),
            0);
  auto Text = llvm::MemoryBuffer::getFile(Output);
  return Text ? (*Text)->getBuffer().str() : "";
}

std::vector<std::pair<std::string, std::string>> installedHeaders() {
  std::vector<std::pair<std::string, std::string>> Headers;
  for (StringRef Name : {"mpicc.openmpi", "mpicc.mpich", "mpicc"})
    if (auto Wrapper = llvm::sys::findProgramByName(Name);
        Wrapper && (Name != "mpicc" || Headers.empty()))
      Headers.emplace_back(*Wrapper, preprocessedHeader(*Wrapper));
  std::string Extra = llvm::sys::Process::GetEnv("MPILINT_TEST_MPI_INCLUDES").value_or("");
  for (StringRef Folder : llvm::split(Extra, ':'))
    if (!Folder.empty() && !Headers.empty())
      Headers.emplace_back(Folder, preprocessedHeader(Headers.front().first, Folder));
  return Headers;
}

HandleKind handleKindIn(QualType Type) {
  for (size_t Index = 1; Index < HandleKinds; ++Index)
    if (auto Kind = static_cast<HandleKind>(Index); hasTypedef(Type, typeNameOf(Kind)))
      return Kind;
  return HandleKind::None;
}

bool fits(const Parameter &Row, QualType Type) {
  bool IsPointer = Type->isPointerType() && handleKindIn(Type) == HandleKind::None;
  QualType Element = IsPointer ? Type->getPointeeType() : Type;
  // Ranges of ranks come as rows of three.
  if (const ArrayType *Triple = Element->getAsArrayTypeUnsafe())
    Element = Triple->getElementType();
  HandleKind Kind = handleKindIn(Element);
  switch (Row.Plays) {
  case Role::Other:
    return true;
  case Role::Buffer:
  case Role::Base:
  case Role::Cookie:
    return IsPointer && Element->isVoidType();
  case Role::Status:
    return IsPointer && hasTypedef(Element, "MPI_Status");
  case Role::Types:
    return IsPointer && Kind == HandleKind::Datatype;
  case Role::Counts:
  case Role::Displs:
    return IsPointer && Kind == HandleKind::None && Element->isIntegerType();
  default:
    return IsPointer == (Row.IsArray || Row.Passed != Parameter::In) && Kind == Row.Handle &&
           (Kind != HandleKind::None || Element->isIntegerType());
  }
}

void expectRowFor(const FunctionDecl &Function) {
  const Procedure *Proc = findProcedure(Function.getName());
  ASSERT_TRUE(Proc) << Function.getName().str() << " has no row";
  // These two alone add parameters to their base form, so the row does not describe them.
  if (llvm::is_contained({"MPI_Type_get_contents_c", "MPI_Type_get_envelope_c"},
                         Function.getName()))
    return;
  ASSERT_EQ(Proc->Params.size(), Function.getNumParams()) << Function.getName().str();
  for (auto [Position, Row] : llvm::enumerate(Proc->Params)) {
    QualType Type = Function.getParamDecl(Position)->getType();
    EXPECT_TRUE(fits(Row, Type)) << Function.getName().str() << ": parameter " << Position << " is "
                                 << Type.getAsString();
  }
  for (const Transfer &Side : Proc->Transfers)
    EXPECT_FALSE(Side.Writes &&
                 Function.getParamDecl(Side.Buffer)->getType()->getPointeeType().isConstQualified())
        << Function.getName().str() << " cannot write to parameter " << Side.Buffer;
}

TEST(ProcedureTest, EveryPrototypeHasARowThatFits) {
  // The tool interface, conversions between languages, predefined callbacks, and a procedure that
  // Open MPI 5 adds to the standard.
  llvm::Regex Exempt("^MPI_T_|_(c2f|f2c|c2f08|f082c|f2f08|f082f|toint|fromint)$|_FN(_C)?$|"
                     "^MPI_Session_set_info$");
  auto Headers = installedHeaders();
  ASSERT_FALSE(Headers.empty()) << "no mpicc is installed";
  for (const auto &[Origin, Text] : Headers) {
    SCOPED_TRACE(Origin);
    std::unique_ptr<ASTUnit> Unit = tooling::buildASTFromCodeWithArgs(Text, {"-w"}, "header.c");
    ASSERT_TRUE(Unit);
    size_t Prototypes = 0;
    for (const Decl *Each : Unit->getASTContext().getTranslationUnitDecl()->decls())
      if (const auto *Function = dyn_cast<FunctionDecl>(Each);
          Function && Function->getName().starts_with("MPI_") &&
          !Exempt.match(Function->getName())) {
        ++Prototypes;
        expectRowFor(*Function);
      }
    EXPECT_GT(Prototypes, 300U);
  }
}

TEST(ProcedureTest, OtherFormsShareTheBaseRow) {
  for (StringRef Name : {"PMPI_Gather", "MPI_Gather_c", "MPI_Igather", "PMPI_Gather_init_c"}) {
    const Procedure *Proc = findProcedure(Name);
    ASSERT_TRUE(Proc) << Name.str();
    EXPECT_EQ(Proc->BaseName, "MPI_Gather");
    EXPECT_EQ(Proc->find(Role::Root), 6);
  }
  EXPECT_FALSE(findProcedure("MPI_Gather_everything"));
}

} // namespace
} // namespace mpilint
