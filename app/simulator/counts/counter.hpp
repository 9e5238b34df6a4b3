// Counts a launch's memory requests and branches as Nsight Compute does.
// See docs/reference/counts.md.
#pragma once

#include <cstdint>

#include "report/events.hpp"
#include "simulator/machine/observer.hpp"

namespace warpbook::simulator {

inline constexpr std::uint32_t kSectorBytes = 32;
inline constexpr std::uint32_t kBanks = 32;
inline constexpr std::uint32_t kBankBytes = 4;

// These two read only the addresses of the access's own lanes, and take each to be aligned.

// The different sectors that a request to global memory touches.
std::uint32_t sectorsOf(const Access& access);

// The turns that a request to shared memory takes, when a bank serves one word in each.
std::uint32_t wavefrontsOf(const Access& access);

class Counter : public LoadSkimmer {
 public:
  bool skims(const Warp& warp, const Instruction& instruction, WordLoad& load) override;
  void accessing(const Warp& warp, const Instruction& instruction, const Access& access) override;
  void branching(const Warp& warp, const Instruction& instruction, LaneMask active,
                 LaneMask taken) override;
  void barrierReleased(const Block& block, std::uint32_t warps) override;

  void fetchingTexels(const Warp& /*warp*/, const Instruction& /*instruction*/) override {
    ++counts.textureRequests;
  }
  void exchanging(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                  LaneMask participants) override;

  report::Counts counts;

 private:
  void countAtomic(const Access& access);

  // The lanes of the current instruction that have been counted, while more may follow.
  Access globalRequest_{};
  Access sharedRequest_{};
};

}  // namespace warpbook::simulator
