#include "ui/exports.hpp"

#include "base/numbers.hpp"
#include "base/words.hpp"
#include "report/json.hpp"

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
  return report;
}

void save(Workbook& workbook, const std::string& extension, const std::string& content) {
  try {
    const Path file = exportFile(workbook.page(), extension);
    writeAtomically(file, content);
    workbook.tell({"export.saved", {file}});
  } catch (const Problem& problem) {
    workbook.warn(problem.phrase());
  }
}

}  // namespace

Path exportFile(const Page& page, const std::string& extension) {
  const Path home = environmentVariable("HOME");
  if (home.empty()) throw Problem("file.no_home", {"HOME"});
  std::error_code ignored;
  const Path folder = is_directory(home / "Downloads", ignored) ? home / "Downloads" : home;
  const bool edited = page.result && !page.result->order.job.edits.empty();
  return unusedName(folder / ("warpbook-" + page.lesson->id + (edited ? "-edited" : "") +
                              currentTime("-%Y%m%d-%H%M%S") + extension));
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
  if (workbook.preferences().careful) line += " --careful";
  if (workbook.device() != nullptr)
    line += " --device " + runner::deviceArgument(*workbook.device());
  return line + " --lang " + workbook.language();
}

}  // namespace warpbook::ui
