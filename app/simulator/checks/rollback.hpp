// Keeps what a launch overwrites in global memory, so that it can be put back.
#pragma once

#include <map>
#include <memory>

#include "simulator/machine/block.hpp"

namespace warpbook::simulator {

class Rollback : public Observer {
 public:
  void accessing(const Warp& warp, const Instruction& instruction, const Access& access) override;
  // Of what the pages that the launch wrote hold now.
  [[nodiscard]] std::size_t digest(const DeviceMemory& memory) const;
  void restore(DeviceMemory& memory);

 private:
  using Pages = std::vector<std::unique_ptr<std::byte[]>>;

  std::map<std::uint64_t, Pages> saved_;  // by the start of the allocation
};

}  // namespace warpbook::simulator
