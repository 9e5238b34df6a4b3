// The simulator's counts equal those that Nsight Compute recorded on a real card. See
// docs/developers/simulator-tests.md.
#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "simulator/counts/counter.hpp"
#include "simulator/machine/warp.hpp"
#include "support/support.hpp"

namespace warpbook::simulator {
namespace {

using Numbers = std::vector<std::int64_t>;

// The first columns of kernels.txt and probes.txt.
constexpr std::array kKeys{"global_load_requests",  "global_load_sectors",
                           "global_store_requests", "global_store_sectors",
                           "shared_load_requests",  "shared_load_wavefronts",
                           "shared_store_requests", "shared_store_wavefronts"};
enum Column {
  GlobalLoadSectors = 1,
  GlobalStoreSectors = 3,
  SharedLoadRequests,
  SharedLoadWavefronts,
  SharedStoreRequests,
  SharedStoreWavefronts,
};

// ptxas turns a branch around their shared accesses into a predicate, so a warp that the PTX sends
// past them issues them with no lane enabled. enabled.txt leaves those out.
const std::set<std::string> kPredicated{"sum-modulo", "sum-interleaved", "sum-halving", "stencil"};

struct Recorded {
  Numbers numbers;
  std::string name;
};

std::vector<Recorded> readRecording(const std::string& name) {
  std::ifstream file(COUNTS_SOURCE "/" + name);
  std::vector<Recorded> launches;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    Recorded& launch = launches.emplace_back();
    std::istringstream words(line);
    for (std::int64_t number = 0; words >> number;) {
      launch.numbers.push_back(number);
    }
    words.clear();
    words >> launch.name;
  }
  return launches;
}

Access accessOf(const Numbers& probe, Direction direction) {
  Access access{.direction = direction,
                .bytes = static_cast<std::uint32_t>(probe.at(kKeys.size()))};
  for (int lane = 0; lane < kLanes; ++lane) {
    const std::int64_t element = probe.at(kKeys.size() + 1 + lane);
    if (element >= 0) access.lanes |= LaneMask{1} << lane;
    access.addresses[lane] = element * access.bytes;
  }
  return access;
}

TEST(Counts, OfASingleRequestEqualNsightComputes) {
  const std::vector<Recorded> probes = readRecording("probes.txt");
  ASSERT_GE(probes.size(), 280);
  for (const auto& [probe, name] : probes) {
    SCOPED_TRACE(::testing::PrintToString(Numbers(probe.begin() + kKeys.size(), probe.end())));
    const Access load = accessOf(probe, Direction::Load);
    const Access store = accessOf(probe, Direction::Store);
    EXPECT_EQ(sectorsOf(load), probe[GlobalLoadSectors]);
    EXPECT_EQ(sectorsOf(store), probe[GlobalStoreSectors]);
    EXPECT_EQ(wavefrontsOf(load), probe[SharedLoadWavefronts]);
    EXPECT_EQ(wavefrontsOf(store), probe[SharedStoreWavefronts]);
  }
}

TEST(Counts, OfCheckedKernelsEqualNsightComputes) {
  const testing::Outcome outcome =
      testing::warpbook(testing::product(), {"check", "--json", COUNTS_SOURCE "/kernels.cu"});
  ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  const nlohmann::json launches = nlohmann::json::parse(outcome.out).at("launches");
  const std::vector<Recorded> recorded = readRecording("kernels.txt");
  const std::vector<Recorded> enabled = readRecording("enabled.txt");
  ASSERT_GE(recorded.size(), 42);
  ASSERT_EQ(launches.size(), recorded.size());
  for (std::size_t index = 0; index < recorded.size(); ++index) {
    auto [expected, name] = recorded[index];
    if (kPredicated.contains(name)) {
      expected[SharedLoadRequests] = enabled.at(index).numbers.at(0);
      expected[SharedStoreRequests] = enabled.at(index).numbers.at(1);
    }
    if (name == "product-tiled-unrolled") {
      // ptxas merges its shared loads. Those of its PTX are the ones that the rolled loop makes.
      ASSERT_EQ(recorded[index - 1].name, "product-tiled");
      expected[SharedLoadRequests] = recorded[index - 1].numbers[SharedLoadRequests];
      expected[SharedLoadWavefronts] = recorded[index - 1].numbers[SharedLoadWavefronts];
    }
    Numbers counted;
    for (const char* key : kKeys) {
      counted.push_back(launches[index].at("counts").at(key));
    }
    EXPECT_EQ(counted, expected) << name;
  }
}

TEST(Counts, ABranchDivergesWhenSomeActiveLanesTakeItAndSomeDoNot) {
  Counter counter;
  counter.branching({}, {}, kAllLanes, 0);
  counter.branching({}, {}, kAllLanes, kAllLanes);
  counter.branching({}, {}, 0xF0, 0xF0);
  counter.branching({}, {}, 0xF0, 0x10);
  EXPECT_EQ(counter.counts, (report::Counts{.branches = 4, .divergentBranches = 1}));
}

}  // namespace
}  // namespace warpbook::simulator
