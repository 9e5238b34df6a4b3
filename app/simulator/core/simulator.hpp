// The simulator as a library: PTX in; results, times, findings, counts and traces out.
//
//   Simulator simulator(readProfile("h100.json"), {.checks = true});
//   LoadedPtx code = simulator.load({ptx});
//   const CheckedRun run = code.check("scale", {.block = {256, 1, 1}, .parameters = bytes});
//
// Simulators share nothing, so each may be used by a thread of its own.
#pragma once

#include <climits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "report/trace.hpp"
#include "simulator/device/device_memory.hpp"
#include "simulator/device/l2_cache.hpp"
#include "simulator/device/time_model.hpp"
#include "simulator/types/errors.hpp"
#include "simulator/types/kernel_info.hpp"
#include "simulator/types/launch_settings.hpp"
#include "simulator/types/outcome.hpp"
#include "simulator/types/sizes.hpp"

namespace warpbook::simulator {

class LoadedPtx;

struct SimulatorOptions {
  std::uint64_t memoryBytes =
      0;                // at most the card's; 0 leaves it to the profile and this computer
  bool checks = false;  // memory remembers which bytes nothing has written
  int newestPtxVersion = INT_MAX;  // 10 * major + minor
};

// One simulated card. It must outlive all that it loads.
class Simulator {
 public:
  // Throws std::runtime_error if the profile lacks a number.
  explicit Simulator(Profile profile, const SimulatorOptions& options = {});
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;

  // Several texts are linked. Throws what errors.hpp has, and std::bad_alloc if their variables do
  // not fit in memory.
  LoadedPtx load(const std::vector<std::string_view>& texts);

  [[nodiscard]] const Profile& profile() const { return profile_; }
  [[nodiscard]] const TimeModel& time() const { return time_; }
  [[nodiscard]] DeviceMemory& memory() { return memory_; }
  // Launches go through it by themselves. Tell it of copies and fills.
  [[nodiscard]] L2Cache& l2() { return l2_; }

 private:
  friend class LoadedPtx;

  std::uint64_t freshGridWorkspace();

  Profile profile_;
  TimeModel time_;
  DeviceMemory memory_;
  L2Cache l2_{time_};
  int newestPtxVersion_;
  std::optional<Region> gridWorkspace_;
};

// Kernels that are ready to run, and their variables. A kernel is named by its symbol.
class LoadedPtx {
 public:
  LoadedPtx(LoadedPtx&& other) noexcept;
  LoadedPtx& operator=(LoadedPtx&& other) noexcept;
  ~LoadedPtx();

  [[nodiscard]] const std::vector<KernelInfo>& kernels() const;
  // A .global or .const variable; null if there is none of that name.
  [[nodiscard]] const Region* variable(std::string_view name) const;
  [[nodiscard]] std::uint64_t constantBytes() const;
  [[nodiscard]] int target() const;  // 90 for sm_90

  // The same source as compiled with -G, which has every access that the source has. Checks and
  // traces use a kernel's form in it, if that can run. Both throw what Simulator::load does.
  void setDebugPtx(const std::vector<std::string_view>& texts);
  bool hasDebugForm(std::string_view kernel);

  // Each of these throws std::invalid_argument if the launch is not possible. What goes wrong while
  // it runs is the outcome's fault.
  Outcome run(std::string_view kernel, const LaunchSettings& settings);
  // Also gives findings and counts. A footprint costs time, so it is made on request.
  CheckedRun check(std::string_view kernel, const LaunchSettings& settings,
                   bool wantsFootprint = false);
  // How many launches have had their results put in place, since they exactly repeated a slow one.
  [[nodiscard]] std::uint64_t recalledLaunches() const;
  // Runs as far as the end of one block, and puts memory back. The trace has no steps if the launch
  // stopped before that block began.
  report::Trace trace(std::string_view kernel, const LaunchSettings& settings, std::uint64_t block);
  // Whether it would now poll host-visible memory that none of its threads changes. Memory stays
  // as it is.
  bool waitsForHost(std::string_view kernel, const LaunchSettings& settings);

 private:
  friend class Simulator;
  struct Contents;

  explicit LoadedPtx(std::unique_ptr<Contents> contents);

  std::unique_ptr<Contents> contents_;
};

}  // namespace warpbook::simulator
