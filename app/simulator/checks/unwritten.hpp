// Values that nothing wrote. Reading one is harmless, as in copying a struct's padding, so each is
// followed through registers and memory until it decides a branch or an address, or is a result.
#pragma once

#include "simulator/checks/causes.hpp"
#include "simulator/checks/unwritten_bits.hpp"

namespace warpbook::simulator {

class UnwrittenCheck : public Observer {
 public:
  UnwrittenCheck(const Kernel& kernel, Findings& findings);

  // In unwritten.cpp: registers.
  void blockStarted(const Block& block) override;
  void blockResumed(const Block& block) override;
  void barrierReleased(const Block& block, std::uint32_t warps) override;
  void executing(const Warp& warp, const Instruction& instruction, LaneMask active,
                 LaneMask enabled) override;
  void entered(const Warp& warp, LaneMask lanes) override;
  void returning(const Warp& warp, LaneMask lanes) override;
  void exchanging(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                  LaneMask participants) override;

  // In unwritten_memory.cpp.
  void copyLanding(const Warp& warp, const Access& access) override;
  void accessing(const Warp& warp, const Instruction& instruction, const Access& access) override;
  // Whether all of one of Block::sharedArrays is known to be written.
  bool isFull(const Block& block, std::size_t array) {
    if (block_->fillings[array] == Filling::Unknown) findFilling(block, array);
    return block_->fillings[array] == Filling::Full;
  }

 private:
  // Whether all of a shared array has been written. It is looked at once between two barriers.
  enum class Filling : std::uint8_t { Unknown, Partial, Full };

  struct BlockState {
    std::vector<UnwrittenRegisters> warps;
    std::vector<std::uint8_t> shared;
    Stacks local;
    std::vector<Filling> fillings;  // as in Block::sharedArrays
  };

  // Where an access's marks are: like Access::place, with null for memory that is all written.
  struct Marks {
    std::uint8_t* data = nullptr;
    std::uint64_t laneStride = 0;

    [[nodiscard]] std::uint8_t* of(const Access& access, int lane) const {
      return data + lane * laneStride + access.offset(lane);
    }
  };

  void use(const Warp& warp, const Instruction& instruction, Operand operand, LaneMask lanes);
  void compute(const Warp& warp, const Instruction& instruction, LaneMask lanes);
  void shuffle(const Warp& warp, const Instruction& instruction, LaneMask lanes,
               LaneMask participants);

  void transpose(const Warp& warp, const Instruction& instruction);
  void multiply(const Warp& warp, const Instruction& instruction);

  void findFilling(const Block& block, std::size_t array);
  bool isFull(const Warp& warp, const Access& access);
  void followMarks(const Warp& warp, const Instruction& instruction, const Access& access);
  Marks marksOf(const Warp& warp, const Array& array);
  static LaneMask lanesMarked(const Access& access, Marks marks);
  std::uint8_t causeOf(const Warp& warp, const Instruction& instruction, const Access& access,
                       Marks marks, int lane, std::uint32_t byte);
  void load(const Warp& warp, const Instruction& instruction, const Access& access, Marks marks,
            int lane);
  void store(const Warp& warp, const Instruction& instruction, const Access& access, Marks marks,
             int lane);

  const Kernel& kernel_;
  Spread& spread_;
  Causes causes_;
  WatchedCode watched_{kernel_};
  std::vector<std::optional<std::vector<Operand>>> unsetRows_;  // by routine
  std::map<const Block*, BlockState> blocks_;
  BlockState* block_ = nullptr;
};

}  // namespace warpbook::simulator
