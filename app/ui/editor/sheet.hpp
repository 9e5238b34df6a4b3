// An editor's text laid out for one frame: where each line and message lies, and their drawing.
#pragma once

#include <map>
#include <set>

#include "editing/text_buffer.hpp"
#include "ui/draw/code_pane.hpp"
#include "ui/draw/widgets.hpp"

namespace warpbook::ui {

float gutterWidth(std::size_t lineCount);

// The largest type in which the widest line fits, within reason.
float codeSizeToFit(const std::vector<std::string>& lines, float width);

// Lines count from 0 here, and from 1 in the marks.
class Sheet {
 public:
  Sheet(const editing::TextBuffer& buffer, const Marks& marks, float size, float width);

  [[nodiscard]] float pitch() const { return pitch_; }
  [[nodiscard]] float gutter() const { return gutter_; }
  [[nodiscard]] ImVec2 extent() const;
  // From the top of the text.
  [[nodiscard]] float topOf(int line) const;

  // The rest are in the window's coordinates, once this has said where the text begins.
  void placeAt(ImVec2 origin) { origin_ = origin; }
  [[nodiscard]] ImVec2 placeOf(editing::Position position) const;
  [[nodiscard]] int lineAt(float y) const;
  [[nodiscard]] editing::Position positionAt(ImVec2 place) const;

  void drawLines(const std::set<int>& changed, const std::vector<editing::Selection>& matches,
                 bool focused) const;
  // Returns the number of the line whose message was clicked, or 0.
  [[nodiscard]] int drawMessages() const;

 private:
  void drawGround(int line, bool focused) const;
  void drawMargin(int line, bool changed, bool focused) const;
  void drawCaret() const;

  const editing::TextBuffer& buffer_;
  const Marks& marks_;
  float size_;
  float pitch_;
  float gutter_;
  float column_;
  ImVec2 origin_;
  std::map<int, Paragraph> messages_;  // by the number of the line above
};

}  // namespace warpbook::ui
