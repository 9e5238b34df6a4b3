#include "simulator/api/launch_conditions.hpp"

#include <algorithm>
#include <atomic>

#include "simulator/api/assembler.hpp"
#include "simulator/api/registry.hpp"
#include "simulator/machine/frames.hpp"
#include "simulator/machine/instructions/atomic.hpp"

namespace warpbook::simulator {
namespace {

// Out of the usual order, a correct kernel may wait long for a block that is held back.
constexpr Nanoseconds kPatienceOutOfOrder = 20;

std::atomic<bool> orderMattered = false;

// As in a compare-and-swap loop that stands in for atomicAdd, or under a lock.
bool addsFloatsInTurns(const Kernel& kernel) {
  const auto swaps = [](const Instruction& one) { return atomicOf(one) == Atomic::CompareAndSwap; };
  const auto addsFloats = [](const Origin& one) {
    return one.spelling.starts_with("fma.") ||
           (one.spelling.starts_with("add.") && one.spelling.find(".f") != std::string::npos);
  };
  return std::ranges::any_of(kernel.code, swaps) && std::ranges::any_of(kernel.origins, addsFloats);
}

// On a card the order of float atomics varies, and with it their rounding. In the host's own order
// a sum would equal the host's to the last bit, so such a kernel is always shuffled.
void chooseSchedule(const Device& device, Launch& launch) {
  const std::vector<Instruction>& code = launch.kernel.code;
  const auto signals = std::ranges::count_if(
      code, [](const Instruction& one) { return one.ordering != Ordering::Plain; });
  if (signals > 0) orderMattered = true;
  if (device.schedule != Schedule::kLowestFirst) {
    launch.schedule = {device.schedule, true};
    if (launch.watchdog) *launch.watchdog *= kPatienceOutOfOrder;
  } else if (const auto sums = std::ranges::count_if(code, addsFloatsAtomically);
             sums > 0 || addsFloatsInTurns(launch.kernel)) {
    launch.schedule = {.order = Schedule::kShuffled, .isForRounding = true};
    // With no other signal, no block waits for another.
    if (sums == signals) launch.schedule.blocksInAGroup = UINT32_MAX;
  }
}

void setLimits(const Device& device, const Module& module, Launch& launch) {
  launch.heapBytes = device.settings.limits.at(CU_LIMIT_MALLOC_HEAP_SIZE);
  launch.stackBytes = device.settings.limits.at(CU_LIMIT_STACK_SIZE);
  if (!canRecurse(launch.kernel)) return;
  const auto assembly = assemble(module, device.profile.capability());
  for (const Routine& routine : launch.kernel.routines) {
    const auto found =
        assembly->kernels.find(routine.name.empty() ? launch.kernel.name : routine.name);
    launch.cardFrameBytes.push_back(found != assembly->kernels.end() ? found->second.localBytes
                                                                     : 0);
  }
}

}  // namespace

void setConditions(const Device& device, const Module& module, Launch& launch) {
  chooseSchedule(device, launch);
  setLimits(device, module, launch);
  launch.variableShadowedAt = variableShadowedAt;
}

bool hasOrderMattered() { return orderMattered; }

void forgetLaunches(Device& device) {
  orderMattered = false;
  device.schedule = Schedule::kLowestFirst;
  device.heapUsed.reset();
}

}  // namespace warpbook::simulator
