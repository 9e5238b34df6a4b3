#include "ui/views/editing_view.hpp"

#include <algorithm>
#include <utility>

#include "ui/draw/frame_trace.hpp"
#include "ui/editor/diff_pane.hpp"
#include "ui/editor/sheet.hpp"

namespace warpbook::ui {
namespace {

constexpr float kBarHeight = 22;

// Smaller than a button, and cut from the right of the bar.
bool link(const std::string& name, Box& bar, const std::string& label, bool on = false) {
  const Type type = strong(kSmallType - 1, on ? colours().onAccent : colours().accent);
  const Box box = bar.cutRight(type.widthOf(label) + px(14), px(2));
  const bool pressed = pressable(name, box);
  if (on || ImGui::IsItemHovered()) box.fill(on ? colours().accent : colours().well, px(5));
  type.drawIn(box.corner, box.size, label, 0.5F);
  return pressed;
}

using Action = ask::ForDocument::Action;

void askFor(Document& document, Action action, Requests& asked, int version = 0) {
  asked.emplace_back(ask::ForDocument{&document, action, version});
}

void drawFailure(Document& document, const Strings& say, Requests& asked) {
  const report::Phrase failure = document.failure();
  if (failure.empty()) return;
  const bool isOfEncoding = failure.key.starts_with("encoding.");
  const std::string text =
      say(isOfEncoding ? "encoding.not_saved" : "editor.not_saved", say(failure));
  notice(text, colours().bad);
  trace::state("unsaved", text);
  if (!isOfEncoding || !document.isInAssumedEncoding()) return;
  Box row = takeRow(px(kBarHeight));
  if (link("convert", row, say("encoding.convert"))) askFor(document, Action::ConvertToUtf8, asked);
}

// Some words differ for the reader's own file.
std::string wordsFor(const EditingView::Content& content, const std::string& key) {
  return content.say((content.isOwnFile ? "own_file." : "editor.") + key, content.document.name());
}

}  // namespace

void EditingView::toggle(Shown wanted) {
  shown_ = shown_ == wanted ? Shown::Code : wanted;
  scrollsDiff_ = true;
}

void EditingView::enterAt(Document& document, int line) {
  document.buffer().moveTo(document.buffer().endOf(line - 1));
  editor_.enter();
}

int EditingView::draw(const Content& content, Requests& asked) {
  Document& document = content.document;
  const bool finding = takeCue(content.cues, Cue::FindInEditor, asked);
  const bool entering = takeCue(content.cues, Cue::EnterEditor, asked);
  bool scrolls = takeCue(content.cues, Cue::ScrollToLines, asked);
  const Document* before = content.rungBefore;
  const bool nothingToCompare = (shown_ == Shown::OwnChanges && !document.isEdited()) ||
                                (shown_ == Shown::CourseChanges && !document.isOfAnOlderCourse()) ||
                                (shown_ == Shown::RungChanges && before == nullptr);
  const bool turned = std::exchange(document_, &document) != &document;
  // A reader who is comparing rungs goes on doing so at the next one.
  if ((turned && shown_ != Shown::RungChanges) || nothingToCompare || entering || finding ||
      scrolls)
    shown_ = Shown::Code;
  scrollsDiff_ = scrollsDiff_ || turned;
  if (takeCue(content.cues, Cue::ShowRungDiff, asked) && before != nullptr && !entering) {
    shown_ = Shown::RungChanges;
    scrollsDiff_ = true;
    scrolls = false;
  }
  if (entering) editor_.enter();
  if (finding) editor_.find();

  drawUpdateNotice(content, asked);
  drawFailure(document, content.say, asked);
  // Code needs the card's margins more than the card does.
  Box rest{remainingBox().corner - px(7, 2), remainingBox().size + px(14, 8)};
  const Box pane = rest.cutTop(rest.size.y - px(kBarHeight + 4));
  int clicked = 0;
  if (shown_ == Shown::Code) {
    clicked = drawCode(
        content, pane,
        scrolls || (content.rescroll && !editor_.isFocused() && !document.isEdited()), asked);
  } else if (shown_ == Shown::RungChanges) {
    // The first lines of a rung always differ: they say what it does.
    const int first = content.marks.lit.empty() ? 0 : *content.marks.lit.begin();
    drawDiffPane("diff", pane, before->text(), document.text(), std::exchange(scrollsDiff_, false),
                 first);
  } else {
    drawDiffPane("diff", pane, document.original(),
                 shown_ == Shown::OwnChanges ? document.text() : document.courseText(),
                 std::exchange(scrollsDiff_, false));
  }
  rest.cutTop(1, px(3)).fill(colours().line);
  drawBar(content, rest, asked);
  return clicked;
}

void EditingView::drawUpdateNotice(const Content& content, Requests& asked) {
  Document& document = content.document;
  const Strings& say = content.say;
  if (document.isGone()) {
    notice(say("editor.gone", document.name()), colours().warning);
    trace::state("update", "gone");
  }
  if (!document.isOfAnOlderCourse()) return;
  notice(wordsFor(content, "updated"), colours().warning);
  trace::state("update", "changed");
  Box row = takeRow(px(kBarHeight));
  if (link("take-new", row, say("editor.take_new"))) askFor(document, Action::Reset, asked);
  if (link("keep-mine", row, say("editor.keep_mine"))) askFor(document, Action::KeepMine, asked);
  if (link("see-update", row, say("editor.see_update"), shown_ == Shown::CourseChanges))
    toggle(Shown::CourseChanges);
}

int EditingView::drawCode(const Content& content, const Box& box, bool reveal, Requests& asked) {
  Document& document = content.document;
  // The course's text decides the size, which so stays the same while the reader types.
  CodeEditor::Look look{content.isOwnFile
                            ? kSmallType
                            : codeSizeToFit(editing::linesOf(document.courseText()), box.size.x),
                        content.marks};
  for (const DiffLine& line : document.changesFrom(document.original())) {
    if (line.before == 0) look.changed.insert(line.after);
  }
  look.reveal = reveal;
  look.ownsFindKeys = content.isOwnFile;

  const CodeEditor::Outcome outcome =
      editor_.draw(content.name, box, document.buffer(), look, content.say);
  if (document.buffer().takeRefusal()) askFor(document, Action::Refuse, asked);
  if (outcome.requests.save) asked.emplace_back(ask::SaveEdits{});
  if (outcome.requests.run && content.isOwnFile) {
    asked.emplace_back(ask::RunProgram{});
  } else if (outcome.requests.run) {
    asked.emplace_back(ask::Run{});
  }
  if (outcome.requests.escape && content.isRunSlow) {
    asked.push_back(content.isOwnFile ? session::Request(ask::StopProgram{}) : ask::Stop{});
  } else if (outcome.requests.escape) {
    editor_.leave();
  }
  return outcome.clickedFlaw;
}

void EditingView::drawBar(const Content& content, Box bar, Requests& asked) {
  const Document& document = content.document;
  const Strings& say = content.say;
  const Preferences* preferences = content.preferences;
  const ImVec2 end = bar.end();
  if (link("file-menu", bar, wordsFor(content, "menu"))) {
    versions_ = document.file() != nullptr ? document.file()->versions() : decltype(versions_){};
    ImGui::OpenPopup("file");
  }
  if (preferences != nullptr && !preferences->presenting &&
      link("enlarge", bar, say(preferences->enlargesEditor ? "editor.shrink" : "editor.enlarge")))
    asked.emplace_back(ask::Toggle{&Preferences::enlargesEditor});
  if (document.isEdited() &&
      link("changes", bar, say("editor.changes"), shown_ == Shown::OwnChanges))
    toggle(Shown::OwnChanges);
  if (content.rungBefore != nullptr &&
      link("rung-diff", bar, say("ladder.diff"), shown_ == Shown::RungChanges))
    toggle(Shown::RungChanges);
  drawState(content, bar);
  drawMenu(content, {bar.corner, end - bar.corner}, asked);
}

void EditingView::drawState(const Content& content, const Box& bar) const {
  const Document& document = content.document;
  const Strings& say = content.say;
  std::vector<std::string> parts;
  if (shown_ == Shown::RungChanges) {
    parts.push_back(say("ladder.about_diff", content.rungBefore->name()));
  } else if (shown_ != Shown::Code) {
    parts.push_back(wordsFor(content, shown_ == Shown::OwnChanges ? "about_own" : "about_update"));
  } else {
    if (document.isEdited() && document.file() != nullptr && document.failure().empty())
      parts.push_back(document.isSaved()
                          ? wordsFor(content, content.isUnnamed ? "unnamed" : "saved")
                          : say("editor.saving"));
    parts.push_back(editor_.isFocused() ? wordsFor(content, "hint_typing")
                                        : say("editor.hint_idle"));
  }
  muted(kSmallType - 1).drawIn(bar.corner + px(7, 0), bar.size - px(7, 0), join(parts, " · "));
  trace::state("saved", document.isSaved() ? "yes" : "no");
}

void EditingView::drawMenu(const Content& content, const Box& opener, Requests& asked) {
  if (!ImGui::IsPopupOpen("file")) return;
  Document& document = content.document;
  const Strings& say = content.say;
  // Upwards, since the bar may be at the window's foot.
  ImGui::SetNextWindowPos({opener.end().x, opener.corner.y - px(6)}, ImGuiCond_Always, {1, 1});
  const float room = std::max(opener.corner.y - px(6 + kGap), px(100));
  ImGui::SetNextWindowSizeConstraints({px(400), 0}, {px(400), room});
  if (!ImGui::BeginPopup("file")) return;
  if (const saved::EditFile* file = document.file(); file != nullptr && !content.isOwnFile) {
    if (menuItem("open-outside", say("editor.open_outside")))
      askFor(document, Action::OpenOutside, asked);
    if (menuItem("copy-path", say("editor.copy_path"))) askFor(document, Action::CopyPath, asked);
    ImGui::Indent(px(kMenuIndent));
    paragraph(RichText{{file->path()}}, muted(kSmallType - 1));
    ImGui::Unindent(px(kMenuIndent));
    ImGui::Separator();
  }
  ImGui::BeginDisabled(!document.isEdited());
  if (menuItem("reset-file", wordsFor(content, "reset"))) askFor(document, Action::Reset, asked);
  ImGui::EndDisabled();
  for (const auto& [number, time] : versions_) {
    if (menuItem("version." + std::to_string(number),
                 say("editor.restore", std::to_string(number), time)))
      askFor(document, Action::Restore, asked, number);
  }
  ImGui::EndPopup();
}

}  // namespace warpbook::ui
