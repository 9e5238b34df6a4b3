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

 private:
  // The latest work of some lanes since their last barrier: a decision, or an access to shared or
  // global memory.
  struct Latest {
    LaneMask lanes = 0;
    std::uint32_t line = 0;
    CallPath callPath{};
  };
  struct BlockState {
    std::vector<std::vector<Latest>> latest;  // by warp
    // To each barrier the last time, by warp.
    std::map<CallPath, std::vector<LaneMask>> lanesThatCame;
  };

  static void setApart(std::vector<Latest>& ofWarp, LaneMask lanes);
  void noteWork(const Warp& warp, const Instruction& instruction, LaneMask lanes);
  // Among `absent` lanes, which have exited: some that went on with the work after `meeting`.
  const Latest* wentPast(const Warp& warp, LaneMask absent, const CallPath& meeting);
  const std::vector<bool>& codeAfter(const Kernel& kernel, std::uint32_t index);

  Findings& findings_;
  std::map<const Block*, BlockState> blocks_;
  BlockState* block_ = nullptr;
  std::map<std::uint32_t, std::vector<bool>> after_;
};

}  // namespace warpbook::simulator
