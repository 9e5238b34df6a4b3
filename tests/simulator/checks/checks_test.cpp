// Runs every kernel of kernels.cu under the checks, and holds it to the findings that it marks.
#include <gmock/gmock.h>

#include <numeric>
#include <set>
#include <sstream>

#include "simulator/bench.hpp"
#include "simulator/checks/checked_run.hpp"
#include "simulator/ptx/parser.hpp"

namespace warpbook::simulator {
namespace {

using Arguments = std::vector<std::string>;
constexpr std::size_t kElements = 4096;

struct Mark {
  std::string kind;
  bool isWarning = false;
  int line = 0;
};

struct Trial {
  std::string name;
  std::uint32_t blocks = 0;
  std::uint32_t threads = 0;
  std::vector<Mark> marks;
};

// A mark in a function belongs to the kernel that follows it.
std::vector<Trial> trialsIn(const std::string& topic) {
  std::istringstream text(readFile(SIMULATOR_SOURCE "/tests/simulator/checks/" + topic + ".cuh"));
  std::vector<Trial> trials(1);
  int number = 0;
  for (std::string line; std::getline(text, line);) {
    ++number;
    if (line.empty() && !trials.back().name.empty()) trials.emplace_back();
    Trial& trial = trials.back();
    if (line.starts_with("TRIAL(")) {
      std::istringstream words(line.substr(line.find('(') + 1));
      char comma = 0;
      std::getline(words, trial.name, ',') >> trial.blocks >> comma >> trial.threads;
    }
    for (const std::string verb : {"// finds ", "// warns "}) {
      const std::size_t at = line.find(verb);
      if (at == line.npos) continue;
      trial.marks.push_back({line.substr(at + verb.size()), verb == "// warns ", number});
    }
  }
  return trials;
}

class Checks : public testing::TestWithParam<std::string>, protected Bench {
 protected:
  Checks() {
    memory.trackWrites();
    program_.setUnoptimised(ptx::parse(readFile(SIMULATOR_PROGRAMS "/checks_unoptimised.ptx")));
  }

  CheckedRun check(const Trial& trial, bool wantsFootprint = false) {
    std::vector<int> counting(kElements);
    std::iota(counting.begin(), counting.end(), 0);
    data = upload(counting);
    memory.markWritten(data, kElements * sizeof(int));
    const std::array addresses{data, memory.allocate(kElements * sizeof(int), "blank")->start};
    const Kernel& kernel = *std::ranges::find(program_.kernels(), trial.name, &Kernel::name);
    const LaunchSettings settings{.grid = {trial.blocks, 1, 1},
                                  .block = {trial.threads, 1, 1},
                                  .parameters = std::vector<std::byte>(sizeof addresses),
                                  .schedule = schedule};
    Launch launch{settings, kernel, memory, time, 132};
    std::memcpy(launch.parameters.data(), addresses.data(), sizeof addresses);
    return runChecked(launch, program_.unoptimised(kernel), wantsFootprint);
  }

  std::uint64_t data = 0;
  Schedule schedule;

