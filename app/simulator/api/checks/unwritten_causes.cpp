#include "simulator/api/checks/unwritten_causes.hpp"

#include <algorithm>
#include <utility>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/state/pointers.hpp"

namespace warpbook::simulator {
namespace {

using std::to_string;

constexpr std::size_t kMostShortTransfers = 256;

// The latest transfer into an allocation, which left some of it unwritten.
struct ShortTransfer {
  std::uint64_t allocation = 0;
  std::uint64_t missed = 0;  // the address of one such byte
  HostSite site;
  std::string call;
  const char* key = nullptr;
  std::vector<TextOrSite> details;
  bool sourceWasUnwritten = false;
};

std::deque<ShortTransfer> shortTransfers;

const Allocation* allocationHolding(const Device& device, std::uint64_t address) {
  const Allocation* const allocation = device.memory.allocationNear(address);
  return allocation != nullptr && allocation->region.holds(address, 1) ? allocation : nullptr;
}

// An unwritten byte beside the range: after its first row, after its last, or before it.
std::optional<std::uint64_t> byteMissed(const Device& device, const Allocation& target, End to,
                                        Extent extent) {
  const std::uint64_t start = toAddress(to.address);
  const std::uint64_t nextRow = toAddress(to.at(0, extent.height, extent.depth - 1).address);
  for (const std::uint64_t address : {start + extent.width, nextRow, start - 1}) {
    if (target.region.holds(address, 1) && !target.isPadding(address) &&
        device.memory.isAllUnwritten(address, 1))
      return address;
  }
  return std::nullopt;
}

void describeShortfall(const Allocation& target, End to, Extent extent, ShortTransfer& transfer) {
  const Region& region = target.region;
  const std::uint64_t offset = toAddress(to.address) - region.start;
  if (extent.height > 1 || extent.depth > 1) {
    const std::uint64_t rowBytes = target.pitch != 0 ? target.rowBytes : to.pitch;
    transfer.key = "api.short_rows";
    transfer.details = {to_string(extent.height * extent.depth), to_string(extent.width),
                        to_string(region.bytes / to.pitch), to_string(rowBytes)};
    return;
  }
  transfer.details = {to_string(extent.width), to_string(region.bytes), to_string(offset)};
  const std::uint64_t times = region.bytes % extent.width == 0 ? region.bytes / extent.width : 0;
  if (target.pitch != 0) {
    transfer.key = "api.short_ignores_pitch";
    transfer.details.back() = to_string(target.pitch);
  } else if (offset == 0 && extent.width <= sizeof(void*)) {
    transfer.key = "api.short_one_value";
  } else if (offset == 0 && (times == sizeof(float) || times == sizeof(double))) {
    transfer.key = "api.short_in_elements";
    transfer.details.back() = to_string(times);
  } else {
    transfer.key = "api.short_part";
  }
}

const ShortTransfer* shortTransferInto(const Device& device, const TextOrSite& name) {
  for (const ShortTransfer& transfer : shortTransfers) {
    const Allocation* const allocation = allocationHolding(device, transfer.allocation);
    if (allocation != nullptr && allocation->name == name) return &transfer;
  }
  return nullptr;
}

// The unwritten end is a grid that fell short. After atomics it is more likely room that a list
// did not need, and in a struct it is padding.
void warnOfUnwrittenTail(const Device& device, const Operation& copy, CUdeviceptr address,
                         std::uint64_t bytes) {
  const std::uint64_t tail = device.memory.unwrittenTail(address, bytes);
  if (tail == 0) return;
  const std::vector<TextOrSite> details{copy.name, to_string(bytes),
                                        nearestAllocation(address).name, to_string(tail)};
  if (device.latestLaunchHadAtomics)
    return reportNote(report::phraseOf("api.copy_unused_room", details),
                      report::Note::Topic::UnusedRoom);
  report::Finding finding{.kind = FindingKind::UninitializedRead,
                          .severity = report::Severity::Warning,
                          .where = lineAt(copy.site),
                          .message = report::phraseOf("api.copy_unwritten_tail", details)};
  reportFinding(finding);
}

}  // namespace

void warnIfUnwritten(Device& device, const Operation& copy, End from, Extent extent,
                     bool intoStructure) {
  const CUdeviceptr address = toAddress(from.address);
  const Allocation* const source = allocationHolding(device, address);
  if (anErrorWasReported() || source == nullptr) return;
  // A program that times its copies need not fill the buffer that it sends back and forth.
  const ShortTransfer* const earlier = shortTransferInto(device, source->name);
  if (earlier != nullptr && earlier->sourceWasUnwritten) return;
  bool unwritten = true;
  forEachRow(extent, [&](auto rowOf) {
    unwritten = unwritten && device.memory.isAllUnwritten(rowOf(from), extent.width);
  });
  if (unwritten) {
    reportFinding(
        {.kind = FindingKind::UninitializedRead,
         .severity = report::Severity::Warning,
         .where = lineAt(copy.site),
         .message = report::phraseOf("api.copy_unwritten", {copy.name, to_string(extent.bytes()),
                                                            nearestAllocation(address).name})});
  } else if (extent.bytes() == extent.width && !intoStructure &&
             !source->isPadding(address + extent.width - 1)) {
    warnOfUnwrittenTail(device, copy, address, extent.width);
  }
}

void noteTransfer(Device& device, const Operation& transfer, End to, std::optional<End> from,
                  Extent extent) {
  const CUdeviceptr address = toAddress(to.address);
  const Allocation* const target = allocationHolding(device, address);
  if (target == nullptr) return;
  std::erase_if(shortTransfers,
                [&](const ShortTransfer& each) { return each.allocation == target->region.start; });
  if (target->unwritten.empty()) return;
  ShortTransfer found{
      .allocation = target->region.start, .site = transfer.site, .call = transfer.name};
  const Allocation* const source =
      from ? allocationHolding(device, toAddress(from->address)) : nullptr;
  const std::uint64_t last = address + extent.width - 1;
  if (source != nullptr && device.memory.isAllUnwritten(last, 1)) {
    found.missed = last;
    found.key = "api.short_source";
    found.details = {nameFor(source->name)};
    found.sourceWasUnwritten = source->hostVisible;
  } else if (const auto missed = byteMissed(device, *target, to, extent)) {
    found.missed = *missed;
    describeShortfall(*target, to, extent, found);
  } else {
    return;
  }
  shortTransfers.push_front(std::move(found));
  if (shortTransfers.size() > kMostShortTransfers) shortTransfers.pop_back();
}

void forgetCompletedTransfers(const Device& device) {
  std::erase_if(shortTransfers, [&](const ShortTransfer& transfer) {
    return allocationHolding(device, transfer.missed) == nullptr ||
           !device.memory.isAllUnwritten(transfer.missed, 1);
  });
}

// The finding's arguments are the thread, its block, the allocation's name and the index.
void explainUnwritten(report::Finding& finding) {
  if (finding.message.key != "simulator.unwritten_global") return;
  const Device& device = *currentDevice();
  const TextOrSite name = argumentOf(finding.message, 2);
  if (const ShortTransfer* const transfer = shortTransferInto(device, name)) {
    finding.message.key = transfer->key;
    report::addArgument(finding.message, transfer->call);
    for (const TextOrSite& detail : transfer->details) {
      report::addArgument(finding.message, detail);
    }
    finding.other = std::exchange(finding.where, lineAt(transfer->site));
    return;
  }
  for (const auto& [address, owned] : device.allocations) {
    if (owned.kind == MemoryKind::Device || device.memory.allocationNear(address)->name != name)
      continue;
    finding.message.key =
        owned.kind == MemoryKind::Managed ? "api.unwritten_managed" : "api.unwritten_pinned";
    return;
  }
}

}  // namespace warpbook::simulator
