#include "simulator/api/host_access/host_watch.hpp"

#include <dlfcn.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <csignal>
#include <set>
#include <utility>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/host_access/managed_access.hpp"
#include "simulator/api/host_access/migration.hpp"
#include "simulator/api/host_access/shadow_variables.hpp"
#include "simulator/api/host_program/program_image.hpp"
#include "simulator/api/state/pointers.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::uint64_t kPage = 4096;
constexpr int kOpen = PROT_READ | PROT_WRITE;
constexpr greg_t kTrapFlag = 0x100;  // makes the processor stop after one instruction
constexpr greg_t kWriteFault = 2;
// Harmless accesses to a protected page, which cost two signals each, that are stepped over in
// one run. After that, the first such access opens its page.
constexpr int kMostSteps = 20'000;
// Each may split a mapping in three, and a process has 65,530 of those.
constexpr std::size_t kMostRanges = 12'000;
constexpr std::size_t kMostChangedSingly = 64;

struct PageRange {
  std::uint64_t start;
  std::uint64_t end;
  int protection;

  auto operator<=>(const PageRange&) const = default;
};

struct Use {
  SharedOperation operation;
  std::vector<PageRange> pages;
  bool reported = false;
  bool hostUsedAtomics = false;
};

struct Watch {
  std::recursive_mutex mutex;
  std::map<std::uint64_t, Use> uses;  // by the operation's number
  std::vector<PageRange> ranges;      // protected in this order
  std::set<PageRange> registered;     // those of registered memory, since the last was lifted
  // What would crash the host under WSL2. The first such access is warned of, but only once its
  // kernel has been waited for: a true race may follow, which has the same cure.
  std::vector<KeptFromHost> kept;
  bool touchedKept = false;
  std::optional<report::Finding> heldWarning;
  SharedOperation heldUntil;
  bool paused = false;
  bool openedUnplanned = false;
  int steps = 0;
  struct sigaction earlierFault{};
  struct sigaction earlierTrap{};
};

Watch watch;
std::atomic<bool> protecting = false;
// One instruction may need several pages.
thread_local std::array<std::uint64_t, 8> steppedPages;
thread_local std::size_t steppedCount = 0;

void append(std::vector<PageRange>& ranges, PageRange next) {
  const bool joins = !ranges.empty() && ranges.back().protection == next.protection &&
                     ranges.back().end >= next.start;
  if (joins) ranges.back().end = std::max(ranges.back().end, next.end);
  if (!joins) ranges.push_back(next);
}

// The first and last page of registered memory may hold the program's other data, and are left out.
std::vector<PageRange> pagesOf(const DeviceMemory& memory, const Operation& operation) {
  std::vector<PageRange> pages;
  for (const Touch& touch : operation.touches) {
    const Allocation* allocation = memory.allocationNear(touch.start);
    if (allocation == nullptr || !allocation->hostVisible) continue;
    PageRange used{touch.start / kPage * kPage, roundUp(touch.start + touch.bytes, kPage),
                   touch.direction == Direction::Load ? PROT_READ : PROT_NONE};
    if (const Region& region = allocation->region; !DeviceMemory::isDeviceAddress(region.start)) {
      used.start = std::max(used.start, roundUp(region.start, kPage));
      used.end = std::min(used.end, (region.start + region.bytes) / kPage * kPage);
    }
    if (used.start < used.end) append(pages, used);
  }
  return pages;
}

void protect(std::uint64_t start, std::uint64_t end, int protection) {
  if (start >= end) return;
  mprotect(toPointer(start), end - start, protection);
  if (protection != PROT_NONE) protectDevicePages(start, end);
}

void protectAsPlanned(std::uint64_t start, std::uint64_t end) {
  for (const PageRange& each : watch.ranges) {
    protect(std::max(start, each.start), std::min(end, each.end), each.protection);
  }
}

void openUp(std::uint64_t start, std::uint64_t end) {
  for (const PageRange& each : watch.ranges) {
    protect(std::max(start, each.start), std::min(end, each.end), kOpen);
  }
}

// True if any page had to come.
bool bringToHost(std::uint64_t start, std::uint64_t bytes) {
  bool any = false;
  for (Region come; (come = faultToHost(start, bytes)).bytes > 0; any = true) {
    reopenPages(come.start, come.bytes);
  }
  return any;
}

