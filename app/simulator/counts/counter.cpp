#include "simulator/counts/counter.hpp"

#include <algorithm>
#include <bit>

#include "simulator/machine/rows.hpp"
#include "simulator/ptx/fragments.hpp"

namespace warpbook::simulator {
namespace {

constexpr int kLaneBytesInOneTurn = kBanks * kBankBytes;

// The loops over every lane are written so that they become vector instructions. They settle the
// usual patterns, and the rest goes through this a lane at a time: `visit` gets each different
// value of address / unit once. Nothing is searched while the values rise.
template <class Visit>
void forEachUnit(const std::uint64_t* addresses, LaneMask lanes, std::uint32_t unitBytes,
                 const Visit& visit) {
  Row<std::uint64_t> seen;
  auto end = seen.begin();
  std::uint64_t beyond = 0;
  forEachLane(lanes, [&](int lane) {
    const std::uint64_t unit = addresses[lane] / unitBytes;
    if (unit < beyond && (unit == end[-1] || std::find(seen.begin(), end, unit) != end)) return;
    beyond = std::max(beyond, unit + 1);
    *end++ = unit;
    visit(unit);
  });
}

// All ones for an active lane, else zero.
std::uint64_t maskOf(LaneMask lanes, std::uint64_t lane) {
  return std::uint64_t{0} - (std::uint64_t{lanes} >> lane & 1);
}

// The most different words that these lanes want from one bank. A wide access is aligned, so its
// further words meet in their banks exactly as its first ones do.
template <std::uint32_t Count>
std::uint32_t fullestBank(const std::uint64_t* addresses, LaneMask lanes) {
  lanes &= kAllLanes >> (kLanes - Count);
  if (lanes == 0) return 0;

  std::array<std::uint32_t, Count> words;
  for (std::uint32_t lane = 0; lane < Count; ++lane) {
    words[lane] = static_cast<std::uint32_t>(addresses[lane]) / kBankBytes;
  }
  if (std::popcount(lanes) != Count) {
    // An idle lane repeats the first active one.
    const std::uint32_t first = words[firstLane(lanes)];
    for (std::uint32_t lane = 0; lane < Count; ++lane) {
      const std::uint32_t word = words[lane];
      words[lane] = (lanes & kLaneBits[lane]) != 0 ? word : first;
    }
  }

  // One turn is enough if all words lie within one row of banks, or if no lane brings a new word
  // without a new bank.
  std::uint32_t lowest = ~std::uint32_t{0};
  std::uint32_t highest = 0;
  for (const std::uint32_t word : words) {
    lowest = std::min(lowest, word);
    highest = std::max(highest, word);
  }
  if (highest - lowest < kBanks) return 1;
  std::uint32_t banks = 0;
  for (const std::uint32_t word : words) {
    banks |= std::uint32_t{1} << word % kBanks;
  }
  if (std::popcount(banks) == std::popcount(lanes)) return 1;
  int runs = 1;
  for (std::uint32_t lane = 1; lane < Count; ++lane) {
    runs += words[lane] != words[lane - 1] ? 1 : 0;
  }
  if (std::popcount(banks) == runs) return 1;

  std::array<std::uint8_t, kBanks> wanted{};
  std::uint8_t most = 0;
  forEachUnit(addresses, lanes, kBankBytes,
              [&](std::uint64_t word) { most = std::max(most, ++wanted[word % kBanks]); });
  return most;
}

template <std::uint32_t GroupLanes>
std::uint32_t sumOverGroups(const Access& access) {
  std::uint32_t wavefronts = 0;
  for (std::uint32_t first = 0; first < kLanes; first += GroupLanes) {
    wavefronts += fullestBank<GroupLanes>(&access.addresses[first], access.lanes >> first);
  }
  return wavefronts;
}

// For words that have a pattern. Groups that start at the same word share their turn.
template <class StartOf>
bool groupsFitOneTurn(bool areConsecutive, const StartOf& startOf) {
  const std::uint32_t ofGroup = areConsecutive ? (1U << Access::kGroup) - 1 : 1;
  std::uint32_t used = 0;
#pragma GCC unroll 4
  for (int group = 0; group < kLanes / Access::kGroup; ++group) {
    bool isNew = true;
    for (int earlier = 0; earlier < group; ++earlier) {
      isNew &= startOf(earlier) != startOf(group);
    }
    const std::uint32_t banks =
        isNew ? std::rotl(ofGroup, static_cast<int>(startOf(group) / kBankBytes % kBanks)) : 0;
    if ((used & banks) != 0) return false;
    used |= banks;
  }
  return true;
}

// Whether each lane n wants what lane n ^ Distance does, where both are active.
template <std::uint64_t Distance>
bool comesInPairs(const Access& access) {
  constexpr LaneMask kLowerLanes = Distance == 1 ? 0x55555555 : 0x33333333;
  const LaneMask pairs = access.lanes & access.lanes >> Distance & kLowerLanes;
  std::uint64_t difference = 0;
  for (std::uint64_t lane = 0; lane < kLanes - Distance; ++lane) {
    const std::uint64_t own = access.addresses[lane] ^ access.addresses[lane + Distance];
    difference |= own & maskOf(pairs, lane);
  }
  return difference == 0;
}

// Lanes that go to different arrays come as an event each, but share their request's turns.
[[gnu::always_inline]] inline void count(const Access& access, Access& request,
                                         std::uint32_t (&costOf)(const Access&),
                                         std::uint64_t& requests, std::uint64_t& cost) {
  if (request.lanes == 0) {
    ++requests;
    cost += costOf(access);
    if (access.lanes != kAllLanes) request = access;
    return;
  }
  cost -= costOf(request);
  request.lanes |= access.lanes;
  forEachLane(access.lanes, [&](int lane) { request.addresses[lane] = access.addresses[lane]; });
  cost += costOf(request);
}

}  // namespace

WARPBOOK_VECTORISED std::uint32_t sectorsOf(const Access& access) {
  const Row<std::uint64_t>& addresses = access.addresses;
  if (access.lanes == 0) return 0;
  if (access.lanes == kAllLanes) {
    // While addresses rise, each change of sector is to a new one.
    std::uint64_t sectors = 1;
    std::uint64_t steps = 0;  // a step down sets the top bit
    for (int lane = 1; lane < kLanes; ++lane) {
      const auto step = addresses[lane] / kSectorBytes - addresses[lane - 1] / kSectorBytes;
      sectors += step != 0 ? 1 : 0;
      steps |= step;
    }
    if (static_cast<std::int64_t>(steps) >= 0) return static_cast<std::uint32_t>(sectors);
  }

  // A bit for each of the 64 sectors around the first lane's.
  const std::uint64_t base = addresses[firstLane(access.lanes)] / kSectorBytes - 32;
  std::uint64_t touched = 0;
  std::uint64_t reach = 0;
  for (std::uint64_t lane = 0; lane < kLanes; ++lane) {
    const std::uint64_t active = maskOf(access.lanes, lane);
    const std::uint64_t sector = (addresses[lane] / kSectorBytes - base) & active;
    touched |= (active & 1) << sector % 64;
    reach |= sector;
  }
  if (reach < 64) return std::popcount(touched);

  std::uint32_t sectors = 0;
  forEachUnit(addresses.data(), access.lanes, kSectorBytes, [&](std::uint64_t) { ++sectors; });
  return sectors;
}

// A turn carries 128 bytes of lanes' values, so wide accesses go a half or a quarter of the warp at
// a time. A load whose lanes come in pairs carries each value once, which doubles the group.
WARPBOOK_VECTORISED std::uint32_t wavefrontsOf(const Access& access) {
  if (access.bytes == kBankBytes && access.pattern != Access::Pattern::Scattered &&
      groupsFitOneTurn(access.pattern == Access::Pattern::Consecutive,
                       [&](std::size_t group) { return access.addresses[group * Access::kGroup]; }))
    return 1;
  if (access.bytes <= kBankBytes) return sumOverGroups<kLanes>(access);
  const bool paired =
      access.direction == Direction::Load && (comesInPairs<1>(access) || comesInPairs<2>(access));
  switch (kLaneBytesInOneTurn / access.bytes * (paired ? 2 : 1)) {
    case kLanes:
      return sumOverGroups<kLanes>(access);
    case kLanes / 2:
      return sumOverGroups<kLanes / 2>(access);
    default:
      return sumOverGroups<kLanes / 4>(access);
  }
}

bool Counter::skims(const Warp& /*warp*/, const Instruction& /*instruction*/, WordLoad& load) {
  if (!load.fitsOneTurn) {
    load.fitsOneTurn =
        groupsFitOneTurn(load.areConsecutive, [&](int group) { return load.starts[group]; });
    if (!load.fitsOneTurn) return false;
  }
  ++counts.sharedLoadRequests;
  ++counts.sharedLoadWavefronts;
  return true;
}

void Counter::accessing(const Warp& /*warp*/, const Instruction& instruction,
                        const Access& access) {
  // What printf reads is its own business, and texels do not come through the load units.
  if (instruction.callsDriver || instruction.unit == Unit::Texture) return;
  if (!access.continuesRequest) globalRequest_.lanes = sharedRequest_.lanes = 0;
  if (access.direction == Direction::Atomic) return countAtomic(access);
  const bool loads = access.direction == Direction::Load;
  if (access.space == Space::Global) {
    count(access, globalRequest_, sectorsOf,
          loads ? counts.globalLoadRequests : counts.globalStoreRequests,
          loads ? counts.globalLoadSectors : counts.globalStoreSectors);
  } else if (access.space == Space::Shared) {
    count(access, sharedRequest_, wavefrontsOf,
          loads ? counts.sharedLoadRequests : counts.sharedStoreRequests,
          loads ? counts.sharedLoadWavefronts : counts.sharedStoreWavefronts);
  }
}

void Counter::countAtomic(const Access& access) {
  if (access.space == Space::Global) {
    counts.globalAtomics += std::popcount(access.lanes);
    count(access, globalRequest_, sectorsOf, counts.globalAtomicRequests,
          counts.globalAtomicSectors);
  } else if (access.space == Space::Shared) {
    count(access, sharedRequest_, wavefrontsOf, counts.sharedAtomicRequests,
          counts.sharedAtomicWavefronts);
  }
}

void Counter::exchanging(const Warp& /*warp*/, const Instruction& instruction, LaneMask /*lanes*/,
                         LaneMask /*participants*/) {
  if (instruction.product) counts.tensorMultiplyAdds += instruction.product->multiplyAdds();
}

void Counter::barrierReleased(const Block& /*block*/, std::uint32_t warps) {
  counts.barriers += std::popcount(warps);
}

void Counter::branching(const Warp& /*warp*/, const Instruction& /*instruction*/, LaneMask active,
                        LaneMask taken) {
  ++counts.branches;
  if (taken != 0 && taken != active) ++counts.divergentBranches;
}

}  // namespace warpbook::simulator
