// The editor's keys: this frame's typing, done to a text.
#pragma once

#include "editing/text_buffer.hpp"
#include "ui/editor/completion_list.hpp"
#include "ui/editor/find_bar.hpp"

namespace warpbook::ui {

// What was asked for that is not the editor's to do.
struct EditorRequests {
  bool run = false;
  bool save = false;
  bool escape = false;
  bool opensFindBar = false;
};

// All that a key can act on.
struct Typist {
  editing::TextBuffer& buffer;
  CompletionList& completions;
  FindBar& findBar;
  const wording::Strings& say;
  int pageLines;  // how far PageUp and PageDown go
  EditorRequests& requests;

  // Both return whether any key was the editor's.
  [[nodiscard]] bool obeyKeys() const;
  [[nodiscard]] bool press(ImGuiKeyChord chord) const;

 private:
  [[nodiscard]] bool edit(ImGuiKeyChord chord) const;
  [[nodiscard]] bool find(ImGuiKeyChord chord) const;
  [[nodiscard]] bool move(ImGuiKeyChord chord) const;
  void type(std::string_view character) const;
};

// Whether the editor has its own use for a key that the page has too.
bool isEditorsOwn(ImGuiKeyChord chord);

}  // namespace warpbook::ui