// Another thread may have lifted the protection since the fault, so it need not be in force.
bool isWatchable(std::uint64_t address) {
  return DeviceMemory::isDeviceAddress(address) ||
         std::ranges::any_of(watch.registered, [&](const PageRange& each) {
           return address >= each.start && address < each.end;
         });
}

// The stricter protection comes last, and so wins where a page has both.
bool isProtectedBefore(const PageRange& left, const PageRange& right) {
  return std::tuple(left.protection == PROT_NONE, left.start, left.end) <
         std::tuple(right.protection == PROT_NONE, right.start, right.end);
}

// One more launch changes few of the ranges, and each that is touched costs a system call.
void putInForce(std::vector<PageRange> ranges) {
  std::vector<PageRange> changed;
  std::ranges::set_symmetric_difference(watch.ranges, ranges, std::back_inserter(changed),
                                        isProtectedBefore);
  if (std::exchange(watch.openedUnplanned, false) || changed.size() > kMostChangedSingly)
    changed = {{0, UINT64_MAX, kOpen}};
  for (const PageRange& each : changed) {
    openUp(each.start, each.end);
  }
  watch.ranges = std::move(ranges);
  for (const PageRange& each : changed) {
    protectAsPlanned(each.start, each.end);
  }
}

void replan() {
  std::vector<PageRange> all;
  all.reserve(watch.kept.size() + watch.uses.size());
  for (const auto& [region, kernel] : watch.kept) {
    all.push_back({region.start, roundUp(region.start + region.bytes, kPage), PROT_NONE});
  }
  for (const auto& [number, use] : watch.uses) {
    if (!use.reported) all.insert(all.end(), use.pages.begin(), use.pages.end());
  }
  std::ranges::sort(all, isProtectedBefore);
  std::vector<PageRange> ranges;
  for (const PageRange& each : all) {
    append(ranges, each);
  }
  ranges.resize(std::min(ranges.size(), kMostRanges));
  putInForce(std::move(ranges));
  protecting = !watch.ranges.empty();
  watch.paused = false;
  if (!protecting) watch.registered.clear();
  for (const PageRange& each : watch.ranges) {
    if (!DeviceMemory::isDeviceAddress(each.start)) watch.registered.insert(each);
  }
}

const Touch* conflictIn(const Operation& operation, std::uint64_t start, std::uint64_t bytes,
                        bool writes) {
  auto touch = std::ranges::partition_point(
      operation.touches, [&](const Touch& each) { return each.start + each.bytes <= start; });
  for (; touch != operation.touches.end() && touch->start < start + bytes; ++touch) {
    if (writes || touch->direction != Direction::Load) return &*touch;
  }
  return nullptr;
}

// On x86-64: one with the prefix LOCK, or an exchange.
bool isAtomicInstruction(std::uint64_t instruction) {
  constexpr std::uint8_t kLock = 0xF0;
  constexpr std::uint8_t kExchange = 0x86;  // and the next
  const auto isOtherPrefix = [](std::uint8_t byte) { return byte == 0x66 || byte >> 4 == 4; };
  const auto* code = static_cast<const std::uint8_t*>(toPointer(instruction));
  if (code == nullptr) return false;
  while (isOtherPrefix(*code)) {
    ++code;
  }
  return *code == kLock || *code >> 1 == kExchange >> 1;
}

// The host's atomic load is an ordinary one, so it is known only by the company that it keeps.
bool isSharedOnPurpose(Use& use, const Touch& touch, bool writes, std::uint64_t instruction) {
  if (use.operation->signalsHost && !writes) return true;
  if (!use.operation->sharesAtomics || touch.direction != Direction::Atomic) return false;
  if (!writes) return use.hostUsedAtomics;
  use.hostUsedAtomics = isAtomicInstruction(instruction);
  return use.hostUsedAtomics;
}

