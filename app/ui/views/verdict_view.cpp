#include "ui/views/verdict_view.hpp"

#include <algorithm>

#include "classroom/answer_check/summary.hpp"
#include "ui/draw/frame_trace.hpp"
#include "ui/views/findings_view.hpp"
#include "ui/views/outcome.hpp"
#include "wording/summary.hpp"

namespace warpbook::ui {
namespace {

using answer_check::Judgement;

constexpr float kWidthForTwoColumns = 600;
constexpr std::size_t kMostShownBytes = 4000;

// The bar is the count, and the stroke across it the goal.
void drawGoal(const answer_check::GoalResult& result, const Strings& say) {
  const auto goal =
      static_cast<float>(result.goal.hasMost() ? result.goal.atMost : result.goal.atLeast);
  const auto counted = static_cast<float>(result.counted.value_or(0));
  ImU32 colour =
      result.counted && !result.goal.allows(*result.counted) ? colours().bad : colours().muted;
  if (result.met) colour = colours().good;
  paragraph(answer_check::describe(result.goal, say), {kBodyType - 1});
  Box row = takeRow(px(18));
  const std::string count = (result.met ? "✓ " : "") + answer_check::countOf(result, say);
  const Box words = row.cutRight(std::min(row.size.x, px(170)), px(10));
  strong(kSmallType, colour).drawIn(words.corner, words.size, count);
  trace::state("count", count);
  const float scale = row.size.x / std::max({1.25F * goal, counted, 1.0F});
  Box{row.corner + px(0, 4), {row.size.x, px(10)}}.fill(colours().well, px(3));
  Box{row.corner + px(0, 4), {counted * scale, px(10)}}.fill(colour, px(3));
  Box{row.corner + ImVec2(goal * scale, 0), {px(2), row.size.y}}.fill(colours().text);
}

void drawWrongElements(const answer_check::CaseResult& result, const Strings& say) {
  for (const report::Verification& verification : result.wrong) {
    paragraph(wording::describe(verification, say), {kBodyType - 1});
    ImGui::Indent(px(14));
    for (const auto& mismatch : verification.firstWrong) {
      paragraph(wording::describe(mismatch, say), {kSmallType, colours().bad});
    }
    ImGui::Unindent(px(14));
  }
}

void drawVerbatim(const std::string& text) {
  paragraph(
      RichText{{text.substr(0, kMostShownBytes) + (text.size() > kMostShownBytes ? "…" : "")}},
      code(kSmallType - 1));
}

void drawLabelled(const std::string& label, const std::string& text) {
  if (text.empty()) return;
  paragraph(label, strong(kSmallType, colours().muted));
  drawVerbatim(text);
}

void drawFailingCase(const answer_check::CaseResult& result, const Strings& say) {
  if (result.launches.empty()) return;
  const std::string launches = join(wording::launchLines({.launches = result.launches}), "`, `");
  const std::string words = say("practice.failing_case", result.inputs, launches);
  paragraph(words, {kBodyType - 1});
  trace::state("failing_case", words);
}

void drawReasons(const OpenPage& open, const Judgement& judgement, Requests& asked) {
  const Strings& say = open.say;
  const report::Report& report = judgement.report;
  const std::string advice = answer_check::advice(judgement, say);
  const answer_check::CaseResult* failed = judgement.failedCase();
  if (failed != nullptr) drawFailingCase(*failed, say);
  if (!advice.empty()) paragraph(advice, {kBodyType - 1});
  if (report.passed()) paragraph(say("practice.well_done"), {kBodyType - 1});
  if (report.error && report.findings.empty() && !report.error->detail.empty())
    drawVerbatim(report.error->detail);
  const Page& page = open.page;
  drawFindings(report.findings, report.program ? report.program->sources : page.textsRun(),
               {page.finding, page.pointedLine, page.cues}, say, asked);
  if (failed != nullptr) drawWrongElements(*failed, say);
  // A program that is wrong needs the room for its output.
  for (const answer_check::GoalResult& goal : judgement.goals) {
    if (failed == nullptr || !report.program) drawGoal(goal, say);
  }
  if (!report.compilerWarnings.empty()) {
    paragraph(say("practice.warnings"), strong(kSmallType, colours().warning));
    drawVerbatim(report.compilerWarnings);
  }
  drawLabelled(say("report.output"), report.output);
  if (failed == nullptr) return;
  drawLabelled(say("trial.expected_begins"), failed->expectedExcerpt);
  drawLabelled(say("trial.input_begins"), failed->inputExcerpt);
}

void drawCases(const Judgement& judgement, const Strings& say) {
  if (judgement.cases.empty()) return;
  paragraph(say("practice.cases"), strong(kSmallType, colours().muted));
  std::string traced;
  for (std::size_t index = 0; index < judgement.cases.size(); ++index) {
    const answer_check::CaseResult& result = judgement.cases[index];
    const bool right = result.reason.empty();
    const ImU32 colour = right ? colours().good : colours().bad;
    const float width = ImGui::GetContentRegionAvail().x - px(42);
    const Paragraph inputs({{result.isHidden ? say("trial.hidden") : result.inputs}},
                           code(kSmallType - 1), width);
    const Paragraph outcome({{right ? "" : say(result.outcome)}}, strong(kSmallType - 1, colour),
                            width);
    const Box row = takeRow(inputs.size().y + outcome.size().y);
    if (row.hovered()) tooltip("`" + answer_check::describe(result, say) + "`");
    strong(kSmallType, colour)
        .drawIn(row.corner, {px(40), inputs.lineHeight()},
                (right ? "✓ " : "✗ ") + std::to_string(index + 1));
    inputs.draw(row.corner + px(38, 0));
    outcome.draw(row.corner + ImVec2(px(38), inputs.size().y));
    traced += right ? '+' : '-';
  }
  trace::state("cases", traced);
}

void drawVerdictTabs(const OpenPage& open, const Box& row, Requests& asked) {
  const bool showsSpeed = open.page.view == View::Speed;
  const std::vector<Tab> items = {{"verdict", open.say("speed_tab.verdict")},
                                  speedTab(open.speed.state, open.say)};
  const Panel panel("views", row, Panel::Look::Bare, kNoScrolling);
  const std::string shown = items[showsSpeed ? 1 : 0].name;
  std::string chosen = shown;
  tabs("view", items, chosen);
  trace::state("view", shown);
  if (chosen != shown) asked.emplace_back(ask::ShowView{showsSpeed ? View::Picture : View::Speed});
}

void drawJudgement(const OpenPage& open, const ExercisePage& shown, SpeedView& speed,
                   Requests& asked) {
  const Strings& say = open.say;
  const Judgement& judgement = *shown.judgement;
  Box row = takeRow(px(30));
  const bool hasRoomBeside = row.size.x >= px(kWidthForTwoColumns);
  const Box tabRow = hasRoomBeside ? row.cutRight(px(156), px(8)) : takeRow(px(26));
  const ImVec2 below = ImGui::GetCursorScreenPos();
  drawVerdictTabs(open, tabRow, asked);
  ImGui::SetCursorScreenPos(below);
  drawBadge(judgement.report.passed(), row);
  strong().drawIn(row.corner, row.size, answer_check::headline(judgement, say));
  if (open.page.view == View::Speed) {
    speed.draw(open.speed, asked);
    return;
  }
  const bool stale = shown.judged != shown.answer->text();
  const bool ofStarter = shown.judged == shown.answer->courseText();
  const std::string origin = say(ofStarter ? "practice.of_starter" : "practice.of_answer") +
                             (stale ? " " + say("practice.stale") : "");
  paragraph(origin, {kSmallType - 1, stale ? colours().warning : colours().muted});
  trace::state("origin", origin);
  trace::state("reason", judgement.reason);

  Box rest = remainingBox();
  const bool beside = rest.size.x >= px(kWidthForTwoColumns) && !judgement.cases.empty();
  const Box cases =
      beside ? rest.cutRight(std::clamp(0.3F * rest.size.x, px(190), px(260)), px(14)) : Box{};
  {
    const Panel scrolling(shown.exercise->id.c_str(), rest);
    scrollByKeys(ImGuiMod_Shift);
    drawReasons(open, judgement, asked);
    if (!beside) drawCases(judgement, say);
  }
  if (!beside) return;
  const Panel scrolling("cases", cases);
  drawCases(judgement, say);
}

void drawInvitationToCheck(const ExercisePage& shown, const Strings& say) {
  const Panel scrolling("invitation", remainingBox());
  const std::string kind = course::nameOf(shown.exercise->kind);
  const std::string words =
      say(shown.answer->isEdited() ? "practice.held" : "practice.unchecked." + kind);
  notice(words, colours().accent);
  trace::state("origin", words);
  for (const course::Goal& goal : shown.exercise->goals) {
    paragraph(answer_check::describe(goal, say), {kBodyType - 1});
  }
}

}  // namespace

void drawVerdict(const OpenPage& open, const ExercisePage& shown, const Box& box, SpeedView& speed,
                 Requests& asked) {
  const Panel card("verdict", box, Panel::Look::Card, kNoScrolling);
  const std::optional<process::Activity> slow = open.runs.slowActivity;
  if (shown.judgement) {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, slow ? 0.35F : 1);
    drawJudgement(open, shown, speed, asked);
    ImGui::PopStyleVar();
  } else if (shown.isHeld() && !slow) {
    drawInvitationToCheck(shown, open.say);
  }
  if (slow) drawActivityOver(*slow, box, open.say);
}

}  // namespace warpbook::ui
