#include <algorithm>
#include <cmath>

#include "ui/figures/figures.hpp"

namespace warpbook::ui {
namespace {

using report::Cells;
using report::Tone;

constexpr float kCellType = kBodyType - 1;
constexpr float kLegendHeight = 22;
constexpr float kBandGap = 10;

Type labelType() { return code(kSmallType, colours().muted); }

// A lesson's slip must not keep the window drawing for ever.
int columnsOf(const Cells::Cell& cell) { return std::clamp(cell.width, 1, 1 << 16); }

// How the rows lie at one width. Rows too long for it continue in another band below.
struct Grid {
  bool hasText = false;
  float labelWidth = 0;
  int columns = 1;
  int bands = 1;
  int columnsPerBand = 1;
  float columnWidth = 0;
  float rows = 1;   // in all the bands together
  float frame = 0;  // the height that is not rows

  Grid(const Cells& cells, float width, const Strings& say) {
    float neededWidth = px(12);
    for (const Cells::Row& row : cells.rows) {
      if (!row.label.empty())
        labelWidth = std::max(labelWidth, labelType().widthOf(say(row.label)) + px(10));
      int used = 0;
      for (const Cells::Cell& cell : row.cells) {
        used += columnsOf(cell);
        if (cell.text.empty()) continue;
        hasText = true;
        const float textWidth = code(kSmallType - 1).widthOf(say(cell.text)) + px(7);
        neededWidth = std::max(neededWidth, textWidth / static_cast<float>(columnsOf(cell)));
      }
      columns = std::max(columns, used);
    }
    const float room = std::max(1.0F, width - labelWidth);
    if (hasText) {
      const int fitting = std::max(1, static_cast<int>(room / neededWidth));
      bands = (columns + fitting - 1) / fitting;
    }
    columnsPerBand = (columns + bands - 1) / bands;
    columnWidth = std::min(room / static_cast<float>(columnsPerBand),
                           hasText ? std::max(px(104), neededWidth + px(30)) : px(44));
    rows = static_cast<float>(std::max<std::size_t>(1, cells.rows.size()) * bands);
    frame = px(kBandGap) * static_cast<float>(bands - 1) +
            (cells.legend.empty() ? 0 : px(kLegendHeight));
  }
};

// Wrong cells are crossed and idle ones hollow, so that neither depends on colour.
void drawCell(const Cells::Cell& cell, const std::string& text, const Box& place, bool solid) {
  const float side = std::min(place.size.x, place.size.y);
  const float gap = side > px(16) ? px(2) : (side > 4 ? 1.0F : 0.0F);
  const Box box{place.corner, place.size - ImVec2(gap, gap)};
  const float rounding = side > px(12) ? std::min(px(5), side / 6) : 0;
  const ImU32 colour = colourOf(cell.tone, cell.group);
  if (cell.tone == Tone::Idle) {
    box.outline(tint(colours().muted, 0.4F), rounding);
  } else if (cell.tone != Tone::Gap) {
    box.fill(solid ? colour : tint(colour, cell.tone == Tone::Bad ? 0.16F : 0.33F), rounding);
  }
  if (cell.tone == Tone::Bad && !text.empty()) box.outline(colour, rounding);
  if (cell.tone == Tone::Bad && text.empty() && side > 5) {
    const ImVec2 centre = box.corner + box.size / 2 - ImVec2(0.5F, 0.5F);
    const float arm = side / 5;
    for (const float slope : {arm, -arm}) {
      ImGui::GetWindowDrawList()->AddLine(centre - ImVec2(arm, slope), centre + ImVec2(arm, slope),
                                          solid ? colours().card : colour);
    }
  }
  if (text.empty()) return;
  const bool faint = cell.tone == Tone::Idle || cell.tone == Tone::Gap;
  Type type = code(std::min(kProseType, std::max(kCellType, box.size.y / theme().scale / 2)),
                   cell.tone == Tone::Bad ? colour : (faint ? colours().muted : 0));
  while (type.size > kSmallType - 1 && type.widthOf(text) > box.size.x - px(4)) {
    type.size = std::max(kSmallType - 1, type.size - 1);
  }
  type.drawIn(box.corner, box.size, text, 0.5F);
}

void drawLegend(const Cells& cells, Box row, bool solid, const Strings& say) {
  for (const Cells::Cell& entry : cells.legend) {
    const Box swatch = row.cutLeft(px(13), px(4));
    drawCell(entry, "", {swatch.corner + px(0, 6), px(13, 13)}, solid);
    const Paragraph label(marked(say(entry.text)), muted());
    label.draw(row.cutLeft(label.size().x, px(14)).corner + px(0, 3));
  }
}

}  // namespace

Heights measure(const Cells& cells, float width, const Strings& say) {
  const Grid grid(cells, width, say);
  if (grid.hasText) return {grid.frame + grid.rows * px(22), grid.frame + grid.rows * px(42)};
  const float least =
      std::min(grid.columnWidth, std::max(px(grid.labelWidth > 0 ? 14 : 3), px(110) / grid.rows));
  return {grid.frame + grid.rows * least, grid.frame + grid.rows * grid.columnWidth};
}

void draw(const Cells& cells, Box box, const Strings& say) {
  const Grid grid(cells, box.size.x, say);
  const float height = (box.size.y - grid.frame) / grid.rows;
  const float width = grid.hasText ? grid.columnWidth : std::min(grid.columnWidth, height);
  // A narrow grid of squares stands in the middle.
  const float spare =
      box.size.x - grid.labelWidth - width * static_cast<float>(grid.columnsPerBand);
  const Box legend{{box.corner.x + grid.labelWidth, box.end().y - px(kLegendHeight)},
                   {box.size.x, px(kLegendHeight)}};
  if (!grid.hasText) box.corner.x += spare / 2;
  const float bandHeight = height * static_cast<float>(cells.rows.size()) + px(kBandGap);
  const auto cornerOf = [&](int band, std::size_t row, int column) {
    return ImVec2(std::round(box.corner.x + grid.labelWidth + width * static_cast<float>(column)),
                  std::round(box.corner.y + bandHeight * static_cast<float>(band) +
                             height * static_cast<float>(row)));
  };

  for (std::size_t row = 0; row < cells.rows.size(); ++row) {
    for (int band = 0; band < grid.bands && grid.labelWidth > 0; ++band) {
      labelType().drawIn({box.corner.x, cornerOf(band, row, 0).y},
                         {grid.labelWidth - px(8), height}, say(cells.rows[row].label), 1);
    }
    int column = 0;
    for (const Cells::Cell& cell : cells.rows[row].cells) {
      // A wide cell can reach over the end of a band.
      for (const int end = column + columnsOf(cell); column < end;) {
        const int band = column / grid.columnsPerBand;
        const int start = column % grid.columnsPerBand;
        const int count = std::min(end - column, grid.columnsPerBand - start);
        const ImVec2 corner = cornerOf(band, row, start);
        const Box place{corner, cornerOf(band, row + 1, start + count) - corner};
        drawCell(cell, say(cell.text), place, !grid.hasText);
        if (!cell.hint.empty() && place.hovered()) {
          place.outline(colours().text, px(3));
          tooltip(say(cell.hint));
        }
        column += count;
      }
    }
  }
  drawLegend(cells, legend, !grid.hasText, say);
}

}  // namespace warpbook::ui
