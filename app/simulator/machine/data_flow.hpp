// Where the values in a kernel's registers come from, and where they go. The checks use it to tell
// what the source meant, since unoptimised code has a register for each step of an expression.
#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "simulator/machine/warp.hpp"

namespace warpbook::simulator {

class DataFlow {
 public:
  using Instructions = std::vector<const Instruction*>;

  explicit DataFlow(const Kernel& kernel);

  // "ld" of "ld.global.f32".
  [[nodiscard]] std::string_view opcodeOf(const Instruction& instruction) const;
  [[nodiscard]] const Instructions& writersOf(Operand row) const;
  [[nodiscard]] const Instructions& readersOf(Operand row) const;
  // Null if it has none, or several.
  [[nodiscard]] const Instruction* onlyWriterOf(Operand row) const;
  // Also through moves.
  [[nodiscard]] std::optional<std::uint64_t> constantIn(Operand row) const;

  // Whether it is worked out from threadIdx or blockIdx, or comes from or through a call.
  [[nodiscard]] bool mayDependOnThread(Operand row) const;

  // What becomes of the value that an instruction of the running frame reads from memory.
  enum class Use : std::uint8_t {
    None,
    Updating,  // it only goes through arithmetic into a volatile store, as in *sum += 1
    Deciding,  // anything else: it may decide what this thread or another does next
  };
  Use useOf(const Warp& warp, const Instruction& instruction);
  // The same, by any of the calls that may lead to it.
  bool mayBeUsed(const Instruction& instruction, int depth = 0);

 private:
  // Within one routine.
  struct Reach {
    Use use = Use::None;
    bool isReturned = false;
  };

  Reach reachOf(const Instruction& source);
  [[nodiscard]] bool touchesFrame(const Instruction& instruction) const;

  const Kernel& kernel_;
  std::unordered_map<std::uint32_t, Instructions> writers_;  // all by Operand::offset
  std::unordered_map<std::uint32_t, Instructions> readers_;
  std::unordered_map<std::uint32_t, std::uint64_t> constants_;
  std::unordered_set<std::uint32_t> indices_;
  std::unordered_map<const Instruction*, Reach> reaches_;
};

// Most launches never need one, and a library's kernel is long.
class LazyDataFlow {
 public:
  explicit LazyDataFlow(const Kernel& kernel) : kernel_(kernel) {}

  DataFlow* operator->() { return &**this; }
  DataFlow& operator*() { return flow_ ? *flow_ : flow_.emplace(kernel_); }

 private:
  const Kernel& kernel_;
  std::optional<DataFlow> flow_;
};

}  // namespace warpbook::simulator
