#include "ui/xray/xray_keys.hpp"

namespace warpbook::ui {
namespace {

constexpr ImGuiKeyChord kShift = ImGuiMod_Shift;

void stepByLine(Xray& xray, int direction) { xray.step(direction); }
void stepByBarrier(Xray& xray, int direction) { xray.stepToBarrier(direction); }
void stepToEnd(Xray& xray, int direction) { xray.seek(direction < 0 ? 0 : PTRDIFF_MAX); }
void play(Xray& xray, int /*direction*/) { xray.togglePlaying(); }

template <int Threads>
void changeThread(Xray& xray, int direction) {
  const std::int64_t thread =
      std::int64_t{xray.selection().thread} + std::int64_t{direction} * Threads;
  if (thread >= 0 && thread < xray.replay().trace().threads()) xray.chooseThread(thread);
}

// Of two chords, the first goes back.
template <void (*Action)(Xray&, int)>
void onFilm(Workbook& workbook, int chord) {
  if (workbook.xray().film() != nullptr) Action(workbook.xray(), chord == 0 ? -1 : 1);
}

}  // namespace

std::vector<Key> xrayKeys() {
  return {
      {"xray_line",
       "Comma  Period",
       {ImGuiKey_Comma, ImGuiKey_Period},
       onFilm<stepByLine>,
       Scope::Xray},
      {"xray_barrier",
       "Shift+Comma  Period",
       {kShift | ImGuiKey_Comma, kShift | ImGuiKey_Period},
       onFilm<stepByBarrier>,
       Scope::Xray},
      {"xray_ends", "Home  End", {ImGuiKey_Home, ImGuiKey_End}, onFilm<stepToEnd>, Scope::Xray},
      {"xray_play", "K", {ImGuiKey_K}, onFilm<play>, Scope::Xray},
      {"xray_thread",
       "[  ]",
       {ImGuiKey_LeftBracket, ImGuiKey_RightBracket},
       onFilm<changeThread<1>>,
       Scope::Xray},
      {"xray_warp",
       "Shift+[  ]",
       {kShift | ImGuiKey_LeftBracket, kShift | ImGuiKey_RightBracket},
       onFilm<changeThread<xray::kLanes>>,
       Scope::Xray},
  };
}

}  // namespace warpbook::ui
