// Shared memory that is used while a cp.async into it may still be under way.
#pragma once

#include "simulator/checks/findings.hpp"

namespace warpbook::simulator {

class AsyncCopyCheck : public Observer {
 public:
  explicit AsyncCopyCheck(Findings& findings) : findings_(findings) {}

  void blockStarted(const Block& block) override;
  void blockResumed(const Block& block) override { copiers_ = &blocks_[&block]; }
  void copyStarting(const Warp& warp, const Instruction& instruction,
                    const Access& access) override;
  void copyLanding(const Warp& /*warp*/, const Access& access) override { mark(access, 0); }
  void accessing(const Warp& warp, const Instruction& instruction, const Access& access) override;

  // In the running block.
  [[nodiscard]] bool hasSeenCopy() const { return !copiers_->empty(); }

 private:
  // For each word of shared memory, the thread that is copying into it, plus one. Empty if none is.
  using Copiers = std::vector<std::uint16_t>;

  void mark(const Access& access, std::uint32_t copier);
  void report(const Warp& warp, const Instruction& instruction, const Access& access, int lane,
              std::uint64_t word);

  Findings& findings_;
  std::map<const Block*, Copiers> blocks_;
  Copiers* copiers_ = nullptr;
};

}  // namespace warpbook::simulator
