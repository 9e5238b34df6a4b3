// What `exec` and `check` make of host code. The scenarios are in the .cuh files beside this one.
#include <gmock/gmock.h>
#include <sched.h>

#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;

Path folder() { return Path(WARPBOOK_SOURCE) / "tests/simulator/api"; }

Outcome run(std::vector<std::string> command, const std::string& scenario,
            const process::Environment& environment = {}) {
  command.insert(command.end(),
                 {folder() / "scenarios.cu", folder() / "per_thread.cpp", "--", scenario});
  return warpbook(product(), command, environment);
}

Outcome exec(const std::string& scenario, const process::Environment& environment = {}) {
  return run({"exec", "--device", "sim"}, scenario, environment);
}

Json check(const std::string& scenario) {
  return Json::parse(run({"check", "--json"}, scenario).out);
}

struct Expectation {
  std::string scenario;
  std::string kind;  // empty for correct code
  std::string words;
  int line = 0;
  int otherLine = 0;
  bool warns = false;
};

std::string between(const std::string& text, const std::string& before, const std::string& after) {
  const std::size_t start = text.find(before) + before.size();
  return text.substr(start, text.find_first_of(after, start) - start);
}

// A scenario with a comment of its own above it has a test of its own too.
std::vector<Expectation> expectationsIn(const char* file) {
  std::vector<Expectation> all;
  const std::vector<std::string> lines = split(readText(folder() / file), '\n');
  for (int index = 1; index < std::ssize(lines); ++index) {
    const std::string& line = lines[index];
    if (line.starts_with("SCENARIO(") && !lines[index - 1].starts_with("//"))
      all.push_back({between(line, "(", ")")});
    if (line.ends_with("// other")) all.back().otherLine = index + 1;
    const bool warns = line.find("// warns ") != std::string::npos;
    if (!warns && line.find("// finds ") == std::string::npos) continue;
    all.back().warns = warns;
    all.back().kind = between(line, warns ? "warns " : "finds ", " :");
    all.back().words = between(line, ": ", "\n");
    all.back().line = index + 2;
  }
  return all;
}

void expectAsCommented(const char* file) {
  const std::vector<Expectation> all = expectationsIn(file);
  ASSERT_FALSE(all.empty());
  for (const auto& [scenario, kind, words, line, otherLine, warns] : all) {
    const Json report = check(scenario);
    const Json& findings = report.at("findings");
    SCOPED_TRACE(scenario + ": " + findings.dump(1) + report.at("error").dump());
    EXPECT_EQ(report.at("verdict"), kind.empty() || warns ? "PASS" : "FAIL");
    EXPECT_EQ(findings.size(), kind.empty() ? 0 : 1);
    if (findings.size() != 1) continue;
    EXPECT_EQ(findings[0].at("kind"), kind);
    EXPECT_EQ(findings[0].at("line"), line);
    EXPECT_THAT(findings[0].at("message").get<std::string>(), HasSubstr(words));
    if (otherLine != 0) {
      EXPECT_EQ(findings[0].value("/other/line"_json_pointer, 0), otherLine);
    }
  }
}

TEST(HostCode, EachBadCallGivesOneFinding) { expectAsCommented("calls.cuh"); }

TEST(HostCode, EachRaceGivesOneFinding) { expectAsCommented("ordering.cuh"); }

TEST(HostCode, EachMistakeWithNvrtcGivesOneFinding) { expectAsCommented("compiling.cuh"); }

TEST(HostCode, ACubinRunsAndIsCheckedUnoptimised) {
  EXPECT_EQ(exec("cubinWithUnusedRead").out, "42\n");
  const Json findings = check("cubinWithUnusedRead").at("findings");
  ASSERT_EQ(findings.size(), 1) << findings;
  EXPECT_EQ(findings[0].at("kind"), "out-of-bounds");
  EXPECT_EQ(findings[0].at("line"), 2);
}

TEST(HostCode, EachWrongSizeGivesOneFinding) { expectAsCommented("sizes.cuh"); }

TEST(HostCode, EachMisuseOfSharedMemoryGivesOneFinding) { expectAsCommented("shared_memory.cuh"); }

TEST(HostCode, EachEarlyTimeGivesOneWarning) { expectAsCommented("timing.cuh"); }

void expectOneFinding(const char* scenario, const char* severity, const char* kind,
                      const char* words) {
  const Json findings = check(scenario).at("findings");
  ASSERT_EQ(findings.size(), 1) << scenario << findings;
  EXPECT_EQ(findings[0].at("severity"), severity);
  EXPECT_EQ(findings[0].at("kind"), kind);
  EXPECT_THAT(findings[0].at("message").get<std::string>(), HasSubstr(words));
}

TEST(HostCode, EachMisuseOfAFeatureGivesOneFinding) {
  expectAsCommented("features.cuh");
  expectOneFinding("gridSyncInPlainLaunch", "error", "invalid-launch", "not a cooperative one");
  expectOneFinding("fragmentOfHalfAWarp", "error", "warp-mask", "only 16 of its warp's 32");
  expectOneFinding("fragmentWithOddStride", "error", "misaligned", "a stride of 17");
  expectOneFinding("barrierThatNeverOpens", "error", "barrier-divergence", "arrivals that never");
  expectOneFinding("fetchWithoutTexture", "error", "invalid-pointer", "not a texture object");
}

TEST(HostCode, AKernelAndTheHostMaySignalEachOther) {
  expectAsCommented("host_signals.cuh");
  for (const char* scenario :
       {"flagHoldsBackAStream", "flagComesBeforeTheTimeIsUp", "hostAndKernelShareAtomics"}) {
    EXPECT_EQ(exec(scenario).status, 0) << scenario;
  }
  EXPECT_THAT(check("flagThatIsNeverSet").dump(), HasSubstr("waits for a change"));
}

