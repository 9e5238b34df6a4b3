#include "simulator/machine/fault.hpp"

#include <charconv>

#include "simulator/machine/access_causes.hpp"
#include "simulator/machine/block.hpp"

namespace warpbook::simulator {
namespace {

// From further away than this, an address tells nothing of the array that was meant.
constexpr auto kFar = static_cast<std::int64_t>(DeviceMemory::kMargin);

std::int64_t elementBytes(const Array& array, std::uint32_t accessBytes) {
  const bool isKnown = array.slot != nullptr && array.slot->elementBytes != 0;
  return static_cast<std::int64_t>(isKnown ? array.slot->elementBytes : accessBytes);
}

TextOrSite nameOrAddress(const Allocation& allocation) {
  return allocation.name == TextOrSite() ? hexadecimalOf(allocation.region.start) : allocation.name;
}

// A student knows these by their feature, not by their instruction.
report::Phrase refusalOf(const std::string& spelling) {
  static constexpr std::pair<std::string_view, const char*> kFeatures[] = {
      {"wmma", "simulator.no_matrix_form"},
      {"mma", "simulator.no_matrix_form"},
      {"wgmma", "simulator.no_hopper_form"},
      {"cp.async.bulk", "simulator.no_hopper_form"},
      {"__cudaCDP", "simulator.no_device_call"}};
  for (const auto& [start, key] : kFeatures) {
    if (spelling.starts_with(start)) return {key, {spelling}};
  }
  return {"simulator.unsupported", {spelling}};
}

std::string outOfBoundsKey(const Warp& warp, const Instruction& instruction,
                           const BadAccess& access) {
  const Array& array = access.array;
  if (array.slot == &warp.block->sharedArrays[kDynamicShared]) {
    return array.bytes == 0 ? "no_dynamic_shared" : "dynamic_out_of_bounds";
  }
  const bool isFar =
      access.offset < -kFar || access.offset > static_cast<std::int64_t>(array.bytes) + kFar;
  if (array.allocation != nullptr && isFar) return "far_outside";
  if (access.offset < 0) return "before_start";
  if (array.space == Space::Shared) return "shared_out_of_bounds";
  return array.allocation != nullptr ? overrunKey(warp, instruction, access)
                                     : "local_out_of_bounds";
}

}  // namespace

std::string hexadecimalOf(std::uint64_t value) {
  char digits[16];
  return "0x" + std::string(digits, std::to_chars(digits, std::end(digits), value, 16).ptr);
}

TextOrSite nameOf(const Array& array) {
  if (array.allocation != nullptr) return nameOrAddress(*array.allocation);
  if (array.slot != nullptr && !array.slot->name.empty()) return array.slot->name;
  if (array.space == Space::Shared) return "__shared__";
  return array.space == Space::Parameter ? ".param" : ".local";
}

std::int64_t elementAt(const Array& array, std::int64_t offset, std::uint32_t accessBytes) {
  const std::int64_t bytes = elementBytes(array, accessBytes);
  return offset / bytes - (offset % bytes < 0 ? 1 : 0);
}

report::SourceLine studentsLine(const Kernel& kernel, std::uint32_t line) {
  return kernel.lines[line].isStudents ? kernel.lines[line].where : report::SourceLine{};
}

report::Culprit culpritOf(const Warp& warp, int lane) {
  const Placement& placement = warp.block->placement;
  return {.thread = {placement.number, warp.index * kLanes + lane},
          .time = static_cast<std::uint64_t>(warp.ticks - placement.start)};
}

report::Phrase about(const Warp& warp, int lane, const std::string& key,
                     std::vector<TextOrSite> details) {
  const Launch& launch = warp.block->launch;
  details.insert(details.begin(), {positionText(warp.index * kLanes + lane, launch.block),
                                   positionText(warp.block->placement.number, launch.grid)});
  return report::phraseOf("simulator." + key, details);
}

Fault faultOf(FaultKind kind, const Warp& warp, int lane, const Instruction& instruction,
              const std::string& key, const std::vector<TextOrSite>& details) {
  return {kind, studentsLine(warp.block->launch.kernel, lineOf(warp, instruction, warp.frame)),
          about(warp, lane, key, details), 1, culpritOf(warp, lane)};
}

Fault unsupportedFault(const Warp& warp, const Instruction& instruction) {
  const Kernel& kernel = warp.block->launch.kernel;
  const std::string& spelling = kernel.origins[instruction.origin].spelling;
  return {FaultKind::Unsupported, studentsLine(kernel, lineOf(warp, instruction, warp.frame)),
          refusalOf(spelling)};
}

Fault accessFault(const Warp& warp, const Instruction& instruction, const BadAccess& access) {
  const auto fault = [&](const std::string& key, const std::vector<TextOrSite>& details) {
    return faultOf(access.kind, warp, access.lane, instruction, key, details);
  };
  const std::string verb = access.direction == Direction::Load ? "_read" : "_write";
  if (access.kind == FaultKind::InvalidPointer) {
    const Explanation cause = explainPointer(warp, instruction, access.address);
    return fault(cause.key, cause.details);
  }
  if (access.kind == FaultKind::UseAfterFree) {
    const Allocation& freed = *warp.block->launch.memory.releasedNear(access.address);
    return fault("use_after_free" + verb, {nameOrAddress(freed)});
  }
  const Array& array = access.array;
  if (access.kind == FaultKind::Misaligned) {
    return fault("misaligned",
                 {nameOf(array), std::to_string(access.bytes), std::to_string(access.offset)});
  }
  // Only an index that has wrapped around leaves an array and still has an offset within it.
  if (Region{0, array.bytes}.holds(access.offset, access.bytes))
    return fault("index_wrapped", {nameOf(array)});
  const std::int64_t bytes = elementBytes(array, access.bytes);
  // Of a wide access that starts inside, the part that sticks out.
  const auto end = static_cast<std::int64_t>(array.bytes);
  const std::int64_t offset = access.offset < 0 ? access.offset : std::max(access.offset, end);
  std::vector<TextOrSite> details{
      nameOf(array), std::to_string(elementAt(array, offset, access.bytes)),
      std::to_string(end / bytes), std::to_string(bytes), std::to_string(end)};
  if (array.allocation != nullptr && array.allocation->pitch != 0) {
    details.emplace_back(std::to_string(array.allocation->pitch));
    details.emplace_back(std::to_string(array.bytes / array.allocation->pitch));
  }
  return fault(outOfBoundsKey(warp, instruction, access) + verb, details);
}

}  // namespace warpbook::simulator
