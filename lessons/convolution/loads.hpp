// What each kernel does for a pixel, worked out from its loops, in
// a tile that is far from the image's edges.
#pragma once

#include <cmath>

#include "kit/kit.hpp"
#include "problem.hpp"

inline void showLoads(const Blur& blur) {
  struct Cost {
    const char* variant;
    double global;
    double shared;
    double multiplyAdds;
  };
  const double side = 2 * blur.radius + 1;
  const double square = side * side;
  const double grown = 1 + 2.0 * blur.radius / blur.tile;
  // Of a row's neighbours, those that lie in the tile, on average.
  const double kept =
      side - blur.radius * (blur.radius + 1.0) / blur.tile;
  const Cost costs[] = {{"global", 2 * square, 0, square},
                        {"constant", square, 0, square},
                        {"no-halo", 1, kept * kept, kept * kept},
                        {"halo", grown * grown, square, square},
                        {"separable", 2 * side, 0, 2 * side}};

  const auto rounded = [](double count) {
    return kit::text(std::round(100 * count) / 100);
  };
  kit::Facts facts;
  kit::Bars bars;
  for (const Cost& cost : costs) {
    const bool chosen = blur.variant == cost.variant;
    bars.bars.push_back({kit::text(cost.variant), cost.global,
                         rounded(cost.global), chosen ? 0 : -1});
    if (!chosen) continue;
    facts.items = {
        {kit::say("fact.global"), rounded(cost.global)},
        {kit::say("fact.shared"), rounded(cost.shared)},
        {kit::say("fact.arithmetic"), rounded(cost.multiplyAdds)}};
  }
  kit::show(
      {"loads", kit::say("loads.title", blur.variant), {}, facts});
  kit::show({"loads", {}, kit::say("loads.caption"), bars});
}
