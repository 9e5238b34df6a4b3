#include "simulator/instructions/bad_access.hpp"

#include <cstring>

#include "simulator/instructions/access.hpp"

namespace warpbook::simulator {
namespace {

// As far as a 32-bit index can take a pointer, with elements of up to 64 bytes.
constexpr std::uint64_t kReachOfAnIndex = std::uint64_t{64} << 32;
constexpr std::uint64_t kNearStart = 1 << 20;

bool hasArray(const Target& target) {
  return target.array.allocation != nullptr || target.array.bytes != 0;
}

// threadIdx.x - 1 is unsigned, so for thread 0 it is 2^32 - 1. The student meant -1.
std::optional<std::uint64_t> unwrapped(const Warp& warp, Space space, std::uint64_t address,
                                       std::uint32_t bytes) {
  for (const std::uint64_t elementBytes : {bytes, 4U, 8U, 12U, 16U}) {
    const std::uint64_t meant = address - (elementBytes << 32);
    const Target target = targetOf(warp, space, meant);
    if (hasArray(target) && target.origin - meant - 1 < kNearStart) return meant;
  }
  return std::nullopt;
}

// Of the allocations that the kernel was passed, the nearest from which an index could get there.
std::optional<Target> nearestArgument(const Warp& warp, std::uint64_t address) {
  const std::vector<std::byte>& parameters = warp.block->launch.parameters;
  std::optional<Target> nearest;
  std::uint64_t shortest = kReachOfAnIndex;
  for (std::size_t at = 0; at + sizeof address <= parameters.size(); at += sizeof address) {
    std::uint64_t pointer = 0;
    std::memcpy(&pointer, &parameters[at], sizeof pointer);
    const Target target = targetOf(warp, Space::Global, pointer);
    const std::uint64_t distance = std::min(address - pointer, pointer - address);
    // Registered memory lies among the host's other memory, so being near it means nothing.
    if (hasArray(target) && DeviceMemory::isDeviceAddress(pointer) && distance < shortest) {
      nearest = target;
      shortest = distance;
    }
  }
  return nearest;
}

}  // namespace

BadAccess diagnose(const Warp& warp, Space space, std::uint64_t address, std::uint32_t bytes) {
  Target target = targetOf(warp, space, address);
  const auto described = [&](FaultKind kind, std::uint64_t meant) {
    const std::uint64_t offset = meant - target.origin;
    // Shared memory has 32-bit addresses, in which a negative index wraps around.
    return BadAccess{.kind = kind,
                     .bytes = bytes,
                     .address = address,
                     .offset = target.array.space == Space::Shared
                                   ? static_cast<std::int32_t>(offset)
                                   : static_cast<std::int64_t>(offset),
                     .array = target.array};
  };
  if (Region{target.origin, target.array.bytes}.holds(address, bytes)) {
    return described(FaultKind::Misaligned, address);
  }
  const bool isJustPast =
      hasArray(target) && address - target.origin < target.array.bytes + kNearStart;
  if (const auto meant = isJustPast ? std::nullopt : unwrapped(warp, space, address, bytes)) {
    target = targetOf(warp, space, *meant);
    return described(FaultKind::OutOfBounds, *meant);
  }
  const bool onDevice =
      target.array.space == Space::Global || target.array.space == Space::Constant;
  if (!onDevice || hasArray(target)) return described(FaultKind::OutOfBounds, address);
  if (warp.block->launch.memory.releasedNear(address) != nullptr) {
    return described(FaultKind::UseAfterFree, address);
  }
  const std::optional<Target> argument = nearestArgument(warp, address);
  target = argument.value_or(target);
  return described(argument ? FaultKind::OutOfBounds : FaultKind::InvalidPointer, address);
}

}  // namespace warpbook::simulator
