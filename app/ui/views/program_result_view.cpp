#include "ui/views/program_result_view.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "ui/draw/frame_trace.hpp"
#include "ui/views/findings_view.hpp"
#include "ui/views/outcome.hpp"
#include "wording/program_summary.hpp"
#include "wording/summary.hpp"

namespace warpbook::ui {
namespace {

using report::Report;

// A run that was stopped or refused has neither passed nor failed.
bool hasVerdict(const Report& report) {
  return !report.error || (!report.error->couldNotRun && report.error->name != "stopped");
}

void drawProgramVerdict(const Report& report, const Strings& say) {
  Box row = takeRow(px(36));
  Box badge{row.corner + px(0, 2), {row.size.x, px(32)}};
  if (hasVerdict(report)) drawBadge(report.passed(), badge);
  row.cutLeft(badge.corner.x - row.corner.x);
  const std::string summary = wording::programVerdict(report, say);
  trace::state("summary", summary);
  if (report.error && (report.error->couldNotRun || report.error->name == "compile-error"))
    return strong().drawIn(row.corner, row.size, summary);
  const Box first = row.cutTop(px(20));
  strong().drawIn(first.corner, first.size, summary);
  const Type type = muted(kSmallType - 1);
  const std::string device = wording::describe(report.device, say);
  const std::string words =
      say(report.program->checked ? "playground.checked_on" : "playground.ran_on", device);
  type.drawIn(row.corner, row.size, type.widthOf(words) <= row.size.x ? words : device);
}

void drawError(const session::Playground& playground, const report::Error& error,
               const Strings& say, Requests& asked) {
  const Report& report = *playground.report();
  if (!wording::needsExplanation(report)) return;
  std::string text = say(error.explanation);
  if (error.where.line != 0) text = "`" + wording::describe(error.where) + "`  " + text;
  notice(text, hasVerdict(report) ? colours().bad : colours().warning);
  trace::state("explanation", text);
  if (error.where.line != 0 &&
      pressable("error", {ImGui::GetItemRectMin(), ImGui::GetItemRectSize()}))
    asked.emplace_back(ask::PointAtProgramLine{error.where});
}

void drawProgramFindings(const session::Playground& playground, const Strings& say,
                         Requests& asked) {
  const Report& report = *playground.report();
  const session::Playground::Selection& selection = playground.selection();
  drawFindings(report.findings, playground.sources(),
               {selection.finding, selection.line, selection.cues}, say, asked);
  if (report.program->findingsOmitted > 0) {
    paragraph(say("check.findings_omitted", std::to_string(report.program->findingsOmitted)),
              muted());
  }
}

void drawLaunches(const report::ProgramRun& run, const Strings& say) {
  for (const report::LaunchGroup& group : run.launchGroups) {
    paragraph(RichText{{wording::describe(group, say)}}, code(kBodyType - 1, colours().cuda));
    const std::vector<wording::CountLine> lines = wording::countLines(group, say);
    Box rest = takeRow(px(21) * static_cast<float>(lines.size()) + px(4));
    bool striped = true;
    for (const wording::CountLine& line : lines) {
      Box row = rest.cutTop(px(21));
      if (std::exchange(striped, !striped)) row.fill(colours().well, px(4));
      row.cutLeft(px(8));
      const Box what = row.cutLeft(0.22F * row.size.x);
      const Box requests = row.cutLeft(0.36F * row.size.x, px(20));
      muted().drawIn(what.corner, what.size, line.what);
      Type{kSmallType}.drawIn(requests.corner, requests.size, line.requests, 1);
      Type{kSmallType}.drawIn(row.corner, row.size, line.cost);
    }
  }
  if (run.launchesUngrouped > 0)
    paragraph(say("check.launches_omitted", std::to_string(run.launchesUngrouped)), muted());
  paragraph(say("playground.about_counts"), muted());
}

// The first is what matters most.
std::vector<Tab> tabsFor(const session::Playground& playground, const Strings& say) {
  std::vector<Tab> items;
  if (playground.report() == nullptr) return items;
  const Report& report = *playground.report();
  const auto offer = [&](const char* name, std::uint64_t count) {
    if (count == 0) return;
    items.push_back({name, say(std::string("playground.") + name) + " " +
                               grouped(static_cast<std::int64_t>(count))});
  };
  offer("findings", report.findings.size());
  offer("launches", report.launches.size() + report.program->launchesOmitted);
  offer("notes", report.notes.size());
  if (!playground.compilerOutput().empty())
    items.push_back({"compiler", say("playground.compiler")});
  const bool hasEnded = !playground.isBusy() && report.program->exitStatus;
  if (playground.showsSpeed() || (hasEnded && (report.speed || !report.failed())))
    items.push_back(speedTab(playground.speed(), say));
  return items;
}

}  // namespace

void ProgramResultView::draw(const session::Playground& playground, const SpeedContent& speed,
                             const Box& box, Requests& asked) {
  const Strings& say = speed.say;
  const Panel card("verdict", box, Panel::Look::Card, kNoScrolling);
  const Report* report = playground.report();
  if (playground.isBusy()) {
    drawActivity(playground.activity(), takeRow(px(36)), say);
  } else if (report != nullptr) {
    drawProgramVerdict(*report, say);
    if (report->error) drawError(playground, *report->error, say, asked);
  } else {
    paragraph(say("playground.not_run"), muted(kBodyType - 1));
  }
  const std::vector<Tab> items = tabsFor(playground, say);
  wantedHeight_ = items.empty() ? ImGui::GetCursorPosY() + px(4) : FLT_MAX;
  if (report == nullptr || items.empty()) return;

  if (std::exchange(runsSeen_, playground.runsEnded()) != playground.runsEnded()) tab_.clear();
  if (playground.selection().cues.contains(Cue::ScrollToFinding)) tab_ = "findings";
  std::string chosen = playground.showsSpeed() ? "speed" : tab_;
  const std::string shown = items[tabs("verdict", items, chosen)].name;
  if (chosen != "speed") tab_ = chosen;
  if ((chosen == "speed") != playground.showsSpeed())
    asked.emplace_back(ask::ShowProgramSpeed{chosen == "speed"});
  trace::state("tab", shown);
  if (shown == "speed") {
    if (!speed_.draw(speed, asked)) wantedHeight_ = ImGui::GetCursorPosY() + px(4);
    return;
  }
  if (shown == "compiler") {
    const float above = ImGui::GetCursorPosY();
    wantedHeight_ = above + px(14) +
                    compiler_.draw("compiler", playground.compilerOutput(), playground.revision(),
                                   OutputView::Start::AtTop);
    return;
  }
  const Panel scrolling(shown.c_str(), remainingBox());
  scrollByKeys(ImGuiMod_Ctrl);
  const float top = ImGui::GetWindowPos().y - box.corner.y;
  if (shown == "findings") drawProgramFindings(playground, say, asked);
  if (shown == "launches") drawLaunches(*report->program, say);
  if (shown == "notes") {
    for (const report::Note& note : report->notes) {
      notice(say(note.text), colours().warning);
    }
  }
  wantedHeight_ = top + ImGui::GetCursorPosY() + px(8);
}

}  // namespace warpbook::ui
