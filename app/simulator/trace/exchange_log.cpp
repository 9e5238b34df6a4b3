#include "simulator/trace/exchange_log.hpp"

#include <utility>

#include "simulator/instructions/collective.hpp"
#include "simulator/instructions/tensor_arithmetic.hpp"

namespace warpbook::simulator {

void ExchangeLog::exchanging(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                             LaneMask participants) {
  using Way = report::Trace::Exchange::Kind;
  if (instruction.product && lanes == kAllLanes) {
    settle();
    const MatrixProduct& product = *instruction.product;
    trace_.products.push_back(
        {.step = static_cast<std::uint32_t>(trace_.steps.size()),
         .firstElement = static_cast<std::uint32_t>(trace_.matrixElements.size()),
         .warp = static_cast<std::uint8_t>(warp.index),
         .m = static_cast<std::uint8_t>(product.a.rows),
         .n = static_cast<std::uint8_t>(product.b.columns),
         .k = static_cast<std::uint8_t>(product.a.columns)});
    addMatrix(warp, product.a, product.ofA());
    addMatrix(warp, product.b, product.ofB());
    addMatrix(warp, product.c, product.ofC());
    multiplier_ = &warp;
    product_ = &product;
  }
  const bool votes = isVote(instruction);
  if (lanes == 0 || (!votes && !isShuffle(instruction))) return;
  open_.lanes |= lanes;
  forEachLane(lanes, [&](int lane) {
    groups_[lane] = warp.row<LaneMask>(instruction.sources[instruction.sourceCount - 1])[lane];
    if (votes) {
      open_.given[lane] = warp.predicate(instruction.sources[0]) >> lane & 1;
    } else {
      open_.given[lane] = warp.row<std::uint32_t>(instruction.sources[0])[lane];
      open_.from[lane] = shuffleSource(warp, instruction, lane).value_or(lane);
    }
  });
  if (open_.lanes != participants) return;

  LaneMask ayes = 0;
  forEachLane(participants, [&](int lane) { ayes |= (open_.given[lane] & 1) << lane; });
  forEachLane(participants, [&](int lane) {
    open_.received[lane] =
        votes ? resultOf(static_cast<Vote>(instruction.mode), groups_[lane] & participants, ayes)
              : open_.given[open_.from[lane]];
  });
  open_.step = static_cast<std::uint32_t>(trace_.steps.size());
  open_.warp = static_cast<std::uint8_t>(warp.index);
  open_.kind = votes ? static_cast<Way>(1 + instruction.mode) : Way::Shuffle;
  trace_.exchanges.push_back(std::exchange(open_, {}));
}

void ExchangeLog::settle() {
  if (multiplier_ != nullptr)
    addMatrix(*std::exchange(multiplier_, nullptr), product_->d, product_->results);
}

void ExchangeLog::addMatrix(const Warp& warp, const Fragment& fragment,
                            std::span<const Operand> rows) {
  const std::vector<double> values = matrixIn(warp, fragment, rows);
  const std::size_t first = trace_.matrixElements.size();
  trace_.matrixElements.resize(first + values.size());
  for (std::size_t held = 0; held < values.size(); ++held) {
    const std::size_t index = fragment.indices[held];
    trace_.matrixElements[first + index] = {values[index], static_cast<std::uint8_t>(held % kLanes),
                                            static_cast<std::uint8_t>(held / kLanes)};
  }
}

}  // namespace warpbook::simulator
