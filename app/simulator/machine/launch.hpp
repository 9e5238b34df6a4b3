// Runs one kernel launch: places its blocks on multiprocessors, runs them, and says how long that
// takes on the profiled card.
#pragma once

#include <optional>
#include <vector>

#include "simulator/device/device_memory.hpp"
#include "simulator/device/time_model.hpp"
#include "simulator/machine/fault.hpp"
#include "simulator/machine/observer.hpp"
#include "simulator/machine/timer.hpp"
#include "simulator/types/launch_settings.hpp"
#include "simulator/types/outcome.hpp"

namespace warpbook::simulator {

// All that the blocks of a launch have in common. Only `memory` changes while they run.
struct Launch : LaunchSettings {
  const Kernel& kernel;
  DeviceMemory& memory;
  const TimeModel& time;
  std::uint32_t multiprocessors = 1;
  // What each of the kernel's routines takes of the stack on a card. Empty if no limit applies.
  std::vector<CardFrame> cardFrames;
  std::vector<Observer*> observers;
  bool endsEndlessLoops = false;  // with a timeout that has a message, where it can be sure
  bool isRehearsal = false;       // what it allocates and frees is undone at its end
  ObserverSource* observerSource = nullptr;  // without one, an observed launch has one core
  std::span<const Kernel> launchable;        // by its threads
  std::uint64_t gridWorkspace = 0;           // 0 unless the kernel may call grid.sync()
  LaunchTimer* timer = nullptr;              // without one, times are those of the nominal clock
};

// Cooperative groups count a grid's arrivals in the second word of its workspace.
inline constexpr std::uint64_t kGridWorkspaceBytes = 8;
inline constexpr std::uint64_t kGridBarrierOffset = 4;

// When the watchdog or the budget ends it, on the nominal clock.
Ticks deadlineOf(const Launch& launch);

Outcome run(const Launch& launch);

}  // namespace warpbook::simulator
