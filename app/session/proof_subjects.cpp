#include "session/proof_subjects.hpp"

namespace warpbook::session {

Proofreader::Subject proofSubjectOf(const Page& page, const report::Device& simulator) {
  const editing::Document* document = page.documentShown();
  if (document == nullptr || document->isGone()) return {};
  const auto order = [&page, &simulator, document]() -> ProofOrder {
    if (const ExercisePage* exercise = page.exercise())
      return page.orderToJudge(*exercise, document->text(), simulator);
    return Order{page.lesson->job(page.settings, simulator.kind, {}, page.typedEdits()), simulator};
  };
  return {document, document->path(), order, document->text() == document->offered()};
}

Proofreader::Subject proofSubjectOf(const Playground& playground, const report::Device& simulator) {
  const std::string& name = playground.selection().file;
  const editing::Document* document = playground.documentNamed(name);
  if (document == nullptr) return {};
  const auto order = [&playground, &simulator]() -> ProofOrder {
    return ProgramToBuild{playground.jobFor(ProgramMode::Check), simulator};
  };
  const std::string* ran = playground.textRun(name);
  return {document, name, order, ran != nullptr && *ran == document->text()};
}

}  // namespace warpbook::session
