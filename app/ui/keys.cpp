#include "ui/keys.hpp"

#include <algorithm>

#include "ui/editor/code_editor.hpp"
#include "ui/xray/xray_keys.hpp"

namespace warpbook::ui {
namespace {

constexpr ImGuiKeyChord kCtrl = ImGuiMod_Ctrl;
// Claimed, or ImGui would also act on some of them.
constexpr ImGuiInputFlags kEverywhere = ImGuiInputFlags_RouteGlobal;

int directionOf(int chordIndex) { return chordIndex % 2 == 0 ? -1 : 1; }

void changeLesson(Workbook& workbook, int chord) {
  const std::size_t index = workbook.pageIndex() + directionOf(chord);
  if (index < workbook.pages().size()) workbook.open(index);
}

void stepThroughCalls(Workbook& workbook, int chord) {
  Page& page = workbook.page();
  if (page.view != View::Steps) return page.show(View::Steps);
  page.goToCall(static_cast<std::ptrdiff_t>(page.call) + directionOf(chord));
}

void zoom(Workbook& workbook, int chord) {
  int& percent = workbook.preferences().zoomPercent;
  percent =
      chord == 0 ? 100 : std::clamp(percent + 10 * directionOf(chord - 1), kLeastZoom, kMostZoom);
}

void runAgain(Workbook& workbook, int) {
  if (workbook.showsPlayground()) return workbook.playground().ask(Playground::Mode::Run);
  workbook.runEdits();
}

void escape(Workbook& workbook, int) {
  if (workbook.showsXray()) return workbook.showXray(false);
  if (workbook.showsPlayground() && workbook.playground().isBusy())
    return workbook.playground().stop();
  if (workbook.activity() && !workbook.isRunningLadder()) return workbook.stop();
  workbook.preferences().presenting = false;
}

void edit(Workbook& workbook, int) {
  workbook.showXray(false);
  workbook.page().wantsEditor = true;
  workbook.preferences().presentsSource |= workbook.preferences().presenting;
}

void selectNextFinding(Workbook& workbook, int chord) {
  if (workbook.showsXray()) return workbook.xray().goToNextFinding(directionOf(chord));
  if (workbook.showsPlayground())
    return workbook.playground().selectNextFinding(directionOf(chord));
  const Page& page = workbook.page();
  const report::Report* report = page.reportInSight();
  if (report == nullptr || report->findings.empty()) return;
  const std::size_t count = report->findings.size();
  workbook.selectFinding(page.finding ? (*page.finding + count + directionOf(chord)) % count : 0);
}

// The editor claims the whole keyboard, but has no use for these.
bool worksWhileTyping(ImGuiKeyChord chord) {
  const int key = chord & ~ImGuiMod_Mask_;
  return ((chord & kCtrl) != 0 && key != ImGuiKey_Enter) ||
         (key >= ImGuiKey_F1 && key <= ImGuiKey_F12);
}

std::vector<Key> pageKeys() {
  return {
      {"step",
       "PageUp  PageDown",
       {ImGuiKey_PageUp, ImGuiKey_PageDown},
       [](Workbook& workbook, int chord) { workbook.turn(directionOf(chord)); },
       Scope::Course},
      {"lesson",
       "Ctrl+PageUp  PageDown",
       {kCtrl | ImGuiKey_PageUp, kCtrl | ImGuiKey_PageDown},
       changeLesson,
       Scope::Course},
      {"edit", "Ctrl+E", {kCtrl | ImGuiKey_E}, edit, Scope::Course},
      {"xray",
       "X",
       {ImGuiKey_X},
       [](Workbook& workbook, int) { workbook.showXray(!workbook.showsXray()); },
       Scope::All},
      {"focus", "Tab  Shift+Tab", {}, nullptr, Scope::All},
      {"press", "Space", {}, nullptr, Scope::All},
      {"slide", "Left  Right"},
      // While the keyboard's cursor is on a control, Enter presses that.
      {"run", "Enter", {ImGuiKey_Enter, kCtrl | ImGuiKey_Enter}, runAgain, Scope::All},
      {"check",
       "Ctrl+K",
       {kCtrl | ImGuiKey_K},
       [](Workbook& workbook, int) { workbook.playground().ask(Playground::Mode::Check); },
       Scope::Playground},
      {"finding",
       "Shift+F8  F8",
       {ImGuiMod_Shift | ImGuiKey_F8, ImGuiKey_F8},
       selectNextFinding,
       Scope::All},
      {"stop", "Esc", {ImGuiKey_Escape}, escape, Scope::All},
      {"reset",
       "Ctrl+R",
       {kCtrl | ImGuiKey_R},
       [](Workbook& workbook, int) { workbook.page().settings.clear(); }},
      {"view",
       "1  2  3  4",
       {ImGuiKey_1, ImGuiKey_2, ImGuiKey_3, ImGuiKey_4},
       [](Workbook& workbook, int chord) { workbook.page().show(static_cast<View>(chord)); }},
      {"call", "Comma  Period", {ImGuiKey_Comma, ImGuiKey_Period}, stepThroughCalls},
      {"pin", "P", {ImGuiKey_P}, [](Workbook& workbook, int) { workbook.page().togglePin(); }},
      {"scroll_text", "Ctrl+Up  Down", {}, nullptr, Scope::Course},
      {"scroll_source", "Alt+Up  Down", {}, nullptr, Scope::All},
      {"scroll_findings", "Ctrl+Up  Down", {}, nullptr, Scope::Playground},
      {"scroll_output", "Shift+Up  Down", {}, nullptr, Scope::Playground},
      {"scroll_picture", "Shift+Up  Down", {}, nullptr, Scope::Course},
      {"present",
       "F5",
       {ImGuiKey_F5},
       [](Workbook& workbook, int) { workbook.preferences().presenting ^= true; },
       Scope::All},
      {"open",
       "Ctrl+O",
       {kCtrl | ImGuiKey_O},
       [](Workbook& workbook, int) { workbook.askToPickFiles(); },
       Scope::All},
      {"playground",
       "Ctrl+P",
       {kCtrl | ImGuiKey_P},
       [](Workbook& workbook, int) { workbook.showPlayground(!workbook.showsPlayground()); },
       Scope::All},
      {"source",
       "S",
       {ImGuiKey_S},
       [](Workbook& workbook, int) { workbook.preferences().presentsSource ^= true; }},
      {"zoom",
       "Ctrl+Minus  Plus  0",
       {kCtrl | ImGuiKey_0, kCtrl | ImGuiKey_Minus, kCtrl | ImGuiKey_Equal,
        kCtrl | ImGuiKey_KeypadSubtract, kCtrl | ImGuiKey_KeypadAdd,
        kCtrl | ImGuiMod_Shift | ImGuiKey_Minus, kCtrl | ImGuiMod_Shift | ImGuiKey_Equal},
       zoom,
       Scope::All},
      {"theme",
       "Ctrl+T",
       {kCtrl | ImGuiKey_T},
       [](Workbook& workbook, int) { workbook.preferences().dark ^= true; },
       Scope::All},
      {"language",
       "Ctrl+L",
       {kCtrl | ImGuiKey_L},
       [](Workbook& workbook, int) { workbook.switchLanguage(); },
       Scope::All},
      {"list", "F1", {ImGuiKey_F1}, [](Workbook&, int) { ImGui::OpenPopup("keys"); }, Scope::All},
      {"quit", "Ctrl+Q", {}, nullptr, Scope::All},
      {"editor_run", "Ctrl+Enter", {}, nullptr, Scope::Editor},
      {"editor_leave", "Esc", {}, nullptr, Scope::Editor},
      {"editor_move", "Arrows  Home  End  PageUp  PageDown", {}, nullptr, Scope::Editor},
      {"editor_words", "Ctrl+Left  Right", {}, nullptr, Scope::Editor},
      {"editor_ends", "Ctrl+Home  End", {}, nullptr, Scope::Editor},
      {"editor_select", "Shift", {}, nullptr, Scope::Editor},
      {"editor_all", "Ctrl+A", {}, nullptr, Scope::Editor},
      {"editor_erase", "Ctrl+Backspace  Delete", {}, nullptr, Scope::Editor},
      {"editor_clipboard", "Ctrl+C  X  V", {}, nullptr, Scope::Editor},
      {"editor_undo", "Ctrl+Z", {}, nullptr, Scope::Editor},
      {"editor_redo", "Ctrl+Y  Ctrl+Shift+Z", {}, nullptr, Scope::Editor},
      {"editor_indent", "Tab  Shift+Tab", {}, nullptr, Scope::Editor},
      {"editor_comment", "Ctrl+/", {}, nullptr, Scope::Editor},
      {"editor_save", "Ctrl+S", {}, nullptr, Scope::Editor},
  };
}

}  // namespace

bool Key::worksIn(Workbook& workbook) const {
  if (scope == Scope::All) return true;
  if (workbook.showsXray())
    return scope == Scope::Xray || (scope == Scope::Course && !workbook.showsPlayground());
  if (workbook.showsPlayground()) return scope == Scope::Playground;
  return scope == Scope::Course || (scope == Scope::Lesson && !workbook.page().exerciseIndex);
}

const std::vector<Key>& allKeys() {
  static const std::vector<Key> keys = [] {
    std::vector<Key> all = xrayKeys();
    std::ranges::copy(pageKeys(), std::back_inserter(all));
    return all;
  }();
  return keys;
}

void obeyKeys(Workbook& workbook) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool typing = isTypingCode();
  if ((io.WantTextInput && !typing) || ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup))
    return;
  for (const Key& key : allKeys()) {
    if (!key.worksIn(workbook)) continue;
    for (int index = 0; index < std::ssize(key.chords); ++index) {
      const ImGuiKeyChord chord = key.chords[index];
      if (chord == ImGuiKey_Enter && io.NavVisible) continue;
      if (typing
              ? worksWhileTyping(chord) && ImGui::IsKeyChordPressed(chord)
              : ImGui::Shortcut(
                    chord, kEverywhere | (key.scope == Scope::Xray ? ImGuiInputFlags_Repeat : 0)))
        key.action(workbook, index);
    }
  }
}

void scrollByKeys(ImGuiKeyChord modifier) {
  constexpr ImGuiInputFlags kFlags = kEverywhere | ImGuiInputFlags_Repeat;
  const float distance = 3 * ImGui::GetFontSize();
  if (ImGui::Shortcut(modifier | ImGuiKey_UpArrow, kFlags))
    ImGui::SetScrollY(ImGui::GetScrollY() - distance);
  if (ImGui::Shortcut(modifier | ImGuiKey_DownArrow, kFlags))
    ImGui::SetScrollY(ImGui::GetScrollY() + distance);
}

}  // namespace warpbook::ui
