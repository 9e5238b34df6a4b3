// The counter's short cuts give what a plain count of every byte gives.
#include "simulator/counts/counter.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "simulator/machine/warp.hpp"
#include "simulator/properties/random.hpp"

namespace warpbook::simulator {
namespace {

// Rows of rising or falling elements, as kernels make them, and then a few lanes astray.
Access randomAccess(Random& random, std::uint64_t base) {
  const LaneMask some = random.bits();
  Access access{
      .direction = random.among({Direction::Load, Direction::Store}),
      .lanes = random.among({kAllLanes, kAllLanes, kAllLanes, some, some & random.bits(),
                             kAllLanes >> random.below(kLanes), kAllLanes << random.below(kLanes)}),
      .bytes = random.among<std::uint32_t>({1, 2, 4, 4, 8, 16}),
  };
  const int start = 8192 + static_cast<int>(random.below(64));
  const int stride = random.among({0, 1, 1, -1, 2, 3, 8, 16, 32, 33, -64});
  const int rowLength = random.among({1, 2, 4, 16, 32, 32});
  const int pitch = random.among({0, 1, 16, 17, 32, 128, -32});
  const int shared = random.among({0, 0, 0, 1, 2, 3});  // the bits of a lane that do not matter
  const auto astray = random.among<std::uint32_t>({1000, 1000, 16, 1});
  const auto spread = random.among<std::uint32_t>({4, 64, 4096});
  for (int lane = 0; lane < kLanes; ++lane) {
    const int place = lane & ~shared;
    std::uint64_t element = start + place % rowLength * stride + place / rowLength * pitch;
    if (random.oneIn(astray)) element = start + random.below(spread);
    // What an idle lane holds must not matter.
    access.addresses[lane] = hasLane(access.lanes, lane) ? base + element * access.bytes
                                                         : std::uint64_t{random.bits()} << lane;
  }
  return access;
}

std::set<std::uint64_t> unitsOf(const Access& access, LaneMask lanes, std::uint32_t unitBytes) {
  std::set<std::uint64_t> units;
  forEachLane(access.lanes & lanes, [&](int lane) {
    for (std::uint32_t byte = 0; byte < access.bytes; byte += kBankBytes) {
      units.insert((access.addresses[lane] + byte) / unitBytes);
    }
  });
  return units;
}

bool inPairs(const Access& access, int distance) {
  bool paired = access.direction == Direction::Load;
  forEachLane(access.lanes, [&](int lane) {
    if (!hasLane(access.lanes, lane ^ distance)) return;
    paired = paired && access.addresses[lane] == access.addresses[lane ^ distance];
  });
  return paired;
}

std::size_t plainWavefronts(const Access& access) {
  const std::uint32_t bytesInTurn = inPairs(access, 1) || inPairs(access, 2) ? 256 : 128;
  const std::uint32_t groupLanes = std::min<std::uint32_t>(kLanes, bytesInTurn / access.bytes);
  std::size_t wavefronts = 0;
  for (std::uint32_t first = 0; first < kLanes; first += groupLanes) {
    std::array<std::size_t, kBanks> words{};
    const LaneMask group = kAllLanes >> (kLanes - groupLanes) << first;
    for (const std::uint64_t word : unitsOf(access, group, kBankBytes)) {
      ++words[word % kBanks];
    }
    wavefronts += std::ranges::max(words);
  }
  return wavefronts;
}

constexpr int kAccesses = 20'000;

TEST(RandomAccesses, TouchTheSectorsThatHoldTheirBytes) {
  Random random(1);
  for (int round = 0; round < kAccesses; ++round) {
    Access access = randomAccess(random, std::uint64_t{1} << 44);
    // Lanes may go to allocations that are any distance apart.
    if (random.oneIn(8)) access.addresses[random.below(kLanes)] += std::uint64_t{1} << 37;
    ASSERT_EQ(sectorsOf(access), unitsOf(access, kAllLanes, kSectorBytes).size()) << round;
  }
}

TEST(RandomAccesses, TakeAWavefrontForEachWordOfTheFullestBank) {
  Random random(2);
  for (int round = 0; round < kAccesses; ++round) {
    const Access access = randomAccess(random, 0);
    ASSERT_EQ(wavefrontsOf(access), plainWavefronts(access)) << round;
  }
}

TEST(RandomAccesses, AreOneRequestEvenIfTheirLanesGoToSeveralArrays) {
  Random random(3);
  Counter counter;
  report::Counts expected;
  for (int round = 0; round < kAccesses / 10; ++round) {
    Access whole = randomAccess(random, 0);
    if (whole.lanes == 0) continue;
    whole.direction = random.among({Direction::Load, Direction::Atomic});
    whole.space = random.among({Space::Global, Space::Shared});
    const bool loads = whole.direction == Direction::Load;
    if (whole.space == Space::Global) {
      ++(loads ? expected.globalLoadRequests : expected.globalAtomicRequests);
      (loads ? expected.globalLoadSectors : expected.globalAtomicSectors) += sectorsOf(whole);
      expected.globalAtomics += loads ? 0 : std::popcount(whole.lanes);
    } else {
      ++(loads ? expected.sharedLoadRequests : expected.sharedAtomicRequests);
      (loads ? expected.sharedLoadWavefronts : expected.sharedAtomicWavefronts) +=
          wavefrontsOf(whole);
    }
    for (LaneMask left = whole.lanes; left != 0;) {
      Access part = whole;
      part.continuesRequest = left != whole.lanes;
      part.lanes = left & random.among({kAllLanes, random.bits()});
      forEachLane(~part.lanes, [&](int lane) { part.addresses[lane] = random.bits(); });
      if (part.lanes != 0) counter.accessing({}, {}, part);
      left &= ~part.lanes;
    }
    ASSERT_EQ(counter.counts, expected) << round;
  }
}

}  // namespace
}  // namespace warpbook::simulator
