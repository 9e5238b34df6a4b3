#include "ui/views/program_source_view.hpp"

#include <algorithm>
#include <utility>

#include "ui/draw/frame_trace.hpp"
#include "ui/speed/speed_marks.hpp"
#include "ui/views/marking.hpp"
#include "ui/views/page_document.hpp"
#include "wording/program_summary.hpp"

namespace warpbook::ui {
namespace {

constexpr std::size_t kLongestLineDrawn = 2000;

using LineFollower = std::function<int(int)>;

// `follow` takes a line of the text that was run to where it is now, or to 0.
Marks marksOf(const session::Playground& playground, const LineFollower& follow,
              const Strings& say) {
  Marks marks;
  const session::Playground::Selection& selection = playground.selection();
  const std::string& file = selection.file;
  const auto lineOf = [&](const report::SourceLine& where) {
    return where.file == file ? follow(where.line) : 0;
  };
  marks.pointed = lineOf(selection.line);
  const report::Report* report = playground.report();
  if (report == nullptr) return marks;
  for (const report::Finding& finding : report->findings) {
    const Flaw flaw{finding.isError(), wording::titleOf(finding, say)};
    marks.flaws.try_emplace(lineOf(finding.where), flaw);
    // Only in a race is the other line as much at fault.
    if (finding.kind == report::FindingKind::Race && finding.other)
      marks.flaws.try_emplace(lineOf(*finding.other), flaw);
  }
  for (const diagnosis::Remark& remark : playground.compilerRemarks()) {
    marks.flaws.try_emplace(lineOf(remark.where), remark.isError, remark.text);
  }
  if (report->error) {
    Flaw& flaw = marks.flaws[lineOf(report->error->where)];
    if (flaw.label.empty() || !flaw.isError) flaw = {true, wording::verdictSummary(*report, say)};
  }
  marks.flaws.erase(0);
  if (playground.showsSpeed() && playground.speed().current() != nullptr)
    addSpeedMarks(*report->speed, file, follow, say, marks);
  return marks;
}

Tab tabOfFile(const session::Playground& playground, const std::string& file) {
  const report::Report* report = playground.report();
  const bool flawed =
      report != nullptr && std::ranges::any_of(report->findings, [&](const report::Finding& each) {
        return each.where.file == file && each.isError();
      });
  const Document* document = playground.documentNamed(file);
  const std::string label =
      document != nullptr ? tabLabelOf(*document) : Path(file).filename().string();
  return {file, label + (flawed ? " ✗" : ""), 0, "`" + (playground.folder() / file).string() + "`"};
}

// The program in front has a tab for each of its files, and any other has one.
void drawTabs(const session::Playground& playground, Requests& asked) {
  const std::vector<session::OpenProgram>& programs = playground.tabs().all();
  std::vector<Tab> items;
  std::map<std::string, std::size_t> others;
  for (std::size_t index = 0; index < programs.size(); ++index) {
    if (index == playground.tabs().frontIndex()) {
      for (const std::string& file : playground.fileNames()) {
        items.push_back(tabOfFile(playground, file));
      }
      continue;
    }
    const Path first = programs[index].folder / programs[index].files.front();
    const Document* document = playground.documentAt(first);
    items.push_back({std::to_string(index + 1),
                     document != nullptr ? tabLabelOf(*document) : first.filename().string(), 0,
                     "`" + first.string() + "`"});
    others[items.back().name] = index;
  }
  std::string chosen = playground.selection().file;
  tabs("program", items, chosen);
  if (chosen == playground.selection().file) return;
  if (others.contains(chosen)) {
    asked.emplace_back(ask::ShowProgram{others[chosen]});
  } else {
    asked.emplace_back(ask::ShowProgramFile{chosen});
  }
}

void drawFileButtons(const session::Playground& playground, Box& row, const Strings& say,
                     Requests& asked) {
  const auto quiet = [&](const std::string& name, const std::string& label, const char* about) {
    const bool pressed =
        button(name, row.cutLeft(buttonWidth(label) - px(6)), label, Emphasis::Quiet);
    if (about != nullptr && ImGui::IsItemHovered()) tooltip(say(about));
    return pressed;
  };
  const auto menu = [&](const std::string& name) {
    const Box opener{row.corner, {px(340), row.size.y}};
    if (quiet(name, say("playground." + name) + " ▼", nullptr)) ImGui::OpenPopup(name.c_str());
    return beginMenu(name, opener, opener.size.x);
  };
  if (menu("new")) {
    drawTemplateItems(say, asked);
    ImGui::EndPopup();
  }
  if (quiet("open", say("playground.open"), "playground.about_open"))
    asked.emplace_back(ask::PickFiles{});
  if (menu("recent")) {
    drawRecentItems(playground, asked);
    ImGui::EndPopup();
  }
  if (quiet("save", say("playground.save"), "playground.about_save"))
    asked.emplace_back(ask::SaveEdits{});
  if (quiet("save-as", say("playground.save_as"), nullptr)) asked.emplace_back(ask::PickNewName{});
  if (quiet("close-program", say("playground.close"), "playground.about_close"))
    asked.emplace_back(ask::CloseProgram{});
}

}  // namespace

void drawTemplateItems(const Strings& say, Requests& asked) {
  for (const std::string name : session::kTemplates) {
    if (menuItem("template." + name, say("template." + name)))
      asked.emplace_back(ask::NewProgram{name});
  }
}

void drawRecentItems(const session::Playground& playground, Requests& asked) {
  const std::vector<saved::ListedProgram>& recent = playground.tabs().recent();
  for (std::size_t index = 0; index < recent.size(); ++index) {
    const Path first = recent[index].folder / recent[index].files.front();
    if (menuItem("recent." + std::to_string(index + 1),
                 (first.parent_path().filename() / first.filename()).string()))
      asked.emplace_back(ask::OpenRecent{index});
    if (ImGui::IsItemHovered()) tooltip("`" + first.string() + "`");
  }
}

int ProgramSourceView::drawUneditable(const session::Playground& playground, const Marks& marks,
                                      Requests& asked) {
  const session::Playground::Selection& selection = playground.selection();
  const std::pair shown(playground.revision(), selection.file);
  if (std::exchange(linesOf_, shown) != shown) {
    const std::string* text = playground.textRun(selection.file);
    lines_ = split(replaced(text != nullptr ? *text : "", "\t", "    "), '\n');
    for (std::string& line : lines_) {
      if (line.size() > kLongestLineDrawn) line.replace(kLongestLineDrawn, std::string::npos, "…");
    }
  }
  return drawCodePane(playground.folder() / selection.file, lines_, marks,
                      takeCue(selection.cues, Cue::ScrollToLines, asked));
}

void ProgramSourceView::draw(const session::Playground& playground,
                             const session::Proofreader& proofreader, const Box& box,
                             const Strings& say, Requests& asked) {
  const Panel card("program", box, Panel::Look::Card, kNoScrolling);
  Box row = takeRow(px(24));
  const ImVec2 below = ImGui::GetCursorScreenPos();
  drawFileButtons(playground, row, say, asked);
  ImGui::SetCursorScreenPos(below - px(0, 4));
  drawTabs(playground, asked);

  const session::Playground::Selection& selection = playground.selection();
  Document* document = playground.documentNamed(selection.file);
  const std::string* ran = playground.textRun(selection.file);
  const LineFollower follow = [&](int line) {
    return document != nullptr && ran != nullptr ? document->follow(*ran, line) : line;
  };
  Marks marks = marksOf(playground, follow, say);
  int clicked = 0;
  if (document != nullptr) {
    addProof(proofreader.proofOf(document), playground.report(), marks);
    clicked = editing_.draw({.document = *document,
                             .name = document->path(),
                             .marks = marks,
                             .cues = selection.cues,
                             .say = say,
                             .isRunSlow = playground.isBusy(),
                             .isOwnFile = true,
                             .isUnnamed = playground.isUnnamed()},
                            asked);
  } else {
    notice(say("playground.not_editable", std::to_string(saved::kLargestEdit >> 10)),
           colours().warning);
    clicked = drawUneditable(playground, marks, asked);
  }
  if (clicked == 0) return;
  report::SourceLine line{selection.file, clicked};
  if (document != nullptr && ran != nullptr) line.line = document->lineBefore(*ran, clicked);
  // A line may have a slowdown and no finding.
  asked.emplace_back(ask::SelectFindingOn{line});
  if (playground.showsSpeed()) asked.emplace_back(ask::GoToLine{line});
}

}  // namespace warpbook::ui
