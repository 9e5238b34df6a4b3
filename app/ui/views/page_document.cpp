#include "ui/views/page_document.hpp"

#include <algorithm>

#include "ui/speed/speed_marks.hpp"
#include "ui/views/marking.hpp"

namespace warpbook::ui {
namespace {

// The file of the rung before this one's; null if there is none.
const Document* rungBefore(const Page& page, const Document& document) {
  const course::Rung* rung = page.lesson->rungIn(document.path());
  if (rung == nullptr || rung == page.lesson->ladder->rungs.data()) return nullptr;
  return *std::ranges::find(page.documents, (rung - 1)->source, &Document::path);
}

}  // namespace

std::string tabLabelOf(const Document& document) {
  if (!document.isEdited()) return document.name();
  return document.name() + (document.isGone() || document.isOfAnOlderCourse() ? " ⚠" : " •");
}

void drawPageDocument(EditingView& view, const OpenPage& open, Document& document,
                      const std::set<int>& lit, bool rescroll, Requests& asked) {
  const Page& page = open.page;
  const report::Report* report = page.reportInSight();
  const std::string& ran = page.textRun(document);
  EditingView::Content content{.document = document,
                               .name = page.lesson->id + document.path(),
                               .cues = page.cues,
                               .say = open.say,
                               .preferences = &open.preferences,
                               .rungBefore = rungBefore(page, document),
                               .rescroll = rescroll,
                               .isRunSlow = open.runs.slowActivity.has_value()};
  Marks& marks = content.marks;
  for (const int line : lit) {
    marks.lit.insert(document.follow(document.courseText(), line));
  }
  marks.lit.erase(0);
  if (page.pointedLine.file == document.path())
    marks.pointed = document.follow(ran, page.pointedLine.line);
  if (report != nullptr)
    marks.flaws = flawsOf(*report, document, ran, page.exercise() != nullptr, open.say);
  const session::Profile* profile = page.view == View::Speed ? open.speed.state.current() : nullptr;
  if (profile != nullptr) {
    addSpeedMarks(
        profile->speed, document.path(), [&](int line) { return document.follow(ran, line); },
        open.say, marks);
  }
  addProof(open.proofreader.proofOf(&document), report, marks);

  const int clicked = view.draw(content, asked);
  if (clicked == 0) return;
  if (const auto finding =
          report != nullptr ? findingOn(clicked, *report, document, ran) : std::nullopt) {
    asked.emplace_back(ask::SelectFinding{*finding});
  } else if (const auto* slowdown = slowdownOn(clicked, profile, document, ran)) {
    asked.emplace_back(ask::GoToLine{slowdown->where});
  } else {
    view.enterAt(document, clicked);
  }
}

}  // namespace warpbook::ui
