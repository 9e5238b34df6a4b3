// Operations that are given what they cannot work with, and that a card carries out without a word:
// an integer division by zero, a printf whose values do not fit its format, a malloc too large for
// the heap.
#pragma once

#include "simulator/checks/findings.hpp"
#include "simulator/machine/data_flow.hpp"

namespace warpbook::simulator {

class OperandCheck : public Observer {
 public:
  OperandCheck(const Kernel& kernel, Findings& findings, LazyDataFlow& flow)
      : kernel_(kernel), findings_(findings), flow_(flow) {}

  void dividingByZero(const Warp& warp, const Instruction& instruction, LaneMask lanes) override;
  void printing(const Warp& warp, const Instruction& instruction, int lane,
                std::string_view pattern, std::uint64_t values) override;
  void heapExhausted(const Warp& warp, const Instruction& instruction, int lane,
                     std::uint64_t bytes) override;

  void misusing(const Warp& warp, const Instruction& instruction, int lane,
                const Misuse& misuse) override;

 private:
  // One value that the compiler has laid out for printf.
  struct Given {
    std::uint32_t bytes = 0;
    std::optional<bool> isFloat;  // unknown for a constant, which is only bits
  };

  std::vector<Given> valuesGiven(const Warp& warp, const Instruction& call, int lane,
                                 std::uint64_t values);

  const Kernel& kernel_;
  Findings& findings_;
  LazyDataFlow& flow_;
};

}  // namespace warpbook::simulator
