#include "ui/window.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "background/thread_backend.hpp"
#include "ui/draw/frame_trace.hpp"
#include "ui/platform/screenshot.hpp"
#include "ui/platform/surface.hpp"
#include "ui/scale.hpp"
#include "ui/views/keys.hpp"
#include "ui/views/page_view.hpp"

namespace warpbook::ui {
namespace {

// ImGui settles a change of layout over a few frames. After those the loop sleeps.
constexpr int kFramesToSettle = 4;
constexpr double kSecondsBetweenBusyFrames = 0.1;

// XMODIFIERS names the one that X11 programs get, as in @im=fcitx.
bool usesInputMethod() {
  const std::string modifiers = environmentVariable("XMODIFIERS");
  return !modifiers.empty() && modifiers != "@im=none";
}

// Tells the trace when the latest result first reached the screen, and up to when all input has
// been dealt with and drawn.
class Milestones {
 public:
  void afterFrame(int results, double polledAt, bool inputPending) {
    if (results != results_) drawnAt_ = trace::now();
    results_ = results;
    // What the last input changed is drawn by the frame after it.
    const double taken = quietAt_;
    if (!inputPending) quietAt_ = polledAt;
    trace::state("results", std::to_string(results_));
    trace::state("drawn_at", std::to_string(drawnAt_));
    trace::state("input_taken_at", std::to_string(taken));
  }

 private:
  int results_ = 0;
  double drawnAt_ = 0;
  double quietAt_ = 0;
};

// Tells the trace how long the slowest frame since the last key took.
class FrameTimes {
 public:
  void afterFrame(double begunAt, double laidOutAt) {
    const auto& taken = ImGui::GetCurrentContext()->InputEventsTrail;
    const auto isPress = [](const ImGuiInputEvent& event) {
      return event.Type == ImGuiInputEventType_Key && event.Key.Down;
    };
    if (std::ranges::any_of(taken, isPress)) layout_ = whole_ = 0;
    layout_ = std::max(layout_, laidOutAt - begunAt);
    whole_ = std::max(whole_, trace::now() - begunAt);
    trace::state("slowest_layout_seconds", std::to_string(layout_));
    trace::state("slowest_frame_seconds", std::to_string(whole_));
  }

 private:
  double layout_ = 0;
  double whole_ = 0;
};

// ImGui takes one press or release a frame, and repeats a held key only while frames go on. So a
// selection that is dragged past the editor's edge scrolls.
bool inputIsPending() {
  for (int key = ImGuiKey_Tab; key <= ImGuiKey_RightBracket; ++key) {
    const bool modifies = key >= ImGuiKey_LeftCtrl && key <= ImGuiKey_Menu;
    if (!modifies && ImGui::IsKeyDown(static_cast<ImGuiKey>(key))) return true;
  }
  return !ImGui::GetCurrentContext()->InputEventsQueue.empty() ||
         (isTypingCode() && ImGui::IsMouseDragging(ImGuiMouseButton_Left));
}

// Draws one frame's views, and has the session carry out what they asked for. Returns whether that
// includes a picture of the window.
bool drawAndObey(session::Session& session, PageView& view) {
  bool exportsPicture = false;
  const auto obey = [&](const Requests& asked) {
    const session::WindowWork work = session.apply(asked);
    if (work.clipboard) ImGui::SetClipboardText(work.clipboard->c_str());
    if (work.picksFiles) view.openPicker(PickerView::Purpose::Open);
    if (work.picksNewName) view.openPicker(PickerView::Purpose::SaveAs);
    exportsPicture |= work.exportsPicture;
  };
  const WholeWindow whole;
  // A key shows in this very frame.
  obey(readKeys(session.screen(), session.pages().current()));
  obey(view.draw(session));
  return exportsPicture;
}

}  // namespace

void runWindow(const Layout& layout, const course::Course& course, const WindowOptions& options) {
  Surface surface(options.width, options.height);
  surface.show();
  // A pointer that happens to lie there would put its tooltip in the picture.
  if (!options.screenshot.empty()) ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouse;
  Theme look{loadFonts(layout.fonts())};
  background::ThreadBackend backend(layout, options.timeLimit, options.remote, Surface::wake);
  session::Session session(layout, course, options.start, backend, Surface::wake);
  for (const report::Phrase& problem : fontProblems(layout.fonts())) {
    session.messages().warn(problem);
  }
  if (surface.isOnWayland() && options.screenshot.empty() && usesInputMethod())
    session.messages().tell({"window.no_input_method"});
  PageView view;
  Milestones milestones;
  FrameTimes frameTimes;
  bool exportsPicture = false;

  for (int framesLeft = kFramesToSettle;; --framesLeft) {
    if (surface.takeCloseRequest()) {
      if (session.mayClose()) break;
      framesLeft = kFramesToSettle;
    }
    const double polledAt = trace::now();
    if (framesLeft > 0) {
      surface.waitForEvents(0);
    } else {
      const bool busy = session.isBusy();
      std::optional<double> longest = session.xray().secondsToNextStep();
      if (busy && !longest) longest = kSecondsBetweenBusyFrames;
      surface.waitForEvents(longest);
      framesLeft =
          busy && ImGui::GetCurrentContext()->InputEventsQueue.empty() ? 1 : kFramesToSettle;
    }
    if (const std::vector<Path> dropped = surface.takeDropped(); !dropped.empty())
      session.apply({ask::OpenProgram{dropped}});
    if (session.collect() || inputIsPending()) framesLeft = kFramesToSettle;

    if (options.screenshot.empty()) surface.setFullScreen(session.preferences().presenting);
    fitTheme(look, surface.size(), surface.density(), session.preferences());
    surface.beginFrame();
    // Not among the page's keys, which a dialog or a field switches off.
    if (ImGui::GetIO().KeyMods == ImGuiMod_Ctrl && ImGui::IsKeyPressed(ImGuiKey_Q, false))
      surface.requestClose();
    trace::state("platform", surface.isOnWayland() ? "Wayland" : "X11");
    const double begunAt = trace::now();
    // Asked for in the frame before, which still had the menu in it.
    const bool isPictured = std::exchange(exportsPicture, drawAndObey(session, view));
    session.startRuns();
    const double laidOutAt = trace::now();
    surface.render();
    if (!options.screenshot.empty() && session.hasFirstResult() && framesLeft == 1) {
      saveScreenshot(options.screenshot);
      return;
    }
    if (isPictured) session.exportPicture(saveScreenshot);
    surface.present();
    frameTimes.afterFrame(begunAt, laidOutAt);
    if (session.saveEdits()) framesLeft = kFramesToSettle;
    // Not in the middle of a drag, since waiting for the disk would be felt.
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) session.saveProgress();
    milestones.afterFrame(session.scheduler().resultsReceived(), polledAt, inputIsPending());
    trace::endFrame();
  }
  session.saveProgress();
}

Display findDisplay() {
  const Surface surface(0, 0);
  return {surface.description(), !surface.isOnWayland()};
}

void checkFonts(const Layout& layout) {
  const std::vector<report::Phrase> problems = fontProblems(layout.fonts());
  if (!problems.empty()) throw Problem(problems.front());
}

}  // namespace warpbook::ui
