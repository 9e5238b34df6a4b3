// Keeps what a launch overwrites in global memory, so that it can be put back.
#pragma once

#include <vector>

#include "simulator/checks/per_allocation.hpp"
#include "simulator/machine/block.hpp"

namespace warpbook::simulator {

// A copy is for another core of the same launch.
class Rollback : public Observer {
 public:
  void accessing(const Warp& warp, const Instruction& instruction, const Access& access) override;

  // Of what the pages that the launch wrote hold now.
  [[nodiscard]] std::size_t digest(const DeviceMemory& memory) const;
  // The marks of unwritten bytes stay as the launch has left them, unless it is to start over.
  void restore(DeviceMemory& memory, bool withMarks = false) const;

 private:
  // The data of an allocation, or its marks.
  class Copy {
   public:
    Copy(void* original, std::uint64_t bytes);
    void save(std::uint64_t page);
    void restore(std::uint64_t page) const;

   private:
    std::byte* original_;
    std::uint64_t bytes_;
    std::shared_ptr<std::byte[]> copy_;
    std::vector<std::optional<std::byte>> fillers_;  // of the pages whose bytes are all the same
  };

  struct Saved {
    explicit Saved(const Allocation& allocation);

    std::vector<FirstComer> pages;
    Copy data;
    std::optional<Copy> marks;
  };

  PerAllocation<Saved> saved_;
};

}  // namespace warpbook::simulator
