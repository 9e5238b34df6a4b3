// The bits of a warp's registers that hold no real value, and how instructions pass them on.
#pragma once

#include <unordered_map>

#include "simulator/machine/warp.hpp"

namespace warpbook::simulator {

struct UnwrittenBits {
  std::uint64_t bits = 0;
  std::uint8_t cause = 0;  // where they came from: see Causes
};

// The instructions that name a register which has had such bits, in any warp. An empty struct is
// enough for that, so all other instructions must stay quick.
class WatchedCode {
 public:
  explicit WatchedCode(const Kernel& kernel) : kernel_(kernel) {}

  void add(Operand row);
  // For Warp::watched.
  [[nodiscard]] const std::uint32_t* places() const { return places_.data(); }

 private:
  const Kernel& kernel_;
  std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> unwatched_;  // by Operand::offset
  std::vector<std::uint32_t> places_;
};

class UnwrittenRegisters {
 public:
  UnwrittenRegisters(const Kernel& kernel, WatchedCode& watched)
      : slots_(kernel.registerBytes / sizeof(LaneMask)), watched_(&watched) {}

  [[nodiscard]] bool empty() const { return rows_.empty(); }
  [[nodiscard]] LaneMask lanesOf(Operand operand) const {
    return rows_.empty() ? 0 : lanes_[operand.offset / sizeof(LaneMask)];
  }
  [[nodiscard]] UnwrittenBits of(Operand operand, int lane) const {
    return hasLane(lanesOf(operand), lane) ? rows_.at(operand.offset)[lane] : UnwrittenBits{};
  }

  void set(Operand operand, int lane, UnwrittenBits unwritten) {
    if (unwritten.bits == 0 || unwritten.cause == 0) return clear(operand, LaneMask{1} << lane);
    lanes_.resize(slots_);
    if (lanesOf(operand) == 0) watched_->add(operand);
    lanes_[operand.offset / sizeof(LaneMask)] |= LaneMask{1} << lane;
    rows_[operand.offset][lane] = unwritten;
  }
  void clear(Operand operand, LaneMask lanes) {
    if ((lanesOf(operand) & lanes) == 0) return;
    LaneMask& left = lanes_[operand.offset / sizeof(LaneMask)];
    left &= ~lanes;
    if (left == 0) rows_.erase(operand.offset);
  }
  void clear() {
    for (const auto& [offset, row] : rows_) {
      lanes_[offset / sizeof(LaneMask)] = 0;
    }
    rows_.clear();
  }

 private:
  std::size_t slots_;
  WatchedCode* watched_;
  std::vector<LaneMask> lanes_;
  std::unordered_map<std::uint32_t, Row<UnwrittenBits>> rows_;
};

// Whether it only rearranges bits, as code does to take the members of a struct out of a word.
bool movesBits(const std::string& spelling);

// For such an instruction, the bits of each result that depend on unwritten ones. They are found by
// running it on other values of those bits, so no instruction needs a rule of its own.
using ResultBits =
    std::array<Row<std::uint64_t>, std::tuple_size_v<decltype(Instruction::results)>>;
ResultBits bitsReached(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                       const UnwrittenRegisters& registers);

// The registers of a routine that some path reads before it has written them: variables that were
// declared with no value.
std::vector<Operand> readBeforeWritten(const Kernel& kernel, const Routine& routine);

}  // namespace warpbook::simulator
