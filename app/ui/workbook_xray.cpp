// The part of Workbook that tells the X-ray what to look into.
#include "ui/workbook.hpp"

namespace warpbook::ui {

std::string Workbook::nameOfPage() {
  if (showsPlayground_) return playground_.folder() / join(playground_.files(), " ");
  const ExercisePage* exercise = page().exercise();
  return exercise != nullptr ? exercise->answer->path() : page().lesson->id;
}

bool Workbook::canShowXray() const { return !showsPlayground_ || !playground_.isEmpty(); }

void Workbook::showXray(bool shown) {
  showsXray_ = shown;
  if (!shown || showsPlayground_) return;
  // It is of the text in sight, and not of an older one.
  for (Document* document : page().documentsInSight()) {
    desk_.offer(*document);
  }
}

void Workbook::showXray(const report::Finding& finding) {
  if (!finding.culprit) return;
  showsXray_ = true;
  xray_.goTo(nameOfPage(), finding);
}

void Workbook::aimXray() {
  if (const auto finding = playground_.takeInspection()) showXray(*finding);
  if (!showsXray() || !device_) return xray_.rest();
  const report::Device& simulator = devices()->simulator;
  if (showsPlayground_) return xray_.look({nameOfPage(), playground_.subject()}, simulator);
  const std::optional<report::Job> job = jobInSight(report::DeviceKind::Simulator);
  if (!job) return showXray(false);
  const auto sources = [&] {
    std::vector<report::SourceFile> files;
    for (const Document* document : page().documentsInSight()) {
      if (!document->isGone()) files.push_back({document->path(), document->offered()});
    }
    return files;
  };
  Xray::Page shown{nameOfPage(), {*job}, sources};
  if (const ExercisePage* exercise = page().exercise()) {
    shown.conclude = [judged = exercise->exercise](report::Report report) {
      return answer_check::conclude(*judged, std::move(report)).report;
    };
  }
  xray_.look(shown, simulator);
}

}  // namespace warpbook::ui
