#include "simulator/api/kernels/launch_conditions.hpp"

#include <atomic>
#include <utility>

#include "base/files.hpp"
#include "simulator/api/kernels/assembler.hpp"
#include "simulator/api/kernels/functions.hpp"
#include "simulator/api/state/attributes.hpp"
#include "simulator/api/state/registry.hpp"

namespace warpbook::simulator {
namespace {

// Out of the usual order, a correct kernel may wait long for a block that is held back.
constexpr Nanoseconds kWatchdogFactorOutOfOrder = 20;

constexpr int kMostRegisters = 256;  // of one thread, as they are allocated

std::atomic<bool> orderMattered = false;
std::atomic<bool> isJudging = false;

int blocksPerMultiprocessor(const Device& device, const Function& function,
                            const LaunchSettings& launch) {
  const auto threads = static_cast<int>(volume(launch.block));
  // ptxas is slow to ask, so it is left alone where no answer could change the launch.
  const bool registersMatter =
      threads > device.profile.integer("regsPerBlock") / kMostRegisters ||
      std::cmp_greater(volume(launch.grid), device.profile.integer("multiProcessorCount"));
  const int registers =
      registersMatter ? resourcesOf(device, function).value_or(Resources{}).registers : 0;
  return residentBlocks(device, function, registers, threads, launch.dynamicSharedBytes);
}

// ptxas is slow to ask, so it is left alone for a small grid, unless the kernel has local arrays or
// a limit on its registers.
void noteWhatPtxasMade(const Device& device, const Function& function, LaunchSettings& launch) {
  const bool changesTime = volume(launch.grid) > device.time.multiprocessors ||
                           function.kernel->localBytes > 0 || function.kernel->maxThreads > 0 ||
                           function.module->maxRegisters > 0;
  if (!changesTime && !launch.explainsSpeed) return;
  const std::optional<Resources> resources = resourcesOf(device, function);
  if (!resources) return;
  const auto known = [&](int bytes) { return changesTime ? static_cast<std::uint32_t>(bytes) : 0; };
  launch.assembled = {.registers = static_cast<std::uint32_t>(resources->registers),
                      .frameBytes = known(resources->localBytes),
                      .spillStoreBytes = known(resources->spillStoreBytes),
                      .spillLoadBytes = known(resources->spillLoadBytes)};
}

}  // namespace

bool runsOnlySamples() {
  static const bool only = environmentVariable("WARPBOOK_SIMULATOR_SAMPLE") == "1";
  return only;
}

void setConditions(const Device& device, const Function& function, LaunchSettings& launch) {
  if (function.kernel->hasAtomicOrVolatile) orderMattered = true;
  if (device.schedule != Schedule::kLowestFirst) {
    launch.schedule = {device.schedule, true};
    if (launch.watchdog) *launch.watchdog *= kWatchdogFactorOutOfOrder;
  }
  if (isJudging) launch.budget = std::exchange(launch.watchdog, std::nullopt);
  launch.runsOnlySample = runsOnlySamples();
  noteWhatPtxasMade(device, function, launch);
  launch.blocksPerMultiprocessor = blocksPerMultiprocessor(device, function, launch);
  launch.variableShadowedAt = variableShadowedAt;
  launch.attributeOfDevice = [&device](int attribute) {
    return attributeOf(device.profile, attribute);
  };
  launch.mostPendingLaunches = device.settings.limits.at(CU_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT);
  launch.heapBytes = device.settings.limits.at(CU_LIMIT_MALLOC_HEAP_SIZE);
  launch.stackBytes = device.settings.limits.at(CU_LIMIT_STACK_SIZE);
  if (!function.kernel->canRecurse) return;
  const auto assembly = assemble(*function.module, device.profile.capability());
  launch.frameOnCard = [assembly](const std::string& symbol) -> LaunchSettings::CardFrame {
    const auto found = assembly->kernels.find(symbol);
    if (found == assembly->kernels.end()) return {};
    return {static_cast<std::uint32_t>(found->second.localBytes),
            static_cast<std::uint32_t>(found->second.spillStoreBytes)};
  };
}

void beginJudging() { isJudging = true; }

bool hasOrderMattered() { return orderMattered; }

void forgetLaunches(Device& device) {
  orderMattered = false;
  device.schedule = Schedule::kLowestFirst;
  device.heapUsed.reset();
}

}  // namespace warpbook::simulator
