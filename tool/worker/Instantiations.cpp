//===- Instantiations.cpp - Which templates are compiled, and when? -------===//

#include "tool/worker/Instantiations.h"
#include "tool/worker/SerialProgram.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace mpilint {
namespace {

class SystemTemplateDelay : public PPCallbacks {
public:
  explicit SystemTemplateDelay(LangOptions &Language) : Language(Language) {}

  void FileChanged(SourceLocation, FileChangeReason, SrcMgr::CharacteristicKind Kind,
                   FileID) override {
    Language.DelayedTemplateParsing = SrcMgr::isSystem(Kind);
  }

private:
  LangOptions &Language;
};

} // namespace

Instantiations::Instantiations(Sema &Semantics, std::function<const Job &()> Unit)
    : Semantics(Semantics), Unit(std::move(Unit)), System(Semantics.getSourceManager()) {}

void Instantiations::consider(FunctionDecl &Function) {
  auto &Queue = Semantics.PendingInstantiations;
  if (Queue.empty() || Queue.back().first != &Function)
    return;
  if (!System.needsInstantiation(Function))
    Queue.pop_back();
  else if (Ahead)
    Ahead->push_back(Queue.back());
}

bool Instantiations::performAhead() {
  auto &Queue = Semantics.PendingInstantiations;
  if (Queue.empty())
    return false;
  Ahead.emplace(Queue.begin(), Queue.end());
  Semantics.PerformPendingInstantiations();
  // A later header may bring the definition that is lacking so far.
  for (const Request &Each : *Ahead)
    if (const auto *Function = dyn_cast<FunctionDecl>(Each.first);
        !Function || !Function->isDefined())
      Queue.push_back(Each);
  Ahead.reset();
  return true;
}

void Instantiations::ReadPendingInstantiations(SmallVectorImpl<Request> &) {
  if (Semantics.PendingInstantiations.empty() || Unit().Shown.Module)
    return;
  if (Inquiry Project(Unit().Options.Project);
      isSerialProgram(Semantics.getASTContext(), Project)) {
    Semantics.PendingInstantiations.clear();
    // Or else a template that is given a lambda would be missed, as no other unit can define it.
    Semantics.UndefinedButUsed.clear();
    Asked = Project.questions();
  }
}

void delaySystemTemplates(Preprocessor &PP, LangOptions &Language) {
  PP.addPPCallbacks(std::make_unique<SystemTemplateDelay>(Language));
}

} // namespace mpilint
