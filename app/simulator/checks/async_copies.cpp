#include "simulator/checks/async_copies.hpp"

#include <algorithm>

#include "simulator/instructions/access.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::uint64_t kCopiedWordBytes = 4;  // the least that cp.async moves

}  // namespace

void AsyncCopyCheck::blockStarted(const Block& block) {
  blockResumed(block);
  copiers_->clear();
}

void AsyncCopyCheck::mark(const Access& access, std::uint32_t copier) {
  const std::uint64_t first = access.addresses[firstLane(access.lanes)] / kCopiedWordBytes;
  std::fill_n(&(*copiers_)[first], access.bytes / kCopiedWordBytes, copier);
}

void AsyncCopyCheck::copyStarting(const Warp& warp, const Instruction& instruction,
                                  const Access& access) {
  copiers_->resize(warp.block->shared.size() / kCopiedWordBytes + 1);
  accessing(warp, instruction, access);
  mark(access, 1 + warp.index * kLanes + firstLane(access.lanes));
}

void AsyncCopyCheck::accessing(const Warp& warp, const Instruction& instruction,
                               const Access& access) {
  if (copiers_->empty() || access.space != Space::Shared) return;
  // Only a wait stores without an address of its own: the copy has arrived.
  if (!instruction.touchesMemory) return mark(access, 0);
  forEachLane(access.lanes, [&](int lane) {
    const std::uint64_t last = (access.addresses[lane] + access.bytes - 1) / kCopiedWordBytes;
    for (std::uint64_t word = access.addresses[lane] / kCopiedWordBytes; word <= last; ++word) {
      if ((*copiers_)[word] != 0) return report(warp, instruction, access, lane, word);
    }
  });
}

void AsyncCopyCheck::report(const Warp& warp, const Instruction& instruction, const Access& access,
                            int lane, std::uint64_t word) {
  const Block& block = *warp.block;
  const std::uint32_t copier = (*copiers_)[word] - 1;
  const std::vector<PendingCopy>& copies = block.copies[copier];
  const auto copy = std::ranges::find_if(copies, [&](const PendingCopy& one) {
    const auto [array, origin] = targetOf(warp, Space::Shared, one.address);
    return word * kCopiedWordBytes - (array.start + (one.address - origin)) < one.bytes;
  });
  if (copy == copies.end()) return;
  const char* key = "copy_not_awaited";
  if (copy->wasSkipped)
    key = copy->commitsSince == 0 ? "copy_not_committed" : "copy_wait_too_short";
  if (copy->barrier) key = "copy_phase_not_awaited";
  const auto describe = [&] {
    const auto offset = static_cast<std::int64_t>(access.offset(lane));
    return about(
        warp, lane, key,
        {nameOf(access.array), std::to_string(elementAt(access.array, offset, access.bytes)),
         positionText(copier, block.launch.block)});
  };
  findings_.add({FindingKind::Race, lineOf(warp, instruction, warp.frame), copy->line,
                 identityOf(access.array)},
                warp, LaneMask{1} << lane, describe,
                {.thread = report::ThreadId{block.placement.number, copier}});
}

}  // namespace warpbook::simulator
