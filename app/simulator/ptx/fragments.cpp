#include "simulator/ptx/fragments.hpp"

#include <algorithm>
#include <string>

#include "simulator/types/sizes.hpp"

namespace warpbook::simulator {
namespace {

constexpr int kLanesInAGroup = 4;
constexpr int kLinesInATile = kLanes / kLanesInAGroup;

// By the bytes of an element of A.
constexpr std::pair<int, ProductShape> kShapes[] = {
    {1, {8, 8, 16}},  {1, {16, 8, 16}}, {1, {16, 8, 32}}, {1, {16, 16, 16}}, {1, {32, 8, 16}},
    {1, {8, 32, 16}}, {2, {16, 8, 8}},  {2, {16, 8, 16}}, {2, {16, 16, 16}}, {2, {32, 8, 16}},
    {2, {8, 32, 16}}, {4, {16, 8, 4}},  {4, {16, 8, 8}},  {4, {16, 16, 8}},  {8, {8, 8, 4}},
    {8, {16, 8, 4}},  {8, {16, 8, 8}},  {8, {16, 8, 16}}};

}  // namespace

std::optional<ProductShape> shapeNamed(std::string_view name, Type input) {
  for (const auto& [bytes, shape] : kShapes) {
    const std::string own = "m" + std::to_string(shape.m) + "n" + std::to_string(shape.n) + "k" +
                            std::to_string(shape.k);
    if (bytes == input.bytes && own == name) return shape;
  }
  return std::nullopt;
}

// The card works out a product with 32 columns as the transpose of one with 32 rows.
Fragment::Fragment(Role role, ProductShape shape, Type ofElements)
    : type(ofElements),
      rows(role == Role::B ? shape.k : shape.m),
      columns(role == Role::A ? shape.k : shape.n),
      run(role == Role::Sum ? 2 : elementsInARegister()),
      runsDown(role == Role::B || (role == Role::Sum && shape.n == 32)) {
  const int lines = runsDown ? columns : rows;
  const int length = runsDown ? rows : columns;
  // Tiles go in pairs, one under the other, except in a B that is not transposed.
  const bool isPaired = role != Role::B || shape.n == 32;
  const int slab = std::min(lines, isPaired ? 2 * kLinesInATile : kLinesInATile);
  for (int first = 0; first < lines; first += slab) {
    for (int along = 0; along < length; along += kLanesInAGroup * run) {
      for (int line = first; line < first + slab; line += kLinesInATile) {
        tiles.push_back(runsDown ? Place{along, line} : Place{line, along});
      }
    }
  }
  for (int element = 0; element < elements(); ++element) {
    for (int lane = 0; lane < kLanes; ++lane) {
      const auto [row, column] = placeOf(lane, element);
      indices.push_back(static_cast<std::uint16_t>(row * columns + column));
    }
  }
}

Fragment::Place Fragment::placeOf(int lane, int element) const {
  const auto [row, column] = tiles[element / run];
  const int line = lane / kLanesInAGroup;
  const int along = lane % kLanesInAGroup * run + element % run;
  return runsDown ? Place{row + along, column + line} : Place{row + line, column + along};
}

}  // namespace warpbook::simulator
