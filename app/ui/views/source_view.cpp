#include "ui/views/source_view.hpp"

#include <algorithm>
#include <utility>

#include "ui/draw/code_pane.hpp"
#include "ui/platform/trace.hpp"

namespace warpbook::ui {
namespace {

constexpr std::string_view kPtx = "PTX";
constexpr std::string_view kSass = "SASS";

std::set<int> litLinesOf(const Page& page, std::size_t source) {
  const course::Step& step = page.lesson->steps[page.step];
  return step.source == source && page.view != View::Steps ? step.litLines : std::set<int>{};
}

// Without what only a debugger reads, and without the assembler's wide margins.
std::vector<std::string> readableLines(const std::string& listing) {
  std::vector<std::string> lines;
  for (const std::string& line : split(listing, '\n')) {
    std::string tidy;
    for (const char character : line) {
      const bool blank = character == ' ' || character == '\t';
      if (!blank || !tidy.ends_with("  "))
        tidy += blank ? std::string(character == '\t' ? "  " : " ") : std::string(1, character);
    }
    const std::string_view text =
        std::string_view(tidy).substr(std::min(tidy.find_first_not_of(' '), tidy.size()));
    if (text.starts_with(".section") && text.find(".debug") != std::string_view::npos) break;
    const bool noise = text.empty() || text.starts_with("//") || text.starts_with(".loc ") ||
                       text.starts_with(".file") || text.starts_with(".section") ||
                       text.ends_with("NOP;");
    if (!noise) lines.push_back(tidy);
  }
  return lines;
}

}  // namespace

void SourceView::draw(Workbook& workbook, const Box& box) {
  const Panel card("source", box, Panel::Look::Card, kNoScrolling);
  Page& page = workbook.page();
  const std::vector<course::Source>& sources = page.lesson->sources;
  std::vector<Tab> items;
  items.reserve(page.documents.size());
  std::string kernelFile;
  for (const Document* document : page.documents) {
    items.push_back({document->path(), tabLabelOf(*document)});
  }
  for (const course::Source& source : sources) {
    const bool preferred =
        source.path == page.source || (source.path == kernelFile_ && kernelFile != page.source);
    if (source.isKernel() && (kernelFile.empty() || preferred)) kernelFile = source.path;
  }
  kernelFile_ = kernelFile;
  for (const std::string_view listing : {kPtx, kSass}) {
    if (!kernelFile_.empty()) items.push_back({std::string(listing), std::string(listing)});
  }

  if (page.wantsEditor && (page.source == kPtx || page.source == kSass)) page.source = kernelFile_;
  const std::size_t shown = tabs("source", items, page.source);
  trace::state("tab", items[shown].label);
  if (shown >= page.documents.size()) {
    drawListing(workbook, items[shown].name);
    return;
  }
  editing_.draw(workbook, *page.documents[shown], litLinesOf(page, shown),
                std::exchange(height_, box.size.y) != box.size.y);
}

void SourceView::drawListing(Workbook& workbook, const std::string& kind) const {
  const wording::Strings& say = workbook.say();
  const ListingOutcome* outcome = workbook.listing(kernelFile_);
  if (outcome == nullptr) {
    paragraph(say("activity.compiling"), muted(kBodyType));
    return;
  }
  if (!outcome->problem.empty()) {
    notice(say(outcome->problem), colours().bad);
    return;
  }
  paragraph(say(kind == kPtx ? "ui.about_ptx" : "ui.about_sass", Path(kernelFile_).filename(),
                std::to_string(workbook.device()->capability)) +
                (workbook.page().edits().empty() ? "" : " " + say("editor.listing_edited")),
            muted());
  const std::vector<std::string> lines =
      readableLines(kind == kPtx ? outcome->listing.ptx : outcome->listing.sass);
  trace::state("listing", join(lines, "\n"));
  drawCodePane(kernelFile_ + kind, lines, {}, false);
}

}  // namespace warpbook::ui
