#include "ui/window.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "ui/exports.hpp"
#include "ui/platform/screenshot.hpp"
#include "ui/platform/surface.hpp"
#include "ui/platform/trace.hpp"
#include "ui/views/page_view.hpp"
#include "ui/workbook.hpp"

namespace warpbook::ui {
namespace {

// ImGui settles a change of layout over a few frames. After those the loop sleeps.
constexpr int kFramesToSettle = 4;
constexpr double kSecondsBetweenBusyFrames = 0.1;

// The page is designed for 1366×768. A larger window gets partly larger type, partly more room.
// Presenting spends it all on type, and more. Zooming stops where the page would no longer fit.
float scaleFor(const Surface& surface, const Preferences& preferences) {
  const float fit = std::min(surface.size().x / 1366, surface.size().y / 768);
  const float density = surface.density();
  float scale = fit < density ? fit : density + 0.55F * (fit - density);
  if (preferences.presenting) scale = 1.2F * fit;
  scale = std::min(scale * static_cast<float>(preferences.zoomPercent) / 100, 1.35F * fit);
  return std::max(0.6F, std::round(scale * 20) / 20);
}

void exportScreenshot(Workbook& workbook) {
  try {
    const Path file = exportFile(workbook.page(), ".png");
    saveScreenshot(file);
    workbook.tell({"export.saved", {file}});
  } catch (const Problem& problem) {
    workbook.warn(problem.phrase());
  }
}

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

}  // namespace

void runWindow(const Layout& layout, const course::Course& course, const WindowOptions& options) {
  Surface surface(options.width, options.height);
  surface.show();
  // A pointer that happens to lie there would put its tooltip in the picture.
  if (!options.screenshot.empty()) ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouse;
  Theme look{loadFonts(layout.fonts())};
  Workbook workbook(layout, course, options, Surface::wake);
  for (const report::Phrase& problem : fontProblems(layout.fonts())) {
    workbook.warn(problem);
  }
  if (surface.isOnWayland() && options.screenshot.empty() && usesInputMethod())
    workbook.tell({"window.no_input_method"});
  PageView view;
  Milestones milestones;
  FrameTimes frameTimes;

  for (int framesLeft = kFramesToSettle;; --framesLeft) {
    if (surface.takeCloseRequest()) {
      if (workbook.mayClose()) break;
      framesLeft = kFramesToSettle;
    }
    const double polledAt = trace::now();
    if (framesLeft > 0) {
      surface.waitForEvents(0);
    } else {
      const bool busy = workbook.activity() || workbook.playground().isBusy() ||
                        workbook.desk().isWaitingToSave() || workbook.xray().isBusy() ||
                        workbook.isWaitingForNews();
      std::optional<double> longest = workbook.xray().secondsToNextStep();
      if (busy && !longest) longest = kSecondsBetweenBusyFrames;
      surface.waitForEvents(longest);
      framesLeft =
          busy && ImGui::GetCurrentContext()->InputEventsQueue.empty() ? 1 : kFramesToSettle;
    }
    if (const std::vector<Path> dropped = surface.takeDropped(); !dropped.empty())
      workbook.openProgram(dropped);
    if (workbook.collect() || inputIsPending()) framesLeft = kFramesToSettle;

    if (options.screenshot.empty()) surface.setFullScreen(workbook.preferences().presenting);
    applyTheme(look, workbook.preferences().dark, scaleFor(surface, workbook.preferences()));
    surface.beginFrame();
    // Not among the page's keys, which a dialog or a field switches off.
    if (ImGui::GetIO().KeyMods == ImGuiMod_Ctrl && ImGui::IsKeyPressed(ImGuiKey_Q, false))
      surface.requestClose();
    trace::state("platform", surface.isOnWayland() ? "Wayland" : "X11");
    // Asked for in the frame before, which still had the menu in it.
    const bool wantsScreenshot = workbook.takeScreenshotRequest();
    const double begunAt = trace::now();
    view.draw(workbook);
    workbook.runIfOutdated();
    const double laidOutAt = trace::now();
    surface.render();
    if (!options.screenshot.empty() && workbook.hasFirstResult() && framesLeft == 1) {
      saveScreenshot(options.screenshot);
      return;
    }
    if (wantsScreenshot) exportScreenshot(workbook);
    surface.present();
    frameTimes.afterFrame(begunAt, laidOutAt);
    if (workbook.desk().isWaitingToSave()) {
      workbook.desk().saveChanges();
      if (!workbook.desk().isWaitingToSave()) framesLeft = kFramesToSettle;
    }
    // Not in the middle of a drag, since waiting for the disk would be felt.
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) workbook.saveProgress();
    milestones.afterFrame(workbook.resultsReceived(), polledAt, inputIsPending());
    trace::endFrame();
  }
  workbook.saveProgress();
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
