#include "simulator/device/time_model.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace warpbook::simulator {

TimeModel::TimeModel(const Profile& profile)
    : cyclesPerNanosecond(profile.number("cudaDevAttrClockRate") / 1e6),
      ticksPerNanosecond(cyclesPerNanosecond * kTicksPerCycle),
      multiprocessors(static_cast<std::uint32_t>(profile.integer("multiProcessorCount"))),
      capability(profile.capability()) {
  const auto number = [&](const std::string& key) { return profile.number("time." + key); };
  // Every instruction takes some time, or a loop could run while the clock stands still.
  const auto cycles = [&](const std::string& key) {
    return std::max(number("latencyCycles." + key), 1.0);
  };
  latency = {.arithmetic = cycles("arithmetic"),
             .doublePrecision = cycles("double"),
             .special = cycles("special"),
             .shared = cycles("shared"),
             .l1 = cycles("l1"),
             .l2 = cycles("l2"),
             .memory = cycles("memory"),
             .branch = cycles("branch"),
             .barrier = cycles("barrier"),
             .fence = cycles("fence"),
             .tensor = cycles("tensor"),
             .texture = cycles("texture")};
  const auto each = [&](const std::string& key) { return 1 / number("countPerCycle." + key); };
  interval = {.issue = each("instructions"),
              .floating = each("float"),
              .integer = each("integer"),
              .doublePrecision = each("double"),
              .special = each("special"),
              .wavefront = each("wavefronts"),
              .constantAddress = each("constantAddresses"),
              .constantMiss = each("constantMisses"),
              .barrier = each("barriers"),
              .sectorFromL2 = each("sectorsFromL2"),
              .sectorToL2 = each("sectorsToL2"),
              .tensor = each("tensor"),
              .texture = each("texture")};
  const auto inL2 = [&](const std::string& key) {
    return cyclesPerNanosecond / number("l2PerNanosecond." + key);
  };
  l2Read = {inL2("sectorReads"), inL2("lineReads")};
  l2Write = {inL2("sectorWrites"), inL2("lineWrites")};
  l2AtomicSector = inL2("sectorAtomics");
  atomicTurn = number("atomicTurnCycles.integer");
  floatAtomicTurn = number("atomicTurnCycles.float");
  swapTurn = number("atomicTurnCycles.swap");
  blockDispatch = number("blockDispatchCycles");
  blockTurnaround = number("blockTurnaroundCycles");
  deviceBytesPerNanosecond = number("deviceBytesPerNanosecond");
  l1Bytes = number("l1Bytes");
  constantCacheBytes = number("constantCacheBytes");
  l2BytesAllKept = profile.number("l2CacheSize") * number("l2Share.allKept");
  l2BytesNoneKept =
      std::max(profile.number("l2CacheSize") * number("l2Share.noneKept"), l2BytesAllKept + 1);
}

Nanoseconds TimeModel::toNanoseconds(Ticks ticks) const {
  return static_cast<Nanoseconds>(static_cast<double>(ticks) / ticksPerNanosecond);
}

Ticks TimeModel::toTicks(Nanoseconds nanoseconds) const {
  return static_cast<Ticks>(static_cast<double>(nanoseconds) * ticksPerNanosecond);
}

Nanoseconds TimeModel::cyclesToNanoseconds(double cycles) const {
  return static_cast<Nanoseconds>(std::ceil(cycles / cyclesPerNanosecond));
}

}  // namespace warpbook::simulator