TEST(HostCode, AChildKernelMayRaceWithItsParentOrASibling) {
  const auto findingsOf = [](const char* name) {
    const Outcome outcome = warpbook(
        product(), {"check", "--json", "-rdc=true", folder() / "child_races.cu", "--", name});
    return Json::parse(outcome.out).at("findings");
  };
  EXPECT_THAT(findingsOf("parent").dump(), HasSubstr("and so does its parent"));
  EXPECT_THAT(findingsOf("siblings").dump(), HasSubstr("Two children of one kernel"));
  EXPECT_EQ(findingsOf("none"), Json::array());
}

TEST(HostCode, AVeryLongLaunchGetsAForecast) {
  EXPECT_THAT(run({"exec", "--device", "sim", "--time-limit", "5"}, "launchOfHours").err,
              HasSubstr("At this pace, the launch of doNothing takes about"));
}

TEST(HostCode, TheNumberOfCoresChangesNoResultAndNoFinding) {
  cpu_set_t all;
  ASSERT_EQ(sched_getaffinity(0, sizeof all, &all), 0);
  if (CPU_COUNT(&all) == 1) GTEST_SKIP() << "This computer has one core.";
  const auto observe = [] {
    const Json correct = check("atomicsOfManyBlocks");
    EXPECT_EQ(correct.at("findings"), Json::array());
    const Json findings = check("raceOfFarBlocks").at("findings");
    EXPECT_EQ(findings.size(), 1) << findings;
    return Json{exec("atomicsOfManyBlocks").out, correct.at("output"), correct.at("launches"),
                findings};
  };
  const Json spread = observe();
  cpu_set_t one{};
  CPU_SET(sched_getcpu(), &one);
  ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
  EXPECT_EQ(observe(), spread);
  sched_setaffinity(0, sizeof all, &all);
}

TEST(HostCode, AKernelMayNotReadWhatTheHostLeftUnwritten) {
  expectOneFinding("managedLastElementUnset", "error", "uninitialized-read", "cudaMallocManaged");
  expectOneFinding("pinnedMemberUnset", "error", "uninitialized-read", "Pinned memory");
}

// The optimiser gives all three variables one place.
TEST(HostCode, ArraysAreMeasuredInOptimisedCode) {
  const Json findings =
      Json::parse(warpbook(product(), {"check", "--json", "-O2", folder() / "optimised.cu"}).out)
          .at("findings");
  ASSERT_EQ(findings.size(), 1) << findings;
  EXPECT_THAT(findings[0].at("message").get<std::string>(), HasSubstr("few, which has only 240"));
}

TEST(HostCode, PrefetchingWithoutAskingIsWarnedOf) {
  expectOneFinding("prefetchWithoutAsking", "warning", "api-error", "fails under WSL2");
}

TEST(HostCode, WarningsAndNotesAreCountedBesideTheVerdict) {
  EXPECT_THAT(run({"check"}, "gridFallsShort").out,
              HasSubstr("PASS  No errors in 1 launch; 1 warning"));
  EXPECT_THAT(run({"check"}, "roomThatWasNotNeeded").out,
              HasSubstr("PASS  No errors in 2 launches; 1 note"));
}

TEST(HostCode, VeryManySmallAllocationsFit) {
  EXPECT_EQ(exec("fortyThousandAllocations").out, "160000 2\n");
  const Json report = check("fortyThousandAllocations");
  EXPECT_EQ(report.at("output"), "160000 2\n") << report.at("error");
  EXPECT_EQ(report.at("findings"), Json::array());
}

TEST(HostCode, WorkThatIsNeverAwaitedIsStillChecked) {
  const Json findings = check("neverAwaited").at("findings");
  ASSERT_EQ(findings.size(), 1) << findings;
  EXPECT_EQ(findings[0].at("kind"), "invalid-pointer");
}

TEST(HostCode, AKernelsTextAppearsWhenTheHostWaits) {
  const Outcome outcome = exec("printsInOrder");
  EXPECT_EQ(outcome.out, "launched\nhello from the device\nfinished\n");
  EXPECT_THAT(outcome.err, HasSubstr("greet printed something"));
}

TEST(HostCode, OnlyWhatIsWaitedForRuns) { EXPECT_EQ(exec("forgottenWaitShows").out, "1 0\n"); }

// Each engine does four copies, and the one that copies out starts a copy later.
TEST(HostCode, CopiesOfDifferentStreamsOverlap) { EXPECT_EQ(exec("copiesOverlap").out, "8 5\n"); }

TEST(HostCode, TheMemoryCapSaysHowToRaiseIt) {
  const Outcome refused = exec("threeGibibytes", {{"WARPBOOK_SIMULATOR_MEMORY_MB", "2048"}});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("WARPBOOK_SIMULATOR_MEMORY_MB"));
  EXPECT_EQ(exec("threeGibibytes", {{"WARPBOOK_SIMULATOR_MEMORY_MB", "3072"}}).out,
            "cudaSuccess\n");
}

TEST(HostCode, ThrustAndCubRunAndGetNoFinding) {
  const Json report =
      Json::parse(warpbook(product(), {"check", "--json", folder() / "algorithms.cu"}).out);
  EXPECT_EQ(report.at("output"), "62736 499500\n") << report.at("error");
  EXPECT_EQ(report.at("findings"), Json::array());
}

}  // namespace
}  // namespace warpbook::testing
