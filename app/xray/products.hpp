// The product that a warp's tensor cores work out at the replay's step.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "xray/replay.hpp"

namespace warpbook::xray {

struct HeldMatrix {
  const char* name = "";
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  std::span<const Trace::MatrixElement> elements;

  [[nodiscard]] const Trace::MatrixElement& at(std::uint32_t row, std::uint32_t column) const {
    return elements[std::size_t{row} * columns + column];
  }
};

// A, B, C and D of A × B + C = D.
using Product = std::array<HeldMatrix, 4>;

// The step's first.
std::optional<Product> productOf(const Replay& replay, std::uint32_t warp);

}  // namespace warpbook::xray