// One synchronize would fix it for all the work that is under way, so that is one finding.
bool reportHostRace(std::uint64_t start, std::uint64_t bytes, bool writes,
                    std::uint64_t instruction) {
  for (auto entry = watch.uses.rbegin(); entry != watch.uses.rend(); ++entry) {
    const Operation& operation = *entry->second.operation;
    const Touch* touch =
        entry->second.reported ? nullptr : conflictIn(operation, start, bytes, writes);
    if (touch == nullptr || isSharedOnPurpose(entry->second, *touch, writes, instruction)) continue;
    const char* key = writes ? "api.host_race_write_write" : "api.host_race_read_write";
    if (touch->direction == Direction::Load) key = "api.host_race_write_read";
    const NearestAllocation place = nearestAllocation(std::max(start, touch->start));
    reportFinding({.kind = FindingKind::Race,
                   .where = lineAt(hostSite(instruction)),
                   .other = lineAt(operation.site),
                   .message = report::phraseOf(key, {operation.name, place.name, place.offset})});
    for (auto& [number, use] : watch.uses) {
      use.reported = true;
    }
    watch.touchedKept = true;
    watch.kept.clear();
    watch.heldWarning.reset();
    replan();
    return true;
  }
  return false;
}

bool noteKeptMemory(std::uint64_t address, std::uint64_t instruction) {
  const auto kept = std::ranges::find_if(
      watch.kept, [&](const KeptFromHost& each) { return each.region.holds(address, 1); });
  if (kept == watch.kept.end()) return false;
  watch.heldUntil = kept->kernel;
  watch.heldWarning = {
      .kind = FindingKind::Race,
      .severity = report::Severity::Warning,
      .where = lineAt(hostSite(instruction)),
      .other = lineAt(kept->kernel->site),
      .message = report::phraseOf("api.wsl_host_access",
                                  {kept->kernel->name, nearestAllocation(address).name})};
  watch.touchedKept = true;
  watch.kept.clear();
  replan();
  return true;
}

// For an access that a real card's host would crash on too.
void explainCrash(const DeviceMemory& memory, std::uint64_t address, std::uint64_t instruction) {
  const Allocation* near = memory.allocationNear(address);
  if (near == nullptr) near = memory.releasedNear(address);
  if (near == nullptr) return;
  const NearestAllocation place = nearestAllocation(address);
  report::Finding finding{.kind = FindingKind::InvalidPointer,
                          .where = lineAt(hostSite(instruction))};
  Dl_info object{};
  dladdr(toPointer(instruction), &object);
  // The C library keeps a block's size just before it.
  if (address + sizeof(std::size_t) == near->region.start && object.dli_fname != nullptr &&
      std::string_view(object.dli_fname).find("/libc.so") != std::string_view::npos) {
    finding.message = report::phraseOf("api.host_free", {place.name});
  } else if (!near->hostVisible) {
    finding.message = report::phraseOf("api.host_touches_device", {place.name});
  } else if (near->freed()) {
    finding.kind = FindingKind::UseAfterFree;
    finding.message = report::phraseOf("api.host_use_after_free", {place.name});
    if (!near->releasedBy.empty()) finding.other = lineAt(near->releasedBy);
  } else {
    finding.kind = FindingKind::OutOfBounds;
    finding.message =
        report::phraseOf("api.host_out_of_bounds", {place.name, place.offset, place.bytes});
  }
  reportFinding(finding);
}

// The fault is the program's own doing, in code that holds no lock of the C library's allocator.
// So, unlike most signal handlers, this may allocate.
void onFault(int signal, siginfo_t* information, void* context) {
  greg_t* const registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  const std::uint64_t address = toAddress(information->si_addr);
  const auto instruction = static_cast<std::uint64_t>(registers[REG_RIP]);
  const bool sent = information->si_code <= 0;
  const bool writes = (registers[REG_ERR] & kWriteFault) != 0;
  const SimulatorTime simulating;
  if (information->si_code == SEGV_ACCERR && address != instruction &&
      reportShadowVariableAccess(address, writes, instruction))
    return;
  const std::scoped_lock lock(watch.mutex);
  if (information->si_code != SEGV_ACCERR || address == instruction || !isWatchable(address)) {
    if (!sent && checking() && currentDevice() != nullptr)
      explainCrash(currentDevice()->memory, address, instruction);
    sigaction(signal, &watch.earlierFault, nullptr);
    if (sent) raise(signal);
    return;
  }
  if (bringToHost(address, 1) || !checking()) return;
  if (reportHostRace(address, 1, writes, instruction) || noteKeptMemory(address, instruction))
    return;

  const std::uint64_t page = address / kPage * kPage;
  protect(page, page + kPage, kOpen);
  if (watch.steps == kMostSteps || steppedCount == steppedPages.size()) {
    watch.openedUnplanned = true;
    return;
  }
  ++watch.steps;
  steppedPages[steppedCount++] = page;
  registers[REG_EFL] |= kTrapFlag;
}

