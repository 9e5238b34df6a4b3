#include "simulator/api/host_access/managed_access.hpp"

#include <algorithm>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/state/pointers.hpp"

namespace warpbook::simulator {
namespace {

// Each is protected and opened again for every launch.
constexpr std::size_t kMostAttachments = 64;

struct Attachment {
  CUdeviceptr start = 0;
  unsigned flags = 0;
  CUstream stream = nullptr;
};

std::vector<Attachment> attachments;  // the latest last

const Allocation* allocationOf(const Device& device, const Attachment& attachment) {
  const Allocation* const allocation = device.memory.allocationNear(attachment.start);
  return allocation != nullptr && allocation->hostVisible ? allocation : nullptr;
}

// One that waits for a host function has not begun.
bool mayBeRunning(const SharedOperation& operation) {
  return operation->engine == Engine::Kernels && !operation->known() &&
         (operation->ran || !operation->waitsForHostCode);
}

}  // namespace

void attachManaged(CUdeviceptr start, unsigned flags, CUstream stream) {
  // A packed allocation shares its pages with others.
  if (!checking() || DeviceMemory::isPacked(start)) return;
  std::erase_if(attachments, [&](const Attachment& each) {
    return each.start == start || allocationOf(*currentDevice(), each) == nullptr;
  });
  if (attachments.size() == kMostAttachments) attachments.erase(attachments.begin());
  attachments.push_back({start, flags, stream});
}

void warnOfManagedHint(const Device& device) {
  if (device.askedAboutConcurrency) return;
  reportMistake(
      {.message = {"api.wsl_hint", {Call::name()}}, .severity = report::Severity::Warning});
}

std::vector<KeptFromHost> managedKeptFromHost(const Device& device) {
  std::vector<KeptFromHost> kept;
  if (device.askedAboutConcurrency || attachments.empty()) return kept;
  std::map<CUstream, SharedOperation> running;
  SharedOperation latest;
  for (const SharedOperation& operation : device.timeline.recent()) {
    if (mayBeRunning(operation)) latest = running[operation->stream] = operation;
  }
  if (!latest) return kept;
  for (const Attachment& attachment : attachments) {
    const Allocation* const allocation = allocationOf(device, attachment);
    if (allocation == nullptr || attachment.flags == CU_MEM_ATTACH_HOST) continue;
    const SharedOperation kernel =
        attachment.flags == CU_MEM_ATTACH_SINGLE ? running[attachment.stream] : latest;
    if (kernel) kept.push_back({allocation->region, kernel});
  }
  return kept;
}

void warnIfAttachedToHost(const Device& device, const Operation& kernel) {
  for (const Attachment& attachment : attachments) {
    if (device.askedAboutConcurrency || attachment.flags != CU_MEM_ATTACH_HOST) continue;
    const Allocation* const allocation = allocationOf(device, attachment);
    const auto isInIt = [&](const Touch& touch) {
      return allocation->region.holds(touch.start, 1);
    };
    if (allocation == nullptr || std::ranges::none_of(kernel.touches, isInIt)) continue;
    reportFinding({.kind = FindingKind::InvalidPointer,
                   .severity = report::Severity::Warning,
                   .where = lineAt(kernel.site),
                   .message = report::phraseOf("api.wsl_attached_to_host",
                                               {kernel.name, nameFor(allocation->name)})});
  }
}

}  // namespace warpbook::simulator
