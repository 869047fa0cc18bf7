//===- Pasted.cpp - What would make a pasted program compile? -------------===//

#include "tool/worker/Pasted.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace mpilint {

static DeclContext::lookup_result lookUp(ASTContext &Context, StringRef Name) {
  return Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name));
}

static bool lacksHeader(ArrayRef<CompileError> Errors) {
  return any_of(Errors, [](const CompileError &E) { return E.Id == diag::err_pp_file_not_found; });
}

static bool forgotMpiHeader(ASTContext &Context, ArrayRef<CompileError> Errors) {
  // A header that is missing may have been the one to include it.
  return lookUp(Context, "MPI_Comm").empty() && !lacksHeader(Errors) &&
         any_of(Errors,
                [](const CompileError &E) { return StringRef(E.Message).contains("'MPI_"); });
}

std::optional<Amendment> amendPasted(ASTContext &Context, const Job &Unit,
                                     const ErrorList &Compiler) {
  if (Compiler.Errors.empty())
    return std::nullopt;
  Command Amended = *Unit.Compile;
  const SourceManager &Sources = Context.getSourceManager();
  const StringRef Text = Sources.getBufferData(Sources.getMainFileID());
  const bool IsHip = Context.Idents.find("hipSuccess") != Context.Idents.end();
  const bool HasKernels =
      Text.contains("__global__") || (Text.contains("<<<") && Text.contains(">>>("));
  if (Amended.Language == "c++" && (HasKernels || (IsHip && !lacksHeader(Compiler.Errors)))) {
    Amended.Language = IsHip ? "hip" : "cuda";
    return {
        {Amended, std::string("it has GPU code, so it is read as ") + (IsHip ? "HIP" : "CUDA")}};
  }
  if (!llvm::is_contained(Amended.Flags, "mpi.h") && forgotMpiHeader(Context, Compiler.Errors)) {
    llvm::append_range(Amended.Flags, ArrayRef{"-include", "mpi.h"});
    return {{Amended, "it does not include mpi.h, so the local one is used"}};
  }
  return std::nullopt;
}

void acceptVoidMain(ASTContext &Context, ErrorList &Compiler) {
  for (NamedDecl *Found : lookUp(Context, "main")) {
    auto *Main = dyn_cast<FunctionDecl>(Found);
    if (!Main || !Main->getReturnType()->isVoidType())
      continue;
    std::erase_if(Compiler.Errors, [](const CompileError &Each) {
      return Each.Id == diag::err_main_returns_nonint;
    });
    Main->setInvalidDecl(false);
    Compiler.Remarks.insert("'main' returns void, and is analysed as if it returned int");
    if (Compiler.Errors.empty())
      Context.getDiagnostics().Reset(/*soft=*/true);
  }
}

} // namespace mpilint
