#include "ui/editor/sheet.hpp"

#include <cmath>
#include <ranges>

#include "editing/tokens.hpp"
#include "ui/draw/syntax.hpp"

namespace warpbook::ui {
namespace {

constexpr float kMessagePadding = 3;
constexpr float kMessageGap = 3;

float heightOf(const Paragraph& message) {
  return message.size().y + 2 * px(kMessagePadding) + 2 * px(kMessageGap);
}

ImU32 colourOf(const Flaw& flaw) { return flaw.isError ? colours().bad : colours().warning; }

float widestOf(const std::vector<std::string>& lines) {
  int widest = 0;
  for (const std::string& line : lines) {
    // Only a tab takes more columns than bytes.
    if (std::ssize(line) <= widest && line.find('\t') == line.npos) continue;
    widest = std::max(widest, editing::columnOf(line, static_cast<int>(line.size())));
  }
  return static_cast<float>(widest);
}

}  // namespace

float gutterWidth(std::size_t lineCount) {
  return px(std::max(30.0F, 9 + 7.5F * static_cast<float>(std::to_string(lineCount).size())));
}

float codeSizeToFit(const std::vector<std::string>& lines, float width) {
  const float room = (width - gutterWidth(lines.size()) - px(14)) / std::max(1.0F, widestOf(lines));
  float size = kBodyType;
  while (size > kSmallestCode && columnWidth(size) > room) {
    size -= 0.5F;
  }
  return size;
}

Sheet::Sheet(const editing::TextBuffer& buffer, const Marks& marks, float size, float width)
    : buffer_(buffer),
      marks_(marks),
      size_(size),
      pitch_(px(size + 3)),
      gutter_(gutterWidth(buffer.lines().size())),
      column_(columnWidth(size)) {
  for (const auto& [number, flaw] : marks.flaws) {
    if (flaw.label.empty() || number < 1 || number > std::ssize(buffer.lines())) continue;
    messages_.try_emplace(number, marked(flaw.label), Type{kSmallType - 1, colourOf(flaw)},
                          width - gutter_ - px(22));
  }
}

ImVec2 Sheet::extent() const {
  return {gutter_ + column_ * widestOf(buffer_.lines()) + px(3),
          topOf(static_cast<int>(buffer_.lines().size()))};
}

float Sheet::topOf(int line) const {
  float top = pitch_ * static_cast<float>(line);
  for (const auto& [number, message] : messages_) {
    if (number <= line) top += heightOf(message);
  }
  return top;
}

ImVec2 Sheet::placeOf(editing::Position position) const {
  const auto column =
      static_cast<float>(editing::columnOf(buffer_.line(position.line), position.byte));
  return origin_ + ImVec2(gutter_ + std::round(column_ * column), topOf(position.line));
}

int Sheet::lineAt(float y) const {
  int first = 0;
  for (int last = buffer_.end().line; first < last;) {
    const int middle = (first + last + 1) / 2;
    if (origin_.y + topOf(middle) <= y) {
      first = middle;
    } else {
      last = middle - 1;
    }
  }
  return first;
}

editing::Position Sheet::positionAt(ImVec2 place) const {
  const int line = lineAt(place.y);
  return {line, editing::byteAt(buffer_.line(line), (place.x - origin_.x - gutter_) / column_)};
}

void Sheet::drawGround(int line, bool focused) const {
  const Box row{{ImGui::GetWindowPos().x, origin_.y + topOf(line)},
                {ImGui::GetWindowWidth(), pitch_}};
  const editing::Selection& selection = buffer_.selection();
  const bool pointed = line + 1 == marks_.pointed;
  if (focused && selection.empty() && line == selection.caret.line) row.fill(colours().well);
  if (marks_.lit.contains(line + 1)) row.fill(colours().lit);
  if (pointed) row.fill(tint(colours().accent, 0.2F));
  if (const auto flaw = marks_.flaws.find(line + 1); flaw != marks_.flaws.end())
    row.fill(tint(colourOf(flaw->second), pointed ? 0.24F : 0.14F));

  if (selection.empty() || line < selection.start().line || line > selection.end().line) return;
  const ImVec2 from = placeOf(std::max(selection.start(), editing::Position{line, 0}));
  const float to = placeOf(std::min(selection.end(), buffer_.endOf(line))).x +
                   (line < selection.end().line ? column_ : 0);
  Box{from, {to - from.x, pitch_}}.fill(focused ? tint(colours().accent, 0.34F) : colours().line);
}

// It stays in place while the text scrolls sideways.
void Sheet::drawMargin(int line, bool changed, bool focused) const {
  const Box margin{{ImGui::GetWindowPos().x, origin_.y + topOf(line)}, {gutter_ - px(2), pitch_}};
  if (ImGui::GetScrollX() > 0) margin.fill(colours().card);
  const bool current = focused && line == buffer_.caret().line;
  Type type = code(kSmallType - 1, current ? colours().text : tint(colours().muted, 0.75F));
  if (const auto flaw = marks_.flaws.find(line + 1); flaw != marks_.flaws.end())
    type.colour = colourOf(flaw->second);
  if (!marks_.drawCostOf(line + 1, margin))
    type.drawIn(margin.corner, margin.size - px(5, 0), std::to_string(line + 1), 1);
  if (changed) Box{{margin.end().x - px(3), margin.corner.y}, {px(2), pitch_}}.fill(colours().good);
}

void Sheet::drawCaret() const {
  if (const auto brackets = editing::bracketsAt(buffer_.lines(), buffer_.caret())) {
    for (const editing::Position bracket : {brackets->first, brackets->second}) {
      Box{placeOf(bracket), {std::ceil(column_), pitch_}}.outline(colours().muted, px(2));
    }
  }
  // It does not blink, which would need frames while nothing happens.
  Box{placeOf(buffer_.caret()) - ImVec2(1, 0), {px(2), pitch_}}.fill(colours().accent);
}

void Sheet::drawLines(const std::set<int>& changed, const std::vector<editing::Selection>& matches,
                      bool focused) const {
  const float top = ImGui::GetWindowPos().y;
  const auto inSight = std::views::iota(lineAt(top), lineAt(top + ImGui::GetWindowHeight()) + 1);
  const std::vector<bool> commented = editing::commentedStarts(buffer_.lines());
  for (const int line : inSight) {
    drawGround(line, focused);
    for (const editing::Selection& match : std::ranges::equal_range(
             matches, line, {}, [](const auto& each) { return each.anchor.line; })) {
      const Box box{placeOf(match.anchor),
                    {placeOf(match.caret).x - placeOf(match.anchor).x, pitch_}};
      box.fill(tint(colours().warning, 0.25F), px(2));
      if (match == buffer_.selection()) box.outline(colours().warning, px(2));
    }
    drawCodeLine(placeOf({line, 0}) + ImVec2(0, (pitch_ - px(size_)) / 2), buffer_.line(line),
                 size_, commented[line]);
    if (marks_.lit.contains(line + 1)) noteIfCutOff(line + 1, placeOf(buffer_.endOf(line)).x);
  }
  if (focused) drawCaret();
  for (const int line : inSight) {
    drawMargin(line, changed.contains(line + 1), focused);
  }
}

int Sheet::drawMessages() const {
  int clicked = 0;
  for (const auto& [number, message] : messages_) {
    const Flaw& flaw = marks_.flaws.at(number);
    const ImVec2 padding = px(8, kMessagePadding);
    const Box box{{ImGui::GetWindowPos().x + gutter_,
                   origin_.y + topOf(number - 1) + pitch_ + px(kMessageGap)},
                  message.size() + padding * 2};
    if (pressable("line." + std::to_string(number), box)) clicked = number;
    box.fill(tint(colourOf(flaw), ImGui::IsItemHovered() ? 0.14F : 0.07F), px(5));
    box.outline(tint(colourOf(flaw), 0.45F), px(5));
    strong(kSmallType - 1, colourOf(flaw))
        .drawIn(box.corner - ImVec2(gutter_, -padding.y), {gutter_ - px(7), message.lineHeight()},
                flaw.isError ? "✗" : "!", 1);
    message.draw(box.corner + padding);
  }
  return clicked;
}

}  // namespace warpbook::ui
