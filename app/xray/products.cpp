#include "xray/products.hpp"

#include <algorithm>

namespace warpbook::xray {

std::optional<Product> productOf(const Replay& replay, std::uint32_t warp) {
  const Trace& trace = replay.trace();
  const auto ofStep = std::ranges::equal_range(
      trace.products, static_cast<std::uint32_t>(replay.step()), {}, &Trace::Product::step);
  const auto found = std::ranges::find(ofStep, warp, &Trace::Product::warp);
  if (found == ofStep.end()) return std::nullopt;

  Product product = {
      HeldMatrix{"A", found->m, found->k, {}}, HeldMatrix{"B", found->k, found->n, {}},
      HeldMatrix{"C", found->m, found->n, {}}, HeldMatrix{"D", found->m, found->n, {}}};
  std::size_t first = found->firstElement;
  for (HeldMatrix& matrix : product) {
    matrix.elements =
        std::span(trace.matrixElements).subspan(first, std::size_t{matrix.rows} * matrix.columns);
    first += matrix.elements.size();
  }
  return product;
}

}  // namespace warpbook::xray
