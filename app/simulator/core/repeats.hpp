// A timing loop launches a kernel again and again on the same data. The simulator gives the same
// run each time, so it remembers a slow one, and after that only puts its results in place.
#pragma once

#include <chrono>
#include <map>
#include <tuple>

#include "simulator/device/l2_cache.hpp"
#include "simulator/device/memory_digest.hpp"
#include "simulator/ptx/kernel.hpp"
#include "simulator/types/launch_settings.hpp"
#include "simulator/types/outcome.hpp"

namespace warpbook::simulator {

// The settings that can change what a launch does, unless it reads a clock, allocates or launches.
inline auto deciding(const LaunchSettings& launch) {
  return std::tuple(launch.parameters, launch.grid, launch.block, launch.dynamicSharedBytes,
                    launch.blocksPerMultiprocessor, launch.isCooperative, launch.watchdog,
                    launch.budget, launch.runsOnlySample, launch.explainsSpeed, launch.assembled,
                    launch.schedule, launch.stackBytes,
                    launch.textures != nullptr ? *launch.textures : Textures());
}

class Repeats {
 public:
  // How a kernel is run, apart from its settings.
  struct Manner {
    const Kernel* kernel = nullptr;
    const Kernel* checked = nullptr;  // null if it is not checked
    bool wantsFootprint = false;

    auto operator<=>(const Manner&) const = default;
  };

  Repeats(DeviceMemory& memory, L2Cache& l2) : memory_(memory), l2_(l2) {}

  // Has the effects and the result of `run`.
  CheckedRun runOrRecall(const Manner& manner, const LaunchSettings& settings,
                         const std::function<CheckedRun()>& run);
  [[nodiscard]] std::uint64_t recalled() const { return recalled_; }

 private:
  struct Record {
    MemoryDigest before;
    L2Cache::History l2Before;
    std::vector<std::pair<MemoryDigest::Part, std::vector<std::byte>>> changes;
    std::map<std::uint64_t, Reached> reached;  // by allocation
    L2Cache::History l2After;
    CheckedRun result;
  };

  // Of launches with the same settings.
  struct History {
    std::vector<std::uint64_t> used;  // the starts of allocations
    std::vector<Record> records;
    int misses = 0;  // since the last that was recalled
  };

  using Key = std::pair<Manner, decltype(deciding({}))>;

  [[nodiscard]] bool isWorthRemembering(const std::vector<std::uint64_t>& used,
                                        std::chrono::nanoseconds took) const;
  void remember(History& history, Record record);
  CheckedRun recall(const Record& record);

  DeviceMemory& memory_;
  L2Cache& l2_;
  std::map<Key, History> histories_;
  std::uint64_t bytesKept_ = 0;
  std::uint64_t recalled_ = 0;
};

}  // namespace warpbook::simulator
