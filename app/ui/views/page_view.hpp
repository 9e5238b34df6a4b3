// The whole window: where each view goes, and which parts of the session it gets.
#pragma once

#include "session/session.hpp"
#include "ui/views/exercise_view.hpp"
#include "ui/views/header_view.hpp"
#include "ui/views/lesson_view.hpp"
#include "ui/views/picker_view.hpp"
#include "ui/views/playground_view.hpp"
#include "ui/views/review_view.hpp"
#include "ui/views/search_view.hpp"
#include "ui/xray/xray_view.hpp"

namespace warpbook::ui {

// The one ImGui window, which fills the system's, for as long as this lives.
class WholeWindow {
 public:
  WholeWindow();
  ~WholeWindow() { ImGui::End(); }
  WholeWindow(const WholeWindow&) = delete;
  WholeWindow& operator=(const WholeWindow&) = delete;
};

class PageView {
 public:
  // Within a WholeWindow. Returns what the reader asked for.
  Requests draw(const session::Session& session);

  // When the Playground is next drawn.
  void openPicker(PickerView::Purpose purpose) { picker_.open(purpose); }

 private:
  void drawXray(const session::Session& session, const OpenPage& open, const Box& box,
                Requests& asked);

  HeaderView header_;
  LessonView lesson_;
  PlaygroundView playground_;
  PickerView picker_;
  XrayView xray_;
  ExerciseView exercise_;
  SearchView search_;
  ReviewView review_;
  std::string keysTab_;
};

}  // namespace warpbook::ui
