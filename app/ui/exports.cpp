#include "ui/exports.hpp"

#include "base/numbers.hpp"
#include "base/words.hpp"
#include "classroom/exporter/exporter.hpp"
#include "report/json.hpp"
#include "text/encoding.hpp"

namespace warpbook::ui {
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

// `write` returns what to tell the reader.
void tellOutcome(Workbook& workbook, const std::function<report::Phrase()>& write) {
  try {
    workbook.tell(write());
  } catch (const Problem& problem) {
    workbook.warn(problem.phrase());
  } catch (const std::filesystem::filesystem_error& error) {
    workbook.warn(phraseOf(error));
  }
}

void save(Workbook& workbook, const std::string& extension, const std::string& content) {
  tellOutcome(workbook, [&] {
    const Path file = exportFile(workbook.page(), extension);
    writeAtomically(file, content);
    return report::Phrase{"export.saved", {file}};
  });
}

}  // namespace

Path exportFile(const Page& page, const std::string& extension) {
  const bool edited = page.result && !page.result->order.job.edits.empty();
  return newName(page.lesson->id + (edited ? "-edited" : ""), extension);
}

void exportProgram(Workbook& workbook) {
  const Page& page = workbook.page();
  exporter::Program program{*page.lesson, page.settings, {}, workbook.language()};
  tellOutcome(workbook, [&] {
    report::Edits texts;
    for (const Document* document : page.documents) {
      if (document->isGone() || !document->isEdited()) continue;
      program.edits[document->path()] = document->bytes();
      texts[document->path()] = document->text();
    }
    if (page.result && page.result->order.job.edits == texts) program.trial = page.report();
    const Path folder = newName(page.lesson->id + (program.edits.empty() ? "" : "-edited"), "");
    exporter::writeProgram(workbook.layout(), program, folder);
    return report::Phrase{"export.saved", {folder}};
  });
}

void exportAnswers(Workbook& workbook) {
  if (!workbook.desk().saveAll()) return workbook.warn({"export.unsaved"});
  std::vector<const course::Lesson*> lessons;
  for (const Page& page : workbook.pages()) {
    lessons.push_back(page.lesson);
  }
  tellOutcome(workbook, [&] {
    const Path folder = newName(std::string(course::kAnswers), "");
    const std::size_t count = exporter::writeAnswers(lessons, folder).size();
    return report::Phrase{"export.answers_written", {std::to_string(count), folder}};
  });
}

void exportJson(Workbook& workbook) {
  const Page& page = workbook.page();
  const report::Sweep* sweep = sweepInSight(page);
  save(workbook, ".json",
       (sweep != nullptr ? report::toJson(*sweep)
                         : report::toJson(withEditsNoted(page), workbook.say())) +
           "\n");
}

void exportCsv(Workbook& workbook) {
  const Page& page = workbook.page();
  const report::Sweep* sweep = sweepInSight(page);
  save(workbook, ".csv",
       report::toCsv(
           sweep != nullptr
               ? *sweep
               : report::Sweep{page.lesson->id, "", {report::Measurement::of(*page.report())}}));
}

std::string commandLineOf(Workbook& workbook) {
  const Page& page = workbook.page();
  std::string line =
      "warpbook " + joinWords({page.lesson->id}) + " --step " + std::to_string(page.step + 1);
  const report::Values values =
      course::resolve(page.lesson->parameters, page.settings, workbook.deviceKind());
  for (const auto& [name, value] : page.settings) {
    line += " --set " + joinWords({name + "=" + report::toString(values.at(name))});
  }
  if (page.view != View::Picture)
    line += " --view " + std::string(kViewNames[static_cast<std::size_t>(page.view)]);
  if (page.lesson->isOfPack) line += " --pack " + joinWords({page.lesson->recipe.root});
  if (workbook.device() != nullptr && !workbook.device()->host.empty())
    line += " --via " + joinWords({workbook.linkCommand()});
  if (!readInAssumedEncoding().empty())
    line += " --encoding " + joinWords({encodingSetting().encoding()});
  if (workbook.preferences().careful) line += " --careful";
  if (workbook.device() != nullptr)
    line += " --device " + devices::deviceArgument(*workbook.device());
  return line + " --lang " + workbook.language();
}

}  // namespace warpbook::ui
