// The part of a trace that is about shared, global and constant memory.
#pragma once

#include <map>
#include <set>

#include "report/trace.hpp"
#include "simulator/machine/block.hpp"

namespace warpbook::simulator {

class MemoryLog {
 public:
  MemoryLog(const Block& block, report::Trace& trace);

  // An allocation takes the name, and the type, of the first variable that points into it.
  void pointedAt(std::uint64_t address, const std::string& name, const ptx::Element& element);

  // Before an instruction takes effect, and then after it has.
  void accessing(const Warp& warp, const Instruction& instruction, const Access& access);
  void missing(const Warp& warp, const Instruction& instruction, const BadAccess& access);
  void settle();

  // While the block is set aside, others may write what it has seen.
  void setAside();
  void resume();

 private:
  struct Known {
    const std::byte* data = nullptr;
    const Allocation* allocation = nullptr;
    bool isTyped = false;
  };

  std::uint32_t add(const Array& array);
  std::uint32_t numberOf(const Array& array, const Instruction& instruction);
  void setType(std::uint32_t array, const ptx::Element& element);
  void keepPage(std::uint32_t array, std::uint64_t number);
  [[nodiscard]] report::Trace::Page pageNow(std::uint32_t array, std::uint64_t number) const;
  report::Trace::Request& begin(std::uint32_t warp, std::uint32_t array, LaneMask lanes,
                                std::uint32_t bytes, report::Trace::Act act);

  const Block& block_;
  report::Trace& trace_;
  std::map<std::pair<const void*, bool>, std::uint32_t> numbers_;  // by slot or data; if shared
  std::vector<Known> known_;
  std::set<std::pair<std::uint32_t, std::uint64_t>> pages_;
  std::size_t unsettled_ = 0;  // the last requests
  std::vector<report::Trace::Page> whenSetAside_;
};

}  // namespace warpbook::simulator
