// A product on the tensor cores: its four matrices, and which lane holds each element.
#include <algorithm>
#include <bit>
#include <cmath>

#include "ui/draw/frame_trace.hpp"
#include "ui/xray/lanes.hpp"
#include "xray/cells.hpp"

namespace warpbook::ui {
namespace {

constexpr float kSignWidth = 26;
constexpr float kMatrixTitleHeight = 18;
constexpr float kLargestMatrixCell = 30;
constexpr float kLeastCellWithText = 22;
// Four lanes share a row of A, C and D, or a column of B.
constexpr std::uint32_t kLanesOfARow = 4;

struct PlacedMatrix {
  const xray::HeldMatrix& matrix;
  ImVec2 corner;
  ImVec2 cell;

  [[nodiscard]] Box boxOf(std::uint32_t row, std::uint32_t column, std::uint32_t rows = 1,
                          std::uint32_t columns = 1) const {
    return {corner + cell * ImVec2(static_cast<float>(column), static_cast<float>(row)),
            cell * ImVec2(static_cast<float>(columns), static_cast<float>(rows)) - px(1, 1)};
  }
};

std::string textOfElement(const Trace::MatrixElement& element, int digits) {
  return xray::numberText(std::bit_cast<std::uint64_t>(element.value),
                          {report::Scalar::Kind::Float, sizeof(double)}, digits);
}

// Returns the row and the column under the mouse.
std::optional<std::pair<std::uint32_t, std::uint32_t>> drawFragments(const Xray& xray,
                                                                     const PlacedMatrix& placed,
                                                                     ImU32 colour,
                                                                     const Strings& say,
                                                                     Requests& asked) {
  const xray::HeldMatrix& matrix = placed.matrix;
  const bool isPressed = pressable(std::string("xray.matrix.") + matrix.name,
                                   placed.boxOf(0, 0, matrix.rows, matrix.columns));
  std::optional<std::pair<std::uint32_t, std::uint32_t>> pointed;
  std::vector<CellText> texts;
  std::vector<std::string> held;
  for (std::uint32_t row = 0; row < matrix.rows; ++row) {
    for (std::uint32_t column = 0; column < matrix.columns; ++column) {
      const Trace::MatrixElement& element = matrix.at(row, column);
      const Box cell = placed.boxOf(row, column);
      const bool isHeld = element.lane == xray.selection().thread % xray::kLanes;
      const bool isDarker = (element.lane + element.lane / kLanesOfARow) % 2 == 0;
      cell.fill(tint(colour, isHeld ? 0.85F : isDarker ? 0.26F : 0.13F), 0);
      if (isHeld) held.push_back(std::to_string(row) + "," + std::to_string(column));
      if (placed.cell.x >= px(kLeastCellWithText) && placed.cell.y >= px(kMatrixTitleHeight))
        texts.push_back({cell, textOfElement(element, 2)});
      if (!Box{cell.corner, placed.cell}.hovered()) continue;
      pointed = {row, column};
      tooltip(say("xray.matrix_element",
                  matrix.name + ("[" + std::to_string(row) + "][" + std::to_string(column) + "]"),
                  textOfElement(element, 7), std::to_string(element.lane),
                  std::to_string(element.index)));
      if (isPressed)
        asked.emplace_back(ask::ChooseThread{xray.warp() * xray::kLanes + element.lane});
    }
  }
  drawFitted(texts);
  trace::state(std::string("xray.fragment.") + matrix.name, join(held, " "));
  return pointed;
}

}  // namespace

void drawProduct(const Xray& xray, const xray::Product& product, Box box, const Strings& say,
                 Requests& asked) {
  Lanes(xray, box.cutTop(px(kLaneHeight), px(6))).draw(xray, say, asked);
  const auto& [a, b, c, d] = product;
  box.cutLeft(px(4));
  Box titles = box.cutTop(px(kMatrixTitleHeight), px(4));
  const float width =
      std::floor((box.size.x - 3 * px(kSignWidth)) / static_cast<float>(a.columns + 3 * d.columns));
  const float height = std::floor(box.size.y / static_cast<float>(std::max(a.rows, b.rows)));
  const ImVec2 cell(std::min(width, px(kLargestMatrixCell)),
                    std::min({height, width, px(kLargestMatrixCell)}));

  constexpr std::array kSigns = {"×", "+", "=", ""};
  std::vector<PlacedMatrix> placed;
  std::optional<std::pair<std::uint32_t, std::uint32_t>> pointed;
  for (std::size_t index = 0; index < product.size(); ++index) {
    const xray::HeldMatrix& matrix = product[index];
    const float across = cell.x * static_cast<float>(matrix.columns);
    const Box title = titles.cutLeft(across, px(kSignWidth));
    strong(kSmallType)
        .drawIn(title.corner, title.size,
                matrix.name + ("  " + std::to_string(matrix.rows)) + " × " +
                    std::to_string(matrix.columns),
                0.5F);
    placed.push_back({matrix, {title.corner.x, box.corner.y}, cell});
    pointed =
        drawFragments(xray, placed.back(), colours().group(static_cast<int>(index)), say, asked);
    strong(kBodyType, colours().muted)
        .drawIn({title.end().x, box.corner.y},
                {px(kSignWidth), cell.y * static_cast<float>(d.rows)}, kSigns[index], 0.5F);
  }
  if (!pointed) return;

  // What the element of D under the mouse was made from.
  const auto [row, column] = *pointed;
  ring(placed[0].boxOf(row, 0, 1, a.columns), colours().text);
  ring(placed[1].boxOf(0, column, b.rows, 1), colours().text);
  ring(placed[2].boxOf(row, column), colours().text);
  ring(placed[3].boxOf(row, column), colours().text);
}

}  // namespace warpbook::ui
