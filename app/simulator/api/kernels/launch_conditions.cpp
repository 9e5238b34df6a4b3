#include "simulator/api/kernels/launch_conditions.hpp"

#include <atomic>

#include "simulator/api/kernels/assembler.hpp"
#include "simulator/api/state/registry.hpp"

namespace warpbook::simulator {
namespace {

// Out of the usual order, a correct kernel may wait long for a block that is held back.
constexpr Nanoseconds kWatchdogFactorOutOfOrder = 20;

std::atomic<bool> orderMattered = false;

}  // namespace

void setConditions(const Device& device, const Function& function, LaunchSettings& launch) {
  if (function.kernel->hasAtomicOrVolatile) orderMattered = true;
  if (device.schedule != Schedule::kLowestFirst) {
    launch.schedule = {device.schedule, true};
    if (launch.watchdog) *launch.watchdog *= kWatchdogFactorOutOfOrder;
  }
  launch.variableShadowedAt = variableShadowedAt;
  launch.heapBytes = device.settings.limits.at(CU_LIMIT_MALLOC_HEAP_SIZE);
  launch.stackBytes = device.settings.limits.at(CU_LIMIT_STACK_SIZE);
  if (!function.kernel->canRecurse) return;
  const auto assembly = assemble(*function.module, device.profile.capability());
  launch.frameBytesOnCard = [assembly](const std::string& symbol) {
    const auto found = assembly->kernels.find(symbol);
    return found != assembly->kernels.end() ? found->second.localBytes : 0;
  };
}

bool hasOrderMattered() { return orderMattered; }

void forgetLaunches(Device& device) {
  orderMattered = false;
  device.schedule = Schedule::kLowestFirst;
  device.heapUsed.reset();
}

}  // namespace warpbook::simulator
