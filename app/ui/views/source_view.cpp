#include "ui/views/source_view.hpp"

#include "ui/views/page_document.hpp"

#include <algorithm>
#include <utility>

#include "ui/draw/code_pane.hpp"
#include "ui/draw/frame_trace.hpp"
#include "ui/draw/syntax.hpp"
#include "ui/editor/sheet.hpp"

namespace warpbook::ui {
namespace {

constexpr std::string_view kPtx = "PTX";
constexpr std::string_view kSass = "SASS";

constexpr float kFrameHeight = 74;  // the tabs and the bar
constexpr std::size_t kFewestLines = 8;
constexpr std::size_t kMostLinesNeeded = 18;
constexpr std::size_t kMostLinesAbove = 10;

std::set<int> litLinesOf(const Page& page, std::size_t source) {
  const course::Step& step = page.lesson->steps[page.step];
  const bool hasOwnMarks = page.view == View::Steps || page.view == View::Speed;
  return step.source == source && !hasOwnMarks ? step.litLines : std::set<int>{};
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

// Null unless the step shows one over its own source, and that is in sight.
const Document* kernelAbove(const Page& page) {
  const course::Step& step = page.currentStep();
  const bool isInSight = step.kernelAbove && page.documents[*step.source]->path() == page.source;
  return isInSight ? page.documents[*step.kernelAbove] : nullptr;
}

// The version that runs, or else the first file.
std::string sourceForAStepWithout(const Page& page) {
  const course::Rung* rung =
      page.report() != nullptr ? page.lesson->rungChosenBy(page.report()->values) : nullptr;
  return rung != nullptr ? rung->source : page.documents.front()->path();
}

// Without its comments at the top.
std::vector<std::string> codeOf(const Document& document) {
  std::vector<std::string> lines = editing::linesOf(document.text());
  const auto isFiller = [](const std::string& line) {
    return line.empty() || line.starts_with("//");
  };
  lines.erase(lines.begin(), std::ranges::find_if_not(lines, isFiller));
  while (!lines.empty() && lines.back().empty()) {
    lines.pop_back();
  }
  lines.resize(std::min(lines.size(), kMostLinesAbove));
  return lines;
}

float codeSizeOf(const Document& document, float paneWidth) {
  return codeSizeToFit(editing::linesOf(document.courseText()), paneWidth - px(10));
}

// It is only read here. A click opens it in the editor.
void drawKernelAbove(const Document& kernel, float size, Requests& asked) {
  const std::vector<std::string> lines = codeOf(kernel);
  const float pitch = px(size + 3);
  Box box = takeRow(pitch * static_cast<float>(lines.size()) + px(6));
  if (pressable("kernel-above", box)) asked.emplace_back(ask::ShowSource{kernel.path()});
  box.fill(tint(colours().well, 0.7F), px(6));
  muted(kSmallType - 1)
      .drawIn({box.corner.x, box.end().y - pitch - px(3)}, {box.size.x - px(8), pitch},
              kernel.name(), 1);
  box.cutTop(px(4));
  for (const std::string& line : lines) {
    drawCodeLine(box.cutTop(pitch).corner + px(23, 0), line, size);
  }
}

}  // namespace

Heights SourceView::heightsAt(const OpenPage& open, float width) {
  const Page& page = open.page;
  const Document* shown = page.documentShown();
  const float pitch = px((shown != nullptr ? codeSizeOf(*shown, width) : kSmallType) + 3);
  const auto heightOf = [&](std::size_t lines) {
    return px(kFrameHeight) + pitch * static_cast<float>(lines);
  };
  if (shown == nullptr) return {heightOf(kFewestLines + 6), heightOf(60)};
  const std::set<int>& lit = page.currentStep().litLines;
  const std::size_t all = std::max(editing::linesOf(shown->courseText()).size(), kFewestLines);
  const std::size_t span = lit.empty() ? all : *lit.rbegin() - *lit.begin() + 3;
  const Document* above = kernelAbove(page);
  const std::size_t more = above != nullptr ? codeOf(*above).size() + 1 : 0;
  const std::size_t needed = std::clamp(span, kFewestLines, kMostLinesNeeded);
  return {heightOf(more + std::min(all, needed)), heightOf(more + all)};
}

void SourceView::draw(const OpenPage& open, const Listings& listings, const Box& box,
                      Requests& asked) {
  const Panel card("source", box, Panel::Look::Card, kNoScrolling);
  const Page& page = open.page;
  const std::vector<course::Source>& sources = page.lesson->sources;
  std::vector<Tab> items;
  items.reserve(page.documents.size());
  std::string kernelFile;
  for (const Document* document : page.documents) {
    if (open.sight.showsSource(*document))
      items.push_back({document->path(), tabLabelOf(*document)});
  }
  for (const course::Source& source : sources) {
    const bool preferred =
        source.path == page.source || (source.path == kernelFile_ && kernelFile != page.source);
    if (source.isKernel() && (kernelFile.empty() || preferred)) kernelFile = source.path;
  }
  kernelFile_ = kernelFile;
  for (const auto& [listing, tool] : {std::pair(kPtx, Tool::Ptx), std::pair(kSass, Tool::Sass)}) {
    const std::string name(listing);
    if (!kernelFile_.empty() && open.sight.shows(tool))
      items.push_back({name, name, 0, open.say("about." + name)});
  }
  if (items.empty()) return;

  const bool leavesListing =
      page.cues.contains(Cue::EnterEditor) && (page.source == kPtx || page.source == kSass);
  std::string chosen = leavesListing ? kernelFile_ : page.source;
  if (chosen.empty()) chosen = sourceForAStepWithout(page);
  const std::size_t shown = tabs("source", items, chosen);
  if (chosen != page.source) asked.emplace_back(ask::ShowSource{chosen});
  trace::state("tab", items[shown].label);
  const auto document = std::ranges::find(page.documents, items[shown].name, &Document::path);
  if (document == page.documents.end())
    return drawListing(open, listings, items[shown].name, asked);
  const Document* above = kernelAbove(page);
  if (above != nullptr && box.size.y >= heightsAt(open, box.size.x).least - px(100))
    drawKernelAbove(*above, codeSizeOf(**document, box.size.x), asked);
  const ImVec2 before = std::exchange(size_, box.size);
  drawPageDocument(editing_, open, **document, litLinesOf(page, document - page.documents.begin()),
                   before != box.size, asked);
}

void SourceView::drawListing(const OpenPage& open, const Listings& listings,
                             const std::string& kind, Requests& asked) const {
  const Strings& say = open.say;
  const session::Listing* listing =
      listings.device != nullptr
          ? listings.compilations.listing(open.page, *listings.device, kernelFile_)
          : nullptr;
  if (listing == nullptr) {
    asked.emplace_back(ask::MakeListing{kernelFile_});
    paragraph(say("activity.compiling"), muted(kBodyType));
    return;
  }
  if (!listing->problem.empty()) {
    notice(say(listing->problem), colours().bad);
    return;
  }
  paragraph(say(kind == kPtx ? "ui.about_ptx" : "ui.about_sass", Path(kernelFile_).filename(),
                std::to_string(listings.device->capability)) +
                (open.page.edits().empty() ? "" : " " + say("editor.listing_edited")),
            muted());
  const std::vector<std::string> lines = readableLines(kind == kPtx ? listing->ptx : listing->sass);
  trace::state("listing", join(lines, "\n"));
  drawCodePane(kernelFile_ + kind, lines, {}, false);
}

}  // namespace warpbook::ui
