// Lets a launch go on past a bad access, so that its threads are counted and later mistakes show.
#pragma once

#include "simulator/checks/findings.hpp"

namespace warpbook::simulator {

class BoundsCheck : public Observer {
 public:
  explicit BoundsCheck(Findings& findings) : findings_(findings) {}

  void blockStarted(const Block& /*block*/) override { inBlock_ = 0; }
  bool continuesAfter(const Warp& warp, const Instruction& instruction,
                      const BadAccess& access) override;

  // The first that a real card would not have survived. It seldom notices an index out of bounds.
  std::optional<Fault> fatal;

 private:
  Findings& findings_;
  std::uint64_t inBlock_ = 0;
};

}  // namespace warpbook::simulator
