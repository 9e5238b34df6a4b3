#include "ui/views/keys.hpp"

#include "ui/editor/code_editor.hpp"

namespace warpbook::ui {
namespace {

constexpr ImGuiKeyChord kCtrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord kShift = ImGuiMod_Shift;

// Two keys for a request that has a direction.
template <class Request>
std::vector<Chord> backAndForth(ImGuiKeyChord back, ImGuiKeyChord forth, int distance = 1) {
  return {{back, Request{-distance}}, {forth, Request{distance}}};
}

std::vector<Key> xrayKeys() {
  return {
      {"xray_line", "Comma  Period", Scope::Xray,
       backAndForth<ask::StepByLine>(ImGuiKey_Comma, ImGuiKey_Period)},
      {"xray_barrier", "Shift+Comma  Period", Scope::Xray,
       backAndForth<ask::StepByBarrier>(kShift | ImGuiKey_Comma, kShift | ImGuiKey_Period)},
      {"xray_ends",
       "Home  End",
       Scope::Xray,
       {{ImGuiKey_Home, ask::Seek{0}}, {ImGuiKey_End, ask::Seek{PTRDIFF_MAX}}}},
      {"xray_play", "K", Scope::Xray, {{ImGuiKey_K, ask::TogglePlaying{}}}},
      {"xray_thread", "[  ]", Scope::Xray,
       backAndForth<ask::MoveByThreads>(ImGuiKey_LeftBracket, ImGuiKey_RightBracket)},
      {"xray_warp", "Shift+[  ]", Scope::Xray,
       backAndForth<ask::MoveByThreads>(kShift | ImGuiKey_LeftBracket,
                                        kShift | ImGuiKey_RightBracket, xray::kLanes)},
  };
}

std::vector<Key> pageKeys() {
  return {
      {"step", "PageUp  PageDown", Scope::Course,
       backAndForth<ask::Turn>(ImGuiKey_PageUp, ImGuiKey_PageDown)},
      {"lesson", "Ctrl+PageUp  PageDown", Scope::Course,
       backAndForth<ask::ChangeLesson>(kCtrl | ImGuiKey_PageUp, kCtrl | ImGuiKey_PageDown)},
      {"edit", "Ctrl+E", Scope::Course, {{kCtrl | ImGuiKey_E, ask::EnterEditor{}}}},
      {"xray", "X", Scope::All, {{ImGuiKey_X, ask::ToggleXray{}}}},
      {"focus", "Tab  Shift+Tab", Scope::All},
      {"press", "Space", Scope::All},
      {"slide", "Left  Right", Scope::Lesson},
      // While the keyboard's cursor is on a control, Enter presses that.
      {"run",
       "Enter",
       Scope::All,
       {{ImGuiKey_Enter, ask::Run{}}, {kCtrl | ImGuiKey_Enter, ask::Run{}}}},
      {"check",
       "Ctrl+K",
       Scope::Playground,
       {{kCtrl | ImGuiKey_K, ask::RunProgram{session::ProgramMode::Check}}}},
      {"profile",
       "Ctrl+M",
       Scope::Playground,
       {{kCtrl | ImGuiKey_M, ask::RunProgram{session::ProgramMode::Profile}}}},
      {"finding", "Shift+F8  F8", Scope::All,
       backAndForth<ask::SelectNextFinding>(kShift | ImGuiKey_F8, ImGuiKey_F8)},
      {"stop", "Esc", Scope::All, {{ImGuiKey_Escape, ask::Escape{}}}},
      {"reset", "Ctrl+R", Scope::Lesson, {{kCtrl | ImGuiKey_R, ask::ResetSettings{}}}},
      {"view",
       "1  2  3  4  5",
       Scope::Lesson,
       {{ImGuiKey_1, ask::ShowView{View::Picture}},
        {ImGuiKey_2, ask::ShowView{View::Steps}},
        {ImGuiKey_3, ask::ShowView{View::Sweep}},
        {ImGuiKey_4, ask::ShowView{View::Occupancy}},
        {ImGuiKey_5, ask::ShowView{View::Speed}}}},
      {"call", "Comma  Period", Scope::Lesson,
       backAndForth<ask::StepThroughCalls>(ImGuiKey_Comma, ImGuiKey_Period)},
      {"pin", "P", Scope::Lesson, {{ImGuiKey_P, ask::TogglePin{}}}},
      {"scroll_text", "Ctrl+Up  Down", Scope::Course},
      {"scroll_source", "Alt+Up  Down", Scope::All},
      {"scroll_findings", "Ctrl+Up  Down", Scope::Playground},
      {"scroll_output", "Shift+Up  Down", Scope::Playground},
      {"scroll_picture", "Shift+Up  Down", Scope::Course},
      {"present", "F5", Scope::All, {{ImGuiKey_F5, ask::Toggle{&Preferences::presenting}}}},
      {"open", "Ctrl+O", Scope::All, {{kCtrl | ImGuiKey_O, ask::PickFiles{}}}},
      {"new",
       "Ctrl+N",
       Scope::Playground,
       {{kCtrl | ImGuiKey_N, ask::NewProgram{session::kTemplates.front()}}}},
      {"save",
       "Ctrl+S  Ctrl+Shift+S",
       Scope::Playground,
       {{kCtrl | ImGuiKey_S, ask::SaveEdits{}}, {kCtrl | kShift | ImGuiKey_S, ask::PickNewName{}}}},
      {"close", "Ctrl+W", Scope::Playground, {{kCtrl | ImGuiKey_W, ask::CloseProgram{}}}},
      {"program", "Ctrl+PageUp  PageDown", Scope::Playground,
       backAndForth<ask::ChangeProgram>(kCtrl | ImGuiKey_PageUp, kCtrl | ImGuiKey_PageDown)},
      {"edit", "Ctrl+E", Scope::Playground, {{kCtrl | ImGuiKey_E, ask::EnterEditor{}}}},
      {"playground", "Ctrl+P", Scope::All, {{kCtrl | ImGuiKey_P, ask::TogglePlayground{}}}},
      {"source", "S", Scope::Lesson, {{ImGuiKey_S, ask::Toggle{&Preferences::presentsSource}}}},
      {"maximise",
       "T  C  V",
       Scope::Course,
       {{ImGuiKey_T, ask::Maximise{Pane::Text}},
        {ImGuiKey_C, ask::Maximise{Pane::Code}},
        {ImGuiKey_V, ask::Maximise{Pane::Picture}}}},
      {"all_tools", "A", Scope::Course, {{ImGuiKey_A, ask::Toggle{&Preferences::allTools}}}},
      {"reveal", "R", Scope::Lesson, {{ImGuiKey_R, ask::RevealStep{}}}},
      {"search",
       "Ctrl+F",
       Scope::All,
       {{kCtrl | ImGuiKey_F, ask::ShowDialog{session::Dialog::Search, "", true}}}},
      {"start", "Ctrl+H", Scope::All, {{kCtrl | ImGuiKey_H, ask::ShowStart{}}}},
      {"zoom",
       "Ctrl+Minus  Plus  0",
       Scope::All,
       {{kCtrl | ImGuiKey_0, ask::Zoom{0}},
        {kCtrl | ImGuiKey_Minus, ask::Zoom{-1}},
        {kCtrl | ImGuiKey_Equal, ask::Zoom{1}},
        {kCtrl | ImGuiKey_KeypadSubtract, ask::Zoom{-1}},
        {kCtrl | ImGuiKey_KeypadAdd, ask::Zoom{1}},
        {kCtrl | kShift | ImGuiKey_Minus, ask::Zoom{-1}},
        {kCtrl | kShift | ImGuiKey_Equal, ask::Zoom{1}}}},
      {"theme", "Ctrl+T", Scope::All, {{kCtrl | ImGuiKey_T, ask::Toggle{&Preferences::dark}}}},
      {"language", "Ctrl+L", Scope::All, {{kCtrl | ImGuiKey_L, ask::SwitchLanguage{}}}},
      {"list", "F1", Scope::All},
      {"quit", "Ctrl+Q", Scope::All},
      {"editor_run", "Ctrl+Enter", Scope::Editor},
      {"editor_leave", "Esc", Scope::Editor},
      {"editor_move", "Arrows  Home  End  PageUp  PageDown", Scope::Editor},
      {"editor_words", "Ctrl+Left  Right", Scope::Editor},
      {"editor_ends", "Ctrl+Home  End", Scope::Editor},
      {"editor_select", "Shift", Scope::Editor},
      {"editor_all", "Ctrl+A", Scope::Editor},
      {"editor_erase", "Ctrl+Backspace  Delete", Scope::Editor},
      {"editor_clipboard", "Ctrl+C  X  V", Scope::Editor},
      {"editor_undo", "Ctrl+Z", Scope::Editor},
      {"editor_redo", "Ctrl+Y  Ctrl+Shift+Z", Scope::Editor},
      {"editor_indent", "Tab  Shift+Tab", Scope::Editor},
      {"editor_comment", "Ctrl+/", Scope::Editor},
      {"editor_find", "Ctrl+F  Ctrl+H", Scope::Editor},
      {"editor_next", "F3  Shift+F3", Scope::Editor},
      {"editor_line", "Ctrl+G", Scope::Editor},
      {"editor_select_line", "Ctrl+L", Scope::Editor},
      {"editor_move_lines", "Alt+Up  Down", Scope::Editor},
      {"editor_duplicate", "Ctrl+D", Scope::Editor},
      {"editor_complete", "Ctrl+Space", Scope::Editor},
      {"editor_save", "Ctrl+S", Scope::Editor},
  };
}

// The editor claims the whole keyboard, but has no use for these.
bool worksWhileTyping(ImGuiKeyChord chord) {
  const int key = chord & ~ImGuiMod_Mask_;
  return ((chord & kCtrl) != 0 && !isEditorsOwn(chord)) ||
         (key >= ImGuiKey_F1 && key <= ImGuiKey_F12);
}

bool isChordPressed(ImGuiKeyChord chord, bool repeats) {
  if (chord == ImGuiKey_Enter && ImGui::GetIO().NavVisible) return false;
  if (isTypingCode()) return worksWhileTyping(chord) && ImGui::IsKeyChordPressed(chord);
  // Claimed everywhere, or ImGui would also act on some of them.
  return ImGui::Shortcut(chord,
                         ImGuiInputFlags_RouteGlobal | (repeats ? ImGuiInputFlags_Repeat : 0));
}

}  // namespace

bool Key::worksOn(const session::Screen& screen, const Page& page) const {
  // There, its key opens the editor's bar for replacing.
  if (std::string_view(name) == "start") return !screen.is<session::PlaygroundScreen>();
  if (scope == Scope::All) return true;
  if (screen.is<session::XrayScreen>())
    return scope == Scope::Xray || (scope == Scope::Course && !screen.isOfPlayground());
  if (screen.isOfPlayground()) return scope == Scope::Playground;
  // A clicker has only the keys that turn the page.
  if (screen.is<session::StartScreen>()) return std::string_view(name) == "step";
  return scope == Scope::Course || (scope == Scope::Lesson && !page.exerciseIndex);
}

const std::vector<Key>& allKeys() {
  static const std::vector<Key> keys = [] {
    std::vector<Key> all = xrayKeys();
    std::ranges::copy(pageKeys(), std::back_inserter(all));
    return all;
  }();
  return keys;
}

Requests readKeys(const session::Screen& screen, const Page& page) {
  Requests asked;
  if ((ImGui::GetIO().WantTextInput && !isTypingCode()) ||
      ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup))
    return asked;
  for (const Key& key : allKeys()) {
    if (!key.worksOn(screen, page)) continue;
    for (const Chord& chord : key.chords) {
      if (isChordPressed(chord.keys, key.scope == Scope::Xray)) asked.push_back(chord.request);
    }
  }
  if (isChordPressed(ImGuiKey_F1, false)) ImGui::OpenPopup("keys");
  return asked;
}

}  // namespace warpbook::ui
