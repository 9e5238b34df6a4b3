#include "process/spare_memory.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "base/free_memory.hpp"
#include "process/process.hpp"

namespace warpbook::process {
namespace {

std::atomic<unsigned> slotsTaken = 0;

}  // namespace

unsigned jobsThatFit(unsigned wanted, const Path& root) {
  const std::uint64_t room = spareMemory(root).value_or(UINT64_MAX) / kBytesForEachJob;
  return std::max<unsigned>(1, std::min<std::uint64_t>(wanted, room));
}

// Those that run count in full, since any of them may have only just begun to grow.
CompilerSlot::CompilerSlot(const std::function<bool()>& abandoned, const Path& root) {
  while (true) {
    unsigned taken = slotsTaken;
    const bool fits = taken == 0 || jobsThatFit(taken + 1, root) > taken;
    if (fits && slotsTaken.compare_exchange_strong(taken, taken + 1)) return;
    if (abandoned && abandoned()) throw Abandoned{};
    std::this_thread::sleep_for(Milliseconds(20));
  }
}

CompilerSlot::~CompilerSlot() { --slotsTaken; }

}  // namespace warpbook::process
