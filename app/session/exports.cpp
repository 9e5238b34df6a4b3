#include "session/exports.hpp"

#include "base/numbers.hpp"
#include "base/problem.hpp"
#include "base/words.hpp"
#include "classroom/exporter/exporter.hpp"
#include "report/json.hpp"
#include "text/encoding.hpp"
#include "text/source_text.hpp"

namespace warpbook::session {
namespace {

const report::Sweep* sweepInSight(const Page& page) {
  const auto found = page.sweeps.find(page.sweepParameter);
  return page.view == View::Sweep && found != page.sweeps.end() && !found->second.points.empty()
             ? &found->second
             : nullptr;
}

report::Report withEditsNoted(const Page& page) {
  report::Report report = *page.report();
  for (const auto& [path, text] : page.result->order.job.edits) {
    report.notes.push_back({{"editor.result_edited", {path}}});
  }
  if (const std::vector<std::string> names = readInAssumedEncoding(); !names.empty())
    report.notes.push_back({encodingNote(names)});
  return report;
}

Path newName(const std::string& what, const std::string& extension) {
  const Path home = environmentVariable("HOME");
  if (home.empty()) throw Problem("file.no_home", {"HOME"});
  std::error_code ignored;
  const Path folder = is_directory(home / "Downloads", ignored) ? home / "Downloads" : home;
  return unusedName(folder / ("warpbook-" + what + currentTime("-%Y%m%d-%H%M%S") + extension));
}

report::Phrase saveExport(const Page& page, const std::string& extension,
                          const std::string& content) {
  const Path file = exportFile(page, extension);
  writeAtomically(file, content);
  return {"export.saved", {file}};
}

}  // namespace

Path exportFile(const Page& page, const std::string& extension) {
  const bool edited = page.result && !page.result->order.job.edits.empty();
  return newName(page.lesson->id + (edited ? "-edited" : ""), extension);
}

report::Phrase exportProgram(const Page& page, const Layout& layout, const std::string& language) {
  exporter::Program program{*page.lesson, page.settings, {}, language};
  report::Edits texts;
  for (const editing::Document* document : page.documents) {
    if (document->isGone() || !document->isEdited()) continue;
    program.edits[document->path()] = document->bytes();
    texts[document->path()] = document->text();
  }
  if (page.result && page.result->order.job.edits == texts) program.trial = page.report();
  const Path folder = newName(page.lesson->id + (program.edits.empty() ? "" : "-edited"), "");
  exporter::writeProgram(layout, program, folder);
  return {"export.saved", {folder}};
}

report::Phrase exportAnswers(const std::vector<Page>& pages) {
  std::vector<const course::Lesson*> lessons;
  lessons.reserve(pages.size());
  for (const Page& page : pages) {
    lessons.push_back(page.lesson.get());
  }
  const Path zip = newName(std::string(course::kAnswers), ".zip");
  const std::size_t count = exporter::writeAnswers(lessons, zip).size();
  return {"export.answers_written", {std::to_string(count), zip}};
}

report::Phrase exportJson(const Page& page) {
  const report::Sweep* sweep = sweepInSight(page);
  const std::string json = sweep != nullptr
                               ? report::toJson(*sweep)
                               : report::toJson(withEditsNoted(page), page.text.strings);
  return saveExport(page, ".json", json + "\n");
}

report::Phrase exportCsv(const Page& page) {
  if (const report::Sweep* sweep = sweepInSight(page))
    return saveExport(page, ".csv", report::toCsv(*sweep));
  const report::Sweep oneRun{page.lesson->id, "", {report::Measurement::of(*page.report())}};
  return saveExport(page, ".csv", report::toCsv(oneRun));
}

std::string commandLineOf(const Page& page, const DeviceSelection& devices,
                          const Preferences& preferences) {
  std::string line = "warpbook " + joinWords({page.lesson->id, "--step", page.currentStep().id});
  const report::Values values =
      course::chosenValues(page.lesson->parameters, page.settings, devices.kind());
  // The step would bring back one of its own settings that the reader has cleared.
  report::Values named = page.settings;
  named.merge(report::Values(page.currentStep().opening.settings));
  for (const auto& [name, value] : named) {
    line += " --set " + joinWords({name + "=" + report::toString(values.at(name))});
  }
  if (page.view != View::Picture)
    line += " --view " + std::string(kViewNames[static_cast<std::size_t>(page.view)]);
  if (page.lesson->isOfPack) line += " --pack " + joinWords({page.lesson->recipe.root});
  if (devices.device() != nullptr && !devices.device()->host.empty())
    line += " --via " + joinWords({devices.linkCommand()});
  if (!readInAssumedEncoding().empty())
    line += " --encoding " + joinWords({encodingSetting().encoding()});
  if (preferences.careful) line += " --careful";
  if (devices.device() != nullptr)
    line += " --device " + joinWords({devices::deviceArgument(*devices.device())});
  return line + " --lang " + preferences.language;
}

}  // namespace warpbook::session