void onTrap(int signal, siginfo_t* /*information*/, void* context) {
  if (steppedCount == 0) {
    sigaction(signal, &watch.earlierTrap, nullptr);
    raise(signal);
    return;
  }
  const SimulatorTime simulating;
  static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_EFL] &= ~kTrapFlag;
  const std::scoped_lock lock(watch.mutex);
  while (steppedCount > 0) {
    const std::uint64_t page = steppedPages[--steppedCount];
    protectAsPlanned(page, page + kPage);
  }
}

// On the spare stack, so that a stack overflow still reaches the earlier handler.
void takeSignal(int signal, void (*handler)(int, siginfo_t*, void*), struct sigaction& earlier) {
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  action.sa_sigaction = handler;
  struct sigaction before{};
  sigaction(signal, &action, &before);
  if (before.sa_sigaction != handler) earlier = before;
}

}  // namespace

void catchHostFaults() {
  takeSignal(SIGSEGV, onFault, watch.earlierFault);
  if (checking()) takeSignal(SIGTRAP, onTrap, watch.earlierTrap);
}

void concludeWatch() {
  const std::scoped_lock lock(watch.mutex);
  if (const auto warning = std::exchange(watch.heldWarning, std::nullopt)) reportFinding(*warning);
}

void watchHost(Device& device) {
  const std::scoped_lock lock(watch.mutex);
  const auto isOver = [](const auto& entry) { return entry.second.operation->known(); };
  bool changed = std::erase_if(watch.uses, isOver) > 0;
  if (device.memory.hasHostVisible()) {
    for (const SharedOperation& operation : device.timeline.recent()) {
      if (!operation->ran || operation->known() || std::exchange(operation->watched, true))
        continue;
      std::vector<PageRange> pages = pagesOf(device.memory, *operation);
      if (pages.empty()) continue;
      watch.uses[operation->number] = {operation, std::move(pages)};
      changed = true;
    }
  }
  if (watch.heldWarning && watch.heldUntil->known()) concludeWatch();
  if (!watch.touchedKept) {
    std::vector<KeptFromHost> kept = managedKeptFromHost(device);
    const auto startOf = [](const KeptFromHost& each) { return each.region.start; };
    changed |= !std::ranges::equal(kept, watch.kept, {}, startOf, startOf);
    watch.kept = std::move(kept);
  }
  if (changed || watch.paused) replan();
}

void pauseWatch() {
  const std::scoped_lock lock(watch.mutex);
  if (watch.registered.empty() || std::exchange(watch.paused, true)) return;
  std::erase_if(watch.ranges, [](const PageRange& each) {
    if (DeviceMemory::isDeviceAddress(each.start)) return false;
    protect(each.start, each.end, kOpen);
    return true;
  });
}

void reopenPages(std::uint64_t start, std::uint64_t bytes) {
  const std::scoped_lock lock(watch.mutex);
  protect(start, start + bytes, kOpen);
  protectAsPlanned(start, start + bytes);
}

void beforeSystemCall(const void* buffer, std::size_t bytes, bool writes) {
  const std::uint64_t start = toAddress(buffer);
  if (bytes > 0 && DeviceMemory::isDeviceAddress(start)) {
    const SimulatorTime simulating;
    const std::scoped_lock lock(watch.mutex);
    bringToHost(start, bytes);
  }
  if (bytes == 0 || reportShadowVariableAccess(start, writes, 0) || !protecting) return;
  const std::scoped_lock lock(watch.mutex);
  if (watch.registered.empty() && !DeviceMemory::isDeviceAddress(start)) return;
  if (reportHostRace(start, bytes, writes, 0)) return;
  noteKeptMemory(start, 0);
  openUp(start / kPage * kPage, roundUp(start + bytes, kPage));
  watch.openedUnplanned = true;
}

}  // namespace warpbook::simulator
