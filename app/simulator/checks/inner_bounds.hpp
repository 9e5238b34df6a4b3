// Accesses that stay inside their array and are wrong all the same: past the end of a row, into the
// padding of a pitched allocation, or to a variable of a function that has returned.
#pragma once

#include "simulator/checks/findings.hpp"
#include "simulator/machine/data_flow.hpp"

namespace warpbook::simulator {

class InnerBoundsCheck : public Observer {
 public:
  InnerBoundsCheck(const Kernel& kernel, Findings& findings, LazyDataFlow& flow)
      : kernel_(kernel), findings_(findings), flow_(flow), subscripts_(kernel.code.size()) {}

  void accessing(const Warp& warp, const Instruction& instruction, const Access& access) override;
  // Whether the subscripts of every lane are right, in an array that has rows of that size.
  bool keepsToRows(const Warp& warp, const Instruction& instruction, std::uint64_t rowBytes);

 private:
  // One subscript of a[i][j]: the address after it must lie within `bytes` of the one before it.
  struct Subscript {
    Operand before;
    Operand after;
    std::int64_t displacement = 0;
    std::uint64_t bytes = 0;
    std::uint64_t step = 0;  // 0 for the last, whose step is an element
    // Where that is known: it is right if this 32-bit value is at most `lastIndex`.
    std::optional<Operand> index;
    std::uint32_t lastIndex = 0;
  };
  using Subscripts = std::vector<Subscript>;

  [[nodiscard]] const Instruction* firstArgumentOf(const Warp& warp) const;
  [[nodiscard]] bool passesArgument(const Instruction& instruction) const;
  Subscripts subscriptsOf(const Instruction& instruction, std::uint64_t rowBytes);
  const Subscripts& knownSubscriptsOf(const Instruction& instruction, std::uint64_t rowBytes);
  static LaneMask lanesPast(const Warp& warp, const Subscript& subscript);
  void findIndex(Subscript& subscript, const Instruction& addition);
  void reportRow(const Warp& warp, const Instruction& instruction, const Access& access,
                 const Subscript& subscript, LaneMask lanes);
  std::uint64_t strideOf(const Instruction& addition);
  void checkRows(const Warp& warp, const Instruction& instruction, const Access& access,
                 std::uint64_t rowBytes);
  void checkPadding(const Warp& warp, const Instruction& instruction, const Access& access);
  void checkFrame(const Warp& warp, const Instruction& instruction, const Access& access);

  const Kernel& kernel_;
  Findings& findings_;
  LazyDataFlow& flow_;
  // By the instruction's place in the code, with the size of a row that they were worked out for.
  std::vector<std::pair<std::uint64_t, Subscripts>> subscripts_;
};

}  // namespace warpbook::simulator