 private:
  Program program_{ptx::parse(readFile(SIMULATOR_PROGRAMS "/checks.ptx")), memory,
                   instructionSet()};
};

TEST_P(Checks, FindWhatIsMarkedAndNothingElse) {
  const std::vector<Trial> trials = trialsIn(GetParam());
  ASSERT_GT(trials.size(), 5);
  for (const Trial& trial : trials) {
    SCOPED_TRACE(trial.name);
    const CheckedRun checked = check(trial);
    std::vector<Mark> wanted = trial.marks;
    for (const report::Finding& finding : checked.findings) {
      const std::size_t matched = std::erase_if(wanted, [&](const Mark& mark) {
        return mark.kind == nameOf(finding.kind) &&
               mark.isWarning == (finding.severity == report::Severity::Warning) &&
               (mark.line == finding.where.line ||
                (finding.other && mark.line == finding.other->line));
      });
      EXPECT_EQ(matched, 1) << finding.message.key << " on line " << finding.where.line;
    }
    EXPECT_TRUE(wanted.empty()) << "no " << wanted.front().kind << " on " << wanted.front().line;
    if (trial.marks.empty()) {
      EXPECT_FALSE(checked.outcome.fault)
          << testing::PrintToString(checked.outcome.fault->message.arguments);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Topics, Checks,
                         testing::Values("barriers", "bounds", "copies", "language", "operands",
                                         "races", "signals", "tiles", "unwritten"),
                         [](const auto& topic) { return topic.param; });

TEST_F(Checks, AFindingNamesTheArrayAndCountsItsThreads) {
  const report::Finding global = check({"aThousandThreadsPastTheEnd", 20, 256}).findings.at(0);
  EXPECT_EQ(global.count, 1024);
  EXPECT_THAT(global.message.arguments,
              testing::ElementsAre("0", "16", testing::_, "4096", "4096", "4", "16384"));
  EXPECT_EQ(check({"intoTheNextSharedArray", 1, 32}).findings.at(0).message.arguments,
            (Arguments{"31", "0", "first", "32", "32", "4", "128"}));
  EXPECT_EQ(check({"intoTheNextLocalArray", 1, 1}).findings.at(1).message.arguments,
            (Arguments{"0", "0", "second", "4", "4", "4", "16"}));
  const CheckedRun wrapped = check({"unsignedIndexWrapsAround", 1, 1});
  ASSERT_EQ(wrapped.findings.size(), 3);
  for (const report::Finding& finding : wrapped.findings) {
    EXPECT_EQ(finding.message.arguments.at(3), "-1") << finding.where.line;
  }
  EXPECT_EQ(check({"inputOnlyCopiedThroughATile", 1, 32}).findings.at(0).message.arguments,
            (Arguments{"0", "0", "blank", "0"}));
}

TEST_F(Checks, ARaceGetsTheCureThatFitsIt) {
  const std::vector<std::pair<Trial, std::string>> cures = {
      {{"reductionWithNoBarrierInItsLoop", 1, 64}, "race_warps_read"},
      {{"sumByOneThreadOfEachBlock", 3, 1}, "race_update"},
      {{"sumByAWarp", 1, 32}, "race_update"},
      {{"indexWithoutTheBlock", 2, 32}, "race_same_work"},
      {{"allWriteOneValue", 4, 64}, "race_same_value"},
      {{"stencilInPlace", 1, 32}, "race_global_write"},
      {{"counterClearedWithNoBarrier", 1, 64}, "race_atomic_write"},
      {{"lockWithNoFence", 2, 1}, "race_locked"},
      {{"lockWithTheBlocksFenceOnly", 2, 1}, "race_lock_narrow"},
      {{"lockWithNoFenceAfterIt", 2, 1}, "race_lock_taken"},
      {{"fenceInPlaceOfABarrier", 1, 64}, "race_fence_for_barrier"},
      {{"exchangeInPlaceOfABarrier", 1, 64}, "race_reset"},
      {{"volatileSumAfterAFence", 2, 1}, "race_volatile"},
      {{"copyNeverAwaited", 1, 64}, "copy_not_awaited"},
      {{"copyNeverCommitted", 1, 32}, "copy_not_committed"},
      {{"waitTooShort", 1, 32}, "copy_wait_too_short"},
      {{"blockScopeAcrossBlocks", 2, 32}, "race_scope"}};
  for (const auto& [trial, key] : cures) {
    EXPECT_EQ(check(trial).findings.at(0).message.key, "simulator." + key) << trial.name;
  }
}

TEST_F(Checks, ACureDoesNotAskForWhatIsThere) {
  const auto message = [&](const Trial& trial) { return check(trial).findings.back().message; };
  EXPECT_EQ(message({"aThousandThreadsPastTheEnd", 20, 256}).key,
            "simulator.global_out_of_bounds_write");
  EXPECT_EQ(message({"aGuardThatIsOneTooWide", 17, 256}).key,
            "simulator.global_out_of_bounds_guarded_write");
  EXPECT_EQ(message({"anUnsignedColumnBelowZero", 1, 4}).key, "simulator.index_wrapped");
  EXPECT_EQ(message({"moreThanTheHeapHolds", 4, 256}).key, "simulator.pointer_from_full_heap");
  EXPECT_EQ(message({"pastTheEndOfARow", 1, 16}).arguments,
            (Arguments{"3", "0", "tile", "4", "4"}));
  EXPECT_EQ(message({"pastAMiddleDimension", 1, 3}).arguments,
            (Arguments{"2", "0", "cube", "2", "2"}));
  EXPECT_EQ(message({"localOfAFunctionThatHasReturned", 1, 2}).arguments,
            (Arguments{"0", "0", "own", "pointAtOwnArray"}));
}

TEST_F(Checks, ACorrectKernelIsCorrectUnderEverySchedule) {
  for (const char* topic : {"barriers", "copies", "races", "signals"}) {
    for (const Trial& trial : trialsIn(topic)) {
      for (std::uint32_t order = 1; order < 5 && trial.marks.empty(); ++order) {
        schedule = {order, true};
        const CheckedRun checked = check(trial);
        EXPECT_FALSE(checked.outcome.fault) << trial.name << " in order " << order;
        EXPECT_TRUE(checked.findings.empty()) << trial.name << " in order " << order;
      }
    }
  }
}

TEST_F(Checks, ASchedulePutsBlocksWarpsAndLanesInAnotherOrder) {
  constexpr std::ptrdiff_t kThreads = 20 * 96;
  const auto arrivals = [&](Schedule chosen) {
    schedule = chosen;
    check({"notingWhoCameWhen", 20, 96});
    const std::vector<int> values = download<int>(data);
    return std::vector(values.begin() + 1, values.begin() + 1 + kThreads);
  };
  const std::vector<int> usual = arrivals({});
  EXPECT_TRUE(std::ranges::is_sorted(usual));
  const std::vector<int> reversed = arrivals({Schedule::kHighestFirst});
  EXPECT_EQ(reversed.front(), schedule.blocksInAGroup * 96 - 1);
  EXPECT_EQ(reversed.back(), schedule.blocksInAGroup * 96);
  const std::vector<int> shuffled = arrivals({Schedule::kShuffled, true});
  EXPECT_THAT(std::set(shuffled.begin(), shuffled.end()), testing::ElementsAreArray(usual));
  EXPECT_NE(shuffled, usual);
  EXPECT_EQ(shuffled, arrivals({Schedule::kShuffled, true}));
  EXPECT_NE(shuffled, arrivals({Schedule::kShuffled + 1, true}));
}

TEST_F(Checks, ALaunchTakesEffectOnce) {
  const CheckedRun checked = check({"countingOnce", 2, 64}, true);
  const std::vector<int> values = download<int>(data);
  EXPECT_EQ(values[0], 128);
  EXPECT_EQ(values[100], 200);
  EXPECT_EQ(checked.counts.globalLoadRequests, 4);
  ASSERT_EQ(checked.footprint.size(), 2);
  EXPECT_EQ(checked.footprint[0].direction, Direction::Atomic);
  EXPECT_EQ(checked.footprint[1].start, data + 4);
  EXPECT_EQ(checked.footprint[1].bytes, 512);

  // As an H200 prints it.
  EXPECT_EQ(check({"printing", 2, 2}).outcome.output,
            "1  2.50 ab  |z 10000000000   7 %zu% %n\n3  2.50 ab  |z 10000000000   7 %zu% %n\n");
  EXPECT_THAT(check({"failedAssertion", 1, 4}).outcome.errors,
              testing::EndsWith(
                  "block: [0,0,0], thread: [3,0,0] Assertion `data[threadIdx.x] < 2` failed.\n"));
}

}  // namespace
}  // namespace warpbook::simulator
