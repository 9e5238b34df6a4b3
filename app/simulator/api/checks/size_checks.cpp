#include "simulator/api/checks/size_checks.hpp"

#include <set>

#include "report/channel.hpp"
#include "simulator/api/calls/messages.hpp"
#include "simulator/api/host_program/host_variables.hpp"
#include "simulator/api/state/pointers.hpp"

namespace warpbook::simulator {
namespace {

using std::to_string;

constexpr std::uint64_t kPointerBytes = sizeof(void*);
constexpr std::uint64_t kVectorBytes = sizeof(std::vector<float>);

// It goes straight to the runner, since it may be no mistake. In place of the name that the runner
// finds, it carries the names for which sizeof is right.
void sendSuspicion(FindingKind kind, report::Severity severity, const char* key,
                   std::vector<TextOrSite> details) {
  static std::set<std::pair<HostSite, report::Severity>> sent;
  if (!checking() || inLesson() || !sent.emplace(Call::site(), severity).second) return;
  if (hostDeclarations().locals.empty() && hostDeclarations().statics.empty()) return;
  std::string arrays;
  for (const std::string_view name : hostDeclarations().pointerSizedArrays) {
    arrays.append(name).append(" ");
  }
  details.insert(details.begin(), {Call::name(), arrays});
  report::channel::send(report::Finding{.kind = kind,
                                        .severity = severity,
                                        .where = lineAt(Call::site()),
                                        .message = report::phraseOf(key, details)});
}

}  // namespace

void suspectAllocationSize(std::uint64_t bytes) {
  if (checking() && bytes == kPointerBytes)
    sendSuspicion(FindingKind::OutOfBounds, report::Severity::Warning, "api.sizeof_allocation", {});
}

void suspectTransferSize(Device& device, std::initializer_list<End> ends, Extent extent) {
  const std::uint64_t bytes = extent.bytes();
  if (!checking() || (bytes != kPointerBytes && bytes != kVectorBytes)) return;
  std::optional<Region> larger;
  for (const End end : ends) {
    const CUdeviceptr address = toAddress(end.address);
    const std::optional<PointerFacts> facts = factsAbout(device, address);
    if (facts && facts->region.holds(address, bytes + 1)) larger = facts->region;
    // A vector's elements are on the heap.
    if (!facts && bytes == kVectorBytes && hostVariableAt(address)) return;
  }
  if (larger) {
    sendSuspicion(FindingKind::InvalidCopy, report::Severity::Error,
                  bytes == kPointerBytes ? "api.sizeof_pointer" : "api.sizeof_vector",
                  {nearestAllocation(larger->start).name, to_string(larger->bytes)});
  } else if (bytes == kPointerBytes) {
    sendSuspicion(FindingKind::InvalidCopy, report::Severity::Warning, "api.sizeof_by_chance", {});
  }
}

void warnOfIgnoredPitch(Device& device, End end, Extent extent) {
  const CUdeviceptr address = toAddress(end.address);
  const Allocation* const allocation = device.memory.allocationNear(address);
  if (!checking() || allocation == nullptr || allocation->pitch == allocation->rowBytes) return;
  const std::uint64_t rows = allocation->region.bytes / allocation->pitch;
  const bool ignores = extent.height > 1 ? end.pitch == allocation->rowBytes
                                         : rows > 1 && address == allocation->region.start &&
                                               extent.width == rows * allocation->rowBytes;
  if (!ignores) return;
  reportMistake({.kind = FindingKind::InvalidCopy,
                 .message = {"api.copy_ignores_pitch",
                             {Call::name(), nearestAllocation(address).name,
                              to_string(allocation->rowBytes), to_string(allocation->pitch)}},
                 .severity = report::Severity::Warning});
}

}  // namespace warpbook::simulator
