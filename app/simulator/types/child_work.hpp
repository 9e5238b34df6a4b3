// What a kernel asks the device to do after it: dynamic parallelism.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "report/events.hpp"

namespace warpbook::simulator {

struct ChildWork {
  enum class Kind : std::uint8_t { Launch, Copy, Fill };

  // Who asked for it. It is the same in both builds of the kernel.
  struct Maker {
    std::uint64_t block = 0;
    std::uint32_t thread = 0;
    std::uint32_t earlierWork = 0;  // of that thread

    auto operator<=>(const Maker&) const = default;
  };

  Kind kind = Kind::Launch;
  Maker maker;
  report::SourceLine where;
  std::vector<std::size_t> after;  // the earlier work of the same parent that it waits for
  bool isTail = false;             // it waits for the parent, and for all of its other work

  // Of a launch.
  std::string kernel;
  report::Dimensions grid{};
  report::Dimensions block{};
  std::uint32_t dynamicSharedBytes = 0;
  std::vector<std::byte> parameters;

  // Of a copy or a fill.
  std::uint64_t to = 0;
  std::uint64_t from = 0;  // or the byte to fill with
  std::uint64_t bytes = 0;
};

}  // namespace warpbook::simulator
