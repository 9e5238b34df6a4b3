// What the functions of the driver's that a kernel can call have in common.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <string>

#include "simulator/instructions/access.hpp"

namespace warpbook::simulator {

inline constexpr std::size_t kLongestText = 1 << 20;

// One thread's call. Each source of the instruction is the local address of something passed.
class Caller {
 public:
  Caller(Warp& warp, const Instruction& instruction, int lane)
      : warp_(warp), instruction_(instruction), lane_(lane) {}

  [[nodiscard]] std::uint64_t read(std::uint64_t address, std::uint32_t bytes) const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, locateOne(warp_, instruction_, lane_, address, Direction::Load, bytes),
                bytes);
    return bits;
  }

  [[nodiscard]] std::string text(std::uint64_t address, std::size_t most = kLongestText) const {
    std::string characters;
    while (characters.size() < std::min(most, kLongestText)) {
      const auto character = static_cast<char>(read(address++, 1));
      if (character == '\0') break;
      characters += character;
    }
    return characters;
  }

  [[nodiscard]] std::uint64_t passed(int index, std::uint32_t bytes = 8) const {
    return read(addressOf(index), bytes);
  }

  void write(std::uint64_t address, std::uint64_t bits, std::uint32_t bytes) const {
    std::memcpy(locateOne(warp_, instruction_, lane_, address, Direction::Store, bytes), &bits,
                bytes);
  }

  void answer(std::uint64_t bits, std::uint32_t bytes) const { write(addressOf(0), bits, bytes); }

  [[nodiscard]] std::uint64_t addressOf(int index) const {
    return kLocalWindow + warp_.bits(instruction_.sources[index], lane_);
  }

 private:
  Warp& warp_;
  const Instruction& instruction_;
  int lane_;
};

struct Builtin {
  std::string_view name;
  Handler handler;
  std::size_t passed;  // with its result
  DriverCall kind;
};

// As malloc and free do, for one lane. The address is 0 if the heap has no room.
std::uint64_t allocateOnHeap(Warp& warp, const Instruction& instruction, int lane,
                             std::uint64_t bytes);
void freeOnHeap(Warp& warp, const Instruction& instruction, int lane, std::uint64_t address);

// The part of CUDA's runtime that kernels can call.
std::span<const Builtin> deviceRuntime();

}  // namespace warpbook::simulator
