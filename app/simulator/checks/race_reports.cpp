// What is said of a race, once it has been found.
#include <cstring>

#include "simulator/checks/footprint.hpp"
#include "simulator/checks/races.hpp"

namespace warpbook::simulator {
namespace {

// What a lane is about to store.
std::array<std::byte, 32> storedBy(const Warp& warp, const Instruction& store, int lane) {
  std::array<std::byte, 32> bytes{};
  for (std::size_t source = 1; source < store.sourceCount; ++source) {
    const std::uint64_t bits = warp.bits(store.sources[source], lane);
    std::memcpy(bytes.data() + (source - 1) * store.type.bytes, &bits, store.type.bytes);
  }
  return bytes;
}

LaneMask lanesAtSameAddress(const Access& access, int lane) {
  LaneMask lanes = 0;
  forEachLane(access.lanes, [&](int other) {
    lanes |= LaneMask{access.addresses[other] == access.addresses[lane]} << other;
  });
  return lanes;
}

// Memory changes only after all the lanes have been looked at, so another's value is not there yet.
bool storesWhatIsThere(const Warp& warp, const Instruction& store, const Access& access, int lane) {
  if (!movesRegisters(store, access)) return false;
  const auto own = storedBy(warp, store, lane);
  const int first = firstLane(lanesAtSameAddress(access, lane));
  if (first != lane) return own == storedBy(warp, store, first);
  return std::memcmp(own.data(), access.place(lane), access.bytes) == 0;
}

}  // namespace

// Thrust and CUB know things about the hardware that a student's code may not rely on.
bool RaceCheck::isInLibrary(AccessRecord record) const {
  return record.line() != 0 && !kernel_.lines[record.line()].isStudents;
}

// The lock orders the two, but nothing keeps this thread from using an old copy of the data. A lock
// that is not taken by a swap, such as one with tickets, shows in threads that take turns to write.
void RaceCheck::checkAcquiringFence(const Event& event, int lane, AccessRecord own,
                                    AccessRecord earlier) {
  const bool takeTurns = isStore(own.act()) && own.line() == earlier.line() &&
                         order_.lastFence(own.thread()) <= earlier.moment;
  if (!isStore(earlier.act()) || isInLibrary(own) ||
      signals_.locks().contains(event.access.addresses[lane]) ||
      !(takeTurns || signals_.holdsLock(own.thread())) ||
      !order_.lacksFenceAfterSignal(earlier, own.thread()))
    return;
  findings_.spread.requireOneCore();
  findings_.add(
      {FindingKind::Race, own.line(), earlier.line(), identityOf(event.access.array), true},
      event.warp, LaneMask{1} << lane,
      [&] { return describe(event, lane, earlier, "race_lock_taken"); },
      {.thread = report::ThreadId{order_.blockOf(earlier), earlier.thread()}});
}

void RaceCheck::reportEarlyReturn(const Event& event, int lane, AccessRecord earlier) {
  if (isInLibrary(earlier)) return;
  findings_.add({FindingKind::BarrierDivergence, event.first.line(), earlier.line(),
                 identityOf(event.access.array)},
                event.warp, LaneMask{1} << lane,
                [&] { return describe(event, lane, earlier, "stored_and_returned"); },
                {.thread = report::ThreadId{order_.blockOf(earlier), earlier.thread()}});
}

bool RaceCheck::report(const Event& event, int lane, AccessRecord own, AccessRecord earlier) {
  if (isInLibrary(own) && isInLibrary(earlier)) return false;
  const bool bothWrite = own.act() >= Act::Flag && earlier.act() >= Act::Flag;
  const bool isHarmless =
      bothWrite && storesWhatIsThere(event.warp, event.instruction, event.access, lane);
  if (isHarmless && own.act() == Act::Flag && earlier.act() == Act::Flag) return false;
  // The words for a race beside locks and fences depend on what earlier blocks have done.
  if (order_.blockOf(earlier) != event.warp.block->placement.number || hasSwaps_ || hasFenced_)
    findings_.spread.requireOneCore();
  const auto message = [&] {
    const bool repeatsABlock = order_.blockOf(earlier) != event.warp.block->placement.number &&
                               earlier.thread() == own.thread();
    const char* const harmless = repeatsABlock ? "race_same_work" : "race_same_value";
    return describe(event, lane, earlier, isHarmless ? harmless : keyOf(event, lane, own, earlier));
  };
  findings_.add(
      {FindingKind::Race, own.line(), earlier.line(), identityOf(event.access.array), isHarmless},
      event.warp, LaneMask{1} << lane, std::ref(message),
      {.thread = report::ThreadId{order_.blockOf(earlier), earlier.thread()},
       .saysMore = !isHarmless && isLostUpdate(event, lane, own, earlier)});
  return isHarmless;
}

// As in *sum += x: on one line the word is read, and two threads write it. A thread that only reads
// what another updates, as in a reduction, needs a barrier and not an atomic.
bool RaceCheck::isLostUpdate(const Event& event, int lane, AccessRecord own, AccessRecord earlier) {
  if (own.act() != Act::Write || earlier.line() != own.line()) return false;
  const std::uint64_t offset = event.access.addresses[lane] - event.base;
  const ShadowPage& page = event.shadow[offset >> ShadowPage::kBits];
  const AccessRecord read = page.at(Plane::First, page.cellAt(offset));
  return read.moment != 0 && read.act() == Act::Read && read.line() == own.line() &&
         (earlier.act() == Act::Write ||
          !std::has_single_bit(lanesAtSameAddress(event.access, lane)));
}

std::string RaceCheck::keyOf(const Event& event, int lane, AccessRecord own,
                             AccessRecord earlier) const {
  const auto isPair = [&](Act one, Act another) {
    return (own.act() == one && earlier.act() == another) ||
           (own.act() == another && earlier.act() == one);
  };
  const auto isWithAtomic = [&](Act one) {
    return isPair(one, Act::Atomic) || isPair(one, Act::Update) || isPair(one, Act::Reset);
  };
  const Warp& warp = event.warp;
  const bool isOwnBlock = order_.blockOf(earlier) == warp.block->placement.number;
  if (!conflict(earlier.act(), own.act())) return "race_scope";
  const bool isLost = isLostUpdate(event, lane, own, earlier) || isPair(Act::Flag, Act::Flag);
  if (signals_.holdsLock(own.thread()) || (isLost && hasSwaps_))
    return hasFenced_ && !hasFencedDevice_ && !isOwnBlock ? "race_lock_narrow" : "race_locked";
  if (isLost) return isPair(Act::Flag, Act::Flag) ? "race_volatile" : "race_update";
  if (isPair(Act::Reset, Act::Update)) return "race_reset";
  if (isWithAtomic(Act::Read)) return "race_atomic_read";
  if (isWithAtomic(Act::Write) || isWithAtomic(Act::Flag))
    return hasFenced_ ? "race_fence_for_barrier" : "race_atomic_write";

  std::string how = "_read";
  if (writes(own.act())) how = writes(earlier.act()) ? "_both" : "_write";
  if (!isOwnBlock) return "race_blocks" + how;
  if (earlier.thread() / kLanes == warp.index && event.instruction.ordering == Ordering::Volatile)
    return "race_lanes" + how;
  return (event.access.space == Space::Global && how != "_both" ? "race_global" : "race_warps") +
         how;
}

report::Phrase RaceCheck::describe(const Event& event, int lane, AccessRecord earlier,
                                   const std::string& key) const {
  const Warp& warp = event.warp;
  const Access& access = event.access;
  const std::uint64_t block = order_.blockOf(earlier);
  const std::int64_t element =
      elementAt(access.array, static_cast<std::int64_t>(access.offset(lane)), access.bytes);
  return about(warp, lane, key,
               {nameOf(access.array), std::to_string(element),
                positionText(earlier.thread(), warp.block->launch.block),
                positionText(block, warp.block->launch.grid)});
}

// With signals a child may be ordered in ways that are not followed here.
std::optional<Touch> RaceCheck::rivalOf(const ChildWork& child,
                                        const std::vector<Touch>& touches) const {
  const auto found = births_.find(child.maker);
  if (found == births_.end() || child.isTail || signalsGlobally_) return std::nullopt;
  const Birth& birth = found->second;
  const auto precedes = [&](AccessRecord record) {
    const bool ofWarp = record.thread() / kLanes == child.maker.thread / kLanes;
    const Moment until = record.thread() == child.maker.thread
                             ? birth.own
                             : std::max(birth.block, ofWarp ? birth.warp : 0);
    return record.moment < until && order_.blockOf(record) == child.maker.block;
  };
  for (const Touch& touch : touches) {
    const auto after = global_.all().upper_bound(touch.start);
    if (after == global_.all().begin()) continue;
    const auto& [base, shadow] = *std::prev(after);
    const Shadow& pages = shadow.records();
    for (std::uint64_t at = touch.start - base;
         at < touch.start - base + touch.bytes && at >> ShadowPage::kBits < pages.size();) {
      const ShadowPage& page = pages[at >> ShadowPage::kBits];
      for (const Plane plane : {Plane::Writes, Plane::First, Plane::Second}) {
        const AccessRecord record = page.at(plane, page.cellAt(at));
        if (record.moment != 0 && (touch.direction != Direction::Load || writes(record.act())) &&
            !precedes(record))
          return Touch{base + at, 1, directionOf(record), studentsLine(kernel_, record.line())};
      }
      at = ((at >> page.grain()) + 1) << page.grain();
    }
  }
  return std::nullopt;
}

}  // namespace warpbook::simulator
