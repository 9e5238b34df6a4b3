// The editor's keys: this frame's typing, done to a text.
#pragma once

#include "editing/text_buffer.hpp"

namespace warpbook::ui {

// What was asked for that is not the editor's to do.
struct EditorRequests {
  bool run = false;
  bool save = false;
  bool escape = false;
};

// `pageLines` is how far PageUp and PageDown go. Returns whether any key was the editor's.
bool obeyEditorKeys(editing::TextBuffer& buffer, int pageLines, EditorRequests& requests);

}  // namespace warpbook::ui
