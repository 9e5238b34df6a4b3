// The part of a trace that is about shuffles, votes and the tensor cores: what each lane gave, and
// what it got.
#pragma once

#include "report/trace.hpp"
#include "simulator/machine/block.hpp"
#include "simulator/ptx/fragments.hpp"

namespace warpbook::simulator {

class ExchangeLog {
 public:
  explicit ExchangeLog(report::Trace& trace) : trace_(trace) {}

  // As Observer::exchanging. The exchange is written down once all its participants have come.
  void exchanging(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                  LaneMask participants);

  // After the instruction has run.
  void settle();

 private:
  void addMatrix(const Warp& warp, const Fragment& fragment, std::span<const Operand> rows);

  report::Trace& trace_;
  const Warp* multiplier_ = nullptr;  // whose product still lacks its result
  const MatrixProduct* product_ = nullptr;
  report::Trace::Exchange open_;
  std::array<LaneMask, kLanes> groups_{};
};

}  // namespace warpbook::simulator
