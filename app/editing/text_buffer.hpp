// The text in an editor, with its selection and its history. Nothing here draws.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook::editing {

// Both count from 0.
struct Position {
  int line = 0;
  int byte = 0;

  auto operator<=>(const Position&) const = default;
};

struct Selection {
  Position anchor;
  Position caret;

  [[nodiscard]] Position start() const { return std::min(anchor, caret); }
  [[nodiscard]] Position end() const { return std::max(anchor, caret); }
  [[nodiscard]] bool empty() const { return anchor == caret; }
  bool operator==(const Selection&) const = default;
};

// A Chinese character takes two columns, and a tab reaches the next multiple of four.
int columnAfter(std::string_view character, int column);
int columnOf(std::string_view line, int byte);
// The place between characters that is nearest to this column.
int byteAt(std::string_view line, float column);

// One more than the text has line ends.
std::vector<std::string> linesOf(std::string_view text);

class TextBuffer {
 public:
  // Changes of one kind that follow each other, with no move between them, are undone together.
  enum class Group { Alone, Typing, Erasing };

  explicit TextBuffer(std::string_view text = {}, std::size_t mostBytes = SIZE_MAX);

  [[nodiscard]] const std::vector<std::string>& lines() const { return lines_; }
  [[nodiscard]] const std::string& line(int index) const { return lines_[index]; }
  [[nodiscard]] Position endOf(int index) const;
  [[nodiscard]] Position end() const { return endOf(static_cast<int>(lines_.size()) - 1); }
  [[nodiscard]] std::string text() const { return between({}, end()); }
  [[nodiscard]] std::string between(Position from, Position to) const;
  [[nodiscard]] std::size_t mostBytes() const { return mostBytes_; }
  // Changes whenever the text does.
  [[nodiscard]] int revision() const { return revision_; }

  [[nodiscard]] const Selection& selection() const { return selection_; }
  [[nodiscard]] Position caret() const { return selection_.caret; }
  // Both ends are held to the text, and to whole characters.
  void select(Position anchor, Position caret);
  void moveTo(Position caret, bool extending = false);
  // Back over the last byte that was typed, within the same step of the history.
  void stepBack();
  // Up or down, keeping the column across shorter lines.
  void moveByLines(int count, bool extending);

  // Leaves the caret after the new text. Returns false, and does nothing, if the whole would be
  // too large.
  bool replace(Position from, Position to, std::string_view text, Group group = Group::Alone);
  // One step of the history, which leaves the caret about where it was.
  void setText(std::string_view text);
  // Whether a change was refused since this was last asked.
  bool takeRefusal();

  void endGroup() { group_ = Group::Alone; }
  [[nodiscard]] bool canUndo() const { return !done_.empty(); }
  [[nodiscard]] bool canRedo() const { return !undone_.empty(); }
  void undo();
  void redo();
  void forgetHistory();

 private:
  struct Change {
    Position at;
    std::string removed;
    std::string inserted;
  };
  struct Step {
    std::vector<Change> changes;
    Selection before;
    Selection after;
  };

  [[nodiscard]] Position held(Position position) const;
  void splice(Position at, std::string_view removed, std::string_view inserted);

  std::vector<std::string> lines_;
  std::size_t bytes_;
  std::size_t mostBytes_;
  Selection selection_;
  int keptColumn_ = -1;
  int revision_ = 0;
  bool refused_ = false;
  Group group_ = Group::Alone;
  std::vector<Step> done_;
  std::vector<Step> undone_;
};

}  // namespace warpbook::editing
