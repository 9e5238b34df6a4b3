// The bar over an editor in which text is found and replaced, or a line's number is typed.
#pragma once

#include "editing/finding.hpp"
#include "ui/draw/widgets.hpp"
#include "wording/strings.hpp"

namespace warpbook::ui {

class FindBar {
 public:
  enum class Mode { Closed, Find, Replace, GoToLine };

  struct Outcome {
    bool movedCaret = false;
    bool givesKeyboardBack = false;
  };

  // It takes the keyboard, and a selection within one line as what to find.
  void open(Mode mode, const editing::TextBuffer& buffer);
  // Returns whether it was open.
  bool close();

  // Takes its place off the top of `box`.
  Outcome draw(Box& box, editing::TextBuffer& buffer, const wording::Strings& say);

  [[nodiscard]] const editing::Sought& sought() const { return sought_; }
  // None while it is closed.
  [[nodiscard]] const std::vector<editing::Selection>& matches() const { return matches_; }

 private:
  void drawFinding(Box row, editing::TextBuffer& buffer, const wording::Strings& say);
  void drawReplacing(Box row, editing::TextBuffer& buffer, const wording::Strings& say);
  void drawLineNumber(Box row, editing::TextBuffer& buffer, const wording::Strings& say);
  // As field(), but it keeps the keyboard after Enter.
  bool typeInto(const std::string& name, const Box& box, std::string& text,
                const std::string& hint);

  Mode mode_ = Mode::Closed;
  editing::Sought sought_;
  std::string replacement_;
  std::string lineNumber_;
  std::string fieldToFocus_;
  std::vector<editing::Selection> matches_;
  // What the matches are of.
  std::tuple<const editing::TextBuffer*, int, editing::Sought> matched_;
};

}  // namespace warpbook::ui
