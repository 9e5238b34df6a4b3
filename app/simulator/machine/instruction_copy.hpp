// A copy of one instruction with registers of its own, to run its handler on chosen values.
#pragma once

#include "simulator/machine/warp.hpp"

namespace warpbook::simulator {

// A predicate reads as 0 or 1.
inline std::uint64_t valueIn(const Warp& warp, Operand operand, int lane) {
  if (operand.cellBytes != 0) return warp.bits(operand, lane);
  return hasLane(warp.predicate(operand), lane) ? 1 : 0;
}

inline void setValueIn(const Warp& warp, Operand operand, int lane, std::uint64_t value) {
  if (operand.cellBytes != 0) return warp.setBits(operand, lane, value);
  warp.setPredicate(operand, (value & 1) != 0 ? kAllLanes : 0, LaneMask{1} << lane);
}

class InstructionCopy {
 public:
  InstructionCopy(const Warp& warp, const Instruction& instruction)
      : warp_{.registers = reinterpret_cast<std::byte*>(rows_.data()),
              .block = warp.block,
              .index = warp.index,
              .live = warp.live},
        instruction_(instruction) {
    std::uint32_t offset = 0;
    const auto move = [&](auto& operands) {
      for (Operand& operand : operands) {
        operand = {offset, operand.cellBytes};
        offset += sizeof(Row<std::uint64_t>);
      }
    };
    move(instruction_.results);
    move(instruction_.sources);
  }
  InstructionCopy(const InstructionCopy&) = delete;
  InstructionCopy& operator=(const InstructionCopy&) = delete;

  void setSource(int source, int lane, std::uint64_t value) {
    setValueIn(warp_, instruction_.sources[source], lane, value);
  }
  void run(LaneMask lanes) { instruction_.handler(warp_, instruction_, lanes); }
  [[nodiscard]] std::uint64_t result(int result, int lane) const {
    return valueIn(warp_, instruction_.results[result], lane);
  }

 private:
  static constexpr std::size_t kRows = std::tuple_size_v<decltype(Instruction::results)> +
                                       std::tuple_size_v<decltype(Instruction::sources)>;

  alignas(64) std::array<Row<std::uint64_t>, kRows> rows_{};
  Warp warp_;
  Instruction instruction_;
};

}  // namespace warpbook::simulator
