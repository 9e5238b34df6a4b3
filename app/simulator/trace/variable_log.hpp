// The part of a trace that is about each thread's own variables.
#pragma once

#include <map>

#include "simulator/trace/memory_log.hpp"

namespace warpbook::simulator {

class VariableLog {
 public:
  // Gives the kernel's parameters their values.
  VariableLog(const Block& block, MemoryLog& memory, report::Trace& trace);

  // Before an instruction takes effect, and then after it has.
  void storing(const Access& access) { stores_.push_back(access); }
  void settle(const Warp& warp, const Instruction& instruction, LaneMask lanes);

 private:
  struct Latest {
    Row<std::uint64_t> values{};
    Row<std::uint32_t> depths{};
    LaneMask assigned = 0;
  };
  using Values = Row<std::uint64_t>;

  void readParameter(std::uint32_t watch);
  void readLocal(const Warp& warp, std::uint32_t watch, const Access& store);
  void assign(const Warp& warp, std::uint32_t watch, std::size_t field, std::uint32_t depth,
              LaneMask lanes, Values values);

  const Block& block_;
  const std::vector<Watch>& watches_;
  MemoryLog& memory_;
  report::Trace& trace_;
  std::vector<std::uint32_t> firstVariable_;                              // of each watch
  std::multimap<std::uint32_t, std::pair<std::uint32_t, Operand>> rows_;  // by origin
  std::multimap<const Slot*, std::uint32_t> locals_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Latest> latest_;  // by variable and warp
  std::vector<Access> stores_;
};

}  // namespace warpbook::simulator
