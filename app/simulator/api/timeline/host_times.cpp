#include "simulator/api/timeline/host_times.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace warpbook::simulator {
namespace {

// The driver carves smaller allocations out of pages that it already has.
constexpr std::uint64_t kDriverPageBytes = 2 << 20;
constexpr double kLeastRate = 0.01;

Nanoseconds timeIn(const Profile& profile, const std::string& name) {
  return profile.integer("time.nanoseconds." + name);
}

TransferCost costIn(const Profile& profile, const std::string& start, const std::string& rate) {
  const std::string key = "time." + rate + "BytesPerNanosecond";
  if (profile.number(key) < kLeastRate) throw std::runtime_error(key + " must be at least 0.01");
  return {timeIn(profile, start), profile.number(key)};
}

// Nothing crosses the bus faster than pinned memory does, whatever card the rate was measured on.
TransferCost busCostIn(const Profile& profile, const std::string& start, const std::string& rate) {
  TransferCost cost = costIn(profile, start, rate);
  cost.bytesPerNanosecond =
      std::min(cost.bytesPerNanosecond, costIn(profile, start, "pinned").bytesPerNanosecond);
  return cost;
}

}  // namespace

HostTimes::HostTimes(const Profile& profile)
    : call(timeIn(profile, "call")),
      launch(timeIn(profile, "launch")),
      graphLaunch(timeIn(profile, "graphLaunch")),
      eventRecord(timeIn(profile, "eventRecord")),
      wakeUp(timeIn(profile, "wakeUp")),
      smallAllocation(timeIn(profile, "smallAllocation")),
      largeAllocation(timeIn(profile, "largeAllocation")),
      compileStart(timeIn(profile, "compileStart")),
      compileKernel(timeIn(profile, "compileKernel")),
      contextCreation(timeIn(profile, "contextCreation")),
      pageableCopy(busCostIn(profile, "copyStart", "host")),
      pinning(costIn(profile, "largeAllocation", "pinning")),
      registering(costIn(profile, "largeAllocation", "registering")),
      hostFaults(busCostIn(profile, "hostFaultStart", "hostFault")),
      kernelStart(timeIn(profile, "kernelStart")),
      graphKernelStart(timeIn(profile, "graphKernelStart")),
      eventMark(timeIn(profile, "eventMark")),
      deviceCopyStart(timeIn(profile, "deviceCopyStart")),
      pinnedCopy(costIn(profile, "pinnedCopyStart", "pinned")),
      kernelFaults(busCostIn(profile, "kernelFaultStart", "kernelFault")),
      prefetch(busCostIn(profile, "prefetchStart", "prefetch")),
      prefetchBack(busCostIn(profile, "prefetchStart", "prefetchBack")) {}

Nanoseconds HostTimes::allocation(std::uint64_t bytes) const {
  return bytes < kDriverPageBytes ? smallAllocation : largeAllocation;
}

}  // namespace warpbook::simulator
