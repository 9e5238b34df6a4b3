// The names that the editor offers under the caret, and its line of help on each of CUDA's.
#pragma once

#include <string>
#include <vector>

#include "editing/text_buffer.hpp"
#include "ui/draw/widgets.hpp"
#include "wording/strings.hpp"

namespace warpbook::ui {

// Empty for a name that is not CUDA's.
std::string helpOn(std::string_view name, const wording::Strings& say);

class CompletionList {
 public:
  // For the word at the caret. Unless the reader has asked, that must be a few letters long.
  void offer(const editing::TextBuffer& buffer, const wording::Strings& say, bool isAsked);
  void close() { names_.clear(); }
  [[nodiscard]] bool isOpen() const { return !names_.empty(); }

  // Returns whether the key was the list's. Enter is that only once the reader has turned to it.
  bool press(ImGuiKeyChord chord, editing::TextBuffer& buffer);

  // Returns whether the pointer is on it. A click there takes a name.
  bool followMouse(editing::TextBuffer& buffer);
  // Over everything else. `caret` is the top of the caret, and `pitch` its height.
  void draw(ImVec2 caret, float pitch, const wording::Strings& say);

 private:
  void take(editing::TextBuffer& buffer);

  std::vector<std::string> names_;
  std::size_t chosen_ = 0;
  std::size_t firstShown_ = 0;
  bool isTurnedTo_ = false;
  Box rows_;  // as they were last drawn
};

}  // namespace warpbook::ui
