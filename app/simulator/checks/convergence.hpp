// Threads that should have met and did not: at a barrier, or in the mask of a shuffle or a vote.
#pragma once

#include "simulator/checks/findings.hpp"

namespace warpbook::simulator {

class ConvergenceCheck : public Observer {
 public:
  explicit ConvergenceCheck(Findings& findings) : findings_(findings) {}

  void blockStarted(const Block& block) override;
  void blockResumed(const Block& block) override;
  void barrierReleased(const Block& block, std::uint32_t warps) override;
  void branching(const Warp& warp, const Instruction& instruction, LaneMask active,
                 LaneMask taken) override;
  void accessing(const Warp& warp, const Instruction& instruction, const Access& access) override;
  void exchanging(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                  LaneMask participants) override;

  void noteWork(const Warp& warp, const Instruction& instruction, LaneMask lanes) {
    std::vector<Latest>& ofWarp = block_->latest[warp.index];
    if (ofWarp.size() != 1 || ofWarp.front().lanes != lanes) [[unlikely]]
      setApart(ofWarp, lanes);
    Latest& latest = ofWarp.back();
    latest.inKernel = warp.frame == 0 ? &instruction : nullptr;
    if (warp.frame != 0) latest.inCall = placeOf(warp, instruction, warp.frame);
  }

 private:
  struct Place {
    std::uint32_t line = 0;
    CallPath callPath{};
  };
  // The latest work of some lanes since their last barrier: a decision, or an access to shared or
  // global memory.
  struct Latest {
    LaneMask lanes = 0;
    const Instruction* inKernel = nullptr;  // its place can wait, since the kernel's frame stays
    Place inCall;

    [[nodiscard]] Place place(const Warp& warp) const {
      return inKernel != nullptr ? placeOf(warp, *inKernel, 0) : inCall;
    }
  };
  struct BlockState {
    std::vector<std::vector<Latest>> latest;  // by warp
    // To each barrier the last time, by warp.
    std::map<CallPath, std::vector<LaneMask>> lanesThatCame;
  };

  static void setApart(std::vector<Latest>& ofWarp, LaneMask lanes);
  static Place placeOf(const Warp& warp, const Instruction& instruction, std::uint32_t frame) {
    return {lineOf(warp, instruction, frame), callPathOf(warp, instruction, frame)};
  }
  // Among `absent` lanes, which have exited: some that went on with the work after `meeting`.
  const Latest* wentPast(const Warp& warp, LaneMask absent, const CallPath& meeting);
  const std::vector<bool>& codeAfter(const Kernel& kernel, std::uint32_t index);

  Findings& findings_;
  std::map<const Block*, BlockState> blocks_;
  BlockState* block_ = nullptr;
  std::map<std::uint32_t, std::vector<bool>> after_;
};

}  // namespace warpbook::simulator
