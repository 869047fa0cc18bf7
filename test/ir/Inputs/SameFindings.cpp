// same-findings FILE... -- FLAGS
// Analyses each unit twice: as its front end describes it, and as parsed back from its text. The
// two agree only if the form holds all that the analysis knows of a program.
#include "checks/analysis/Analysis.h"
#include "checks/frontend/clang/Unit.h"
#include "checks/ir/text/Text.h"
#include "checks/replay/Trace.h"
#include "checks/rules/support/Advisor.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "clang/Tooling/Tooling.h"

using namespace llvm;
using namespace mpilint;

static std::string findingsOf(ir::Module &Form) {
  Advisor WithoutText;
  std::string Text;
  for (const Finding &Each : analyzeModule(Form, Settings(), WithoutText).Findings) {
    Text += placeOf(Form, Each.Loc) + (Each.IsPedantic ? ": pedantic: " : ": warning: ") +
            Each.Message + " [" + infoOf(Each.Id).Name.str() + "] " + Each.Cause + "\n";
    for (const Note &Said : Each.Notes)
      Text += placeOf(Form, Said.Loc) + ": note: " + Said.Message + "\n";
  }
  return Text;
}

static Error compare(clang::ASTContext &Context) {
  // The second is still undescribed when its analysis starts, as in a real run.
  ClangUnit Printed(Context, /*MainFileOnly=*/false), Lazy(Context, /*MainFileOnly=*/false);
  Expected<std::unique_ptr<ir::Module>> Copy = ir::parse(ir::print(Printed.Form));
  if (!Copy)
    return Copy.takeError();
  const std::string Original = findingsOf(Lazy.Form), FromText = findingsOf(**Copy);
  if (Original != FromText)
    return createStringError("the unit gives\n" + Original + "but its text gives\n" + FromText);
  outs() << Original;
  return Error::success();
}

int main(int Count, const char **Words) {
  std::string Problem;
  auto Flags = clang::tooling::FixedCompilationDatabase::loadFromCommandLine(Count, Words, Problem);
  if (!Flags) {
    errs() << "usage: same-findings FILE... -- FLAGS\n" << Problem;
    return 2;
  }
  bool AllAgree = true;
  for (const char *File : ArrayRef(Words, Count).drop_front()) {
    clang::IgnoringDiagConsumer Silent;
    clang::tooling::ClangTool Tool(*Flags, std::string(File));
    Tool.setDiagnosticConsumer(&Silent);
    std::vector<std::unique_ptr<clang::ASTUnit>> Units;
    Tool.buildASTs(Units);
    if (Error Failed = Units.empty() ? createStringError("it cannot be parsed")
                                     : compare(Units.front()->getASTContext())) {
      errs() << File << ": " << toString(std::move(Failed)) << '\n';
      AllAgree = false;
    }
  }
  return AllAgree ? 0 : 1;
}
