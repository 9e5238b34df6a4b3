// The keys that work wherever the focus is. One list both obeys them and shows them.
#pragma once

#include <imgui.h>

#include <vector>

#include "ui/workbook.hpp"

namespace warpbook::ui {

// Where a key works. Course is a lesson and its exercises. The editor obeys its own keys.
enum class Scope { Lesson, Course, Playground, All, Editor, Xray };

struct Key {
  const char* name;  // its description is the string keys.NAME
  const char* shown;
  std::vector<ImGuiKeyChord> chords;  // none for a key that some control obeys by itself
  void (*action)(Workbook&, int chordIndex) = nullptr;
  Scope scope = Scope::Lesson;

  [[nodiscard]] bool worksIn(Workbook& workbook) const;
};

const std::vector<Key>& allKeys();

void obeyKeys(Workbook& workbook);

// Scrolls the current ImGui window on Up and Down with this modifier.
void scrollByKeys(ImGuiKeyChord modifier);

}  // namespace warpbook::ui
