#include "editing/text_buffer.hpp"

#include <ranges>
#include <utility>

#include "base/files.hpp"
#include "text/unicode.hpp"

namespace warpbook::editing {
namespace {

constexpr int kTabColumns = 4;
constexpr std::size_t kMostSteps = 2000;

Position after(Position at, std::string_view text) {
  const std::size_t lastBreak = text.rfind('\n');
  if (lastBreak == std::string_view::npos)
    return {at.line, at.byte + static_cast<int>(text.size())};
  return {at.line + static_cast<int>(std::ranges::count(text, '\n')),
          static_cast<int>(text.size() - lastBreak - 1)};
}

}  // namespace

int columnAfter(std::string_view character, int column) {
  if (character == "\t") return (column / kTabColumns + 1) * kTabColumns;
  return column + (character.size() > 1 && isWide(firstCharacter(character)) ? 2 : 1);
}

int columnOf(std::string_view line, int byte) {
  int column = 0;
  for (line = line.substr(0, byte); !line.empty(); line.remove_prefix(firstCharacterSize(line))) {
    column = columnAfter(line.substr(0, firstCharacterSize(line)), column);
  }
  return column;
}

int byteAt(std::string_view line, float column) {
  std::size_t byte = 0;
  for (int left = 0; byte < line.size();) {
    const std::size_t size = firstCharacterSize(line.substr(byte));
    const int right = columnAfter(line.substr(byte, size), left);
    if (2 * column <= static_cast<float>(left + right)) break;
    left = right;
    byte += size;
  }
  return static_cast<int>(byte);
}

std::vector<std::string> linesOf(std::string_view text) {
  return split(std::string(text) + '\n', '\n');
}

TextBuffer::TextBuffer(std::string_view text, std::size_t mostBytes)
    : lines_(linesOf(text)), bytes_(text.size()), mostBytes_(mostBytes) {}

Position TextBuffer::endOf(int index) const {
  return {index, static_cast<int>(lines_[index].size())};
}

std::string TextBuffer::between(Position from, Position to) const {
  std::string text;
  for (; from.line < to.line; from = {from.line + 1, 0}) {
    text.append(lines_[from.line], from.byte) += '\n';
  }
  return text.append(lines_[to.line], from.byte, to.byte - from.byte);
}

Position TextBuffer::held(Position position) const {
  position = std::clamp(position, Position{}, end());
  const std::string& text = lines_[position.line];
  position.byte = std::clamp(position.byte, 0, static_cast<int>(text.size()));
  position.byte = static_cast<int>(startOfCharacterAt(text, position.byte));
  return position;
}

void TextBuffer::select(Position anchor, Position caret) {
  selection_ = {held(anchor), held(caret)};
  keptColumn_ = -1;
  endGroup();
}

void TextBuffer::moveTo(Position caret, bool extending) {
  select(extending ? selection_.anchor : caret, caret);
}

void TextBuffer::stepBack() {
  selection_.anchor.byte = --selection_.caret.byte;
  done_.back().after = selection_;
}

void TextBuffer::moveByLines(int count, bool extending) {
  const int column = keptColumn_ >= 0 ? keptColumn_ : columnOf(line(caret().line), caret().byte);
  Position target{caret().line + count, 0};
  if (target.line >= 0 && target.line <= end().line)
    target.byte = byteAt(line(target.line), static_cast<float>(column));
  moveTo(target, extending);
  keptColumn_ = column;
}

void TextBuffer::splice(Position at, std::string_view removed, std::string_view inserted) {
  const Position to = after(at, removed);
  const std::vector<std::string> fresh =
      linesOf(lines_[at.line].substr(0, at.byte).append(inserted).append(lines_[to.line], to.byte));
  const auto gap = lines_.erase(lines_.begin() + at.line, lines_.begin() + to.line + 1);
  lines_.insert(gap, fresh.begin(), fresh.end());
  bytes_ += inserted.size() - removed.size();
  keptColumn_ = -1;
  ++revision_;
}

bool TextBuffer::replace(Position from, Position to, std::string_view text, Group group) {
  Change change{from, between(from, to), std::string(text)};
  if (text.size() > change.removed.size() &&
      bytes_ - change.removed.size() + text.size() > mostBytes_) {
    refused_ = true;
    return false;
  }
  if (change.removed != text) {
    if (group == Group::Alone || group != group_) done_.push_back({{}, selection_});
    if (done_.size() > kMostSteps) done_.erase(done_.begin());
    splice(from, change.removed, text);
    done_.back().changes.push_back(std::move(change));
    done_.back().after = {after(from, text), after(from, text)};
    undone_.clear();
    group_ = group;
  }
  selection_ = {after(from, text), after(from, text)};
  return true;
}

void TextBuffer::setText(std::string_view text) {
  const Position kept = caret();
  const int before = revision_;
  replace({}, end(), text);
  moveTo(kept);
  if (revision_ != before) done_.back().after = selection_;
}

bool TextBuffer::takeRefusal() { return std::exchange(refused_, false); }

void TextBuffer::undo() {
  if (done_.empty()) return;
  for (const Change& change : done_.back().changes | std::views::reverse) {
    splice(change.at, change.inserted, change.removed);
  }
  select(done_.back().before.anchor, done_.back().before.caret);
  undone_.push_back(std::move(done_.back()));
  done_.pop_back();
}

void TextBuffer::forgetHistory() {
  done_.clear();
  undone_.clear();
  endGroup();
}

void TextBuffer::redo() {
  if (undone_.empty()) return;
  for (const Change& change : undone_.back().changes) {
    splice(change.at, change.removed, change.inserted);
  }
  select(undone_.back().after.anchor, undone_.back().after.caret);
  done_.push_back(std::move(undone_.back()));
  undone_.pop_back();
}

}  // namespace warpbook::editing
