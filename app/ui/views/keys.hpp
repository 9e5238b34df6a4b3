// The keys that work wherever the focus is. One list both obeys them and shows them.
#pragma once

#include <imgui.h>

#include <functional>
#include <vector>

#include "session/screen.hpp"
#include "ui/views/view.hpp"

namespace warpbook::ui {

// Where a key works. Course is a lesson and its exercises. The editor obeys its own keys.
enum class Scope { Lesson, Course, Playground, All, Editor, Xray };

struct Chord {
  ImGuiKeyChord keys;
  session::Request request;
};

struct Key {
  const char* name;  // its description is the string keys.NAME
  const char* shown;
  Scope scope = Scope::Lesson;
  std::vector<Chord> chords;  // none for a key that some control obeys by itself

  [[nodiscard]] bool worksOn(const session::Screen& screen, const Page& page) const;
};

const std::vector<Key>& allKeys();

// F1 opens the popup "keys" and asks the session for nothing.
Requests readKeys(const session::Screen& screen, const Page& page);

}  // namespace warpbook::ui
