// What a program's stopwatches show on the simulator, and how close that is to a card.
// Real time is only ever given a lower bound, since a busy computer makes it longer.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using Figures = std::map<std::string, double>;

Path besideThisTest(const char* name) {
  return Path(WARPBOOK_SOURCE) / "tests/simulator/api" / name;
}

Figures figuresIn(const std::string& text) {
  Figures figures;
  for (const std::string& line : split(text, '\n')) {
    std::istringstream words(line);
    std::string name;
    double number = 0;
    if (words >> name >> number && name != "#") figures[name] = number;
  }
  return figures;
}

Figures stopwatches(const char* scenario,
                    std::vector<std::string> command = {"exec", "--device", "sim"}) {
  command.insert(command.end(), {besideThisTest("stopwatches.cu"), "--", scenario});
  const Outcome outcome = warpbook(product(), command);
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  return figuresIn(outcome.out);
}

TEST(HostTime, EveryClockShowsTheModelledTimeOfAKernel) {
  const Figures shown = stopwatches("kernel");
  // A wait ends a few microseconds after the kernel does.
  EXPECT_GT(shown.at("chrono"), shown.at("events"));
  EXPECT_LT(shown.at("chrono"), shown.at("events") + 5);
  for (const char* clock : {"realtime", "raw", "clock", "openmp", "gettimeofday"}) {
    EXPECT_NEAR(shown.at(clock), shown.at("chrono"), 1.01) << clock;
  }
  EXPECT_LT(shown.at("no-wait"), shown.at("events") / 2);
  EXPECT_GE(shown.at("seconds"), 100);
}

TEST(HostTime, ChecksChangeNoTime) {
  const Figures plain = stopwatches("kernel");
  const Figures checked = stopwatches("kernel", {"check"});
  for (const char* name : {"events", "chrono", "no-wait"}) {
    EXPECT_EQ(checked.at(name), plain.at(name)) << name;
  }
}

TEST(HostTime, TheProgramsOwnWorkAdvancesTheClocks) {
  const Figures shown = stopwatches("host");
  EXPECT_GE(shown.at("computing"), 30'000);
  EXPECT_GE(shown.at("sleeping"), 200);
  EXPECT_GE(shown.at("in-pieces"), 5000);
  EXPECT_GE(shown.at("short"), 200);
  EXPECT_GE(shown.at("in-callback"), 500);
  EXPECT_EQ(shown.at("short-between-events"), shown.at("nothing-between-events"));
  // The host sleeps for 10 ms while a kernel runs for 50 s.
  EXPECT_NEAR(shown.at("overlapped"), 50e6, 5000);
}

TEST(HostTime, TimedWaitsFollowTheProgramsClock) {
  for (const char* scenario : {"ahead", "behind"}) {
    const Figures shown = stopwatches(scenario);
    EXPECT_EQ(shown.size(), 6);
    for (const auto& [wait, microseconds] : shown) {
      EXPECT_GE(microseconds, 5000) << scenario << " " << wait;
    }
  }
}

TEST(HostTime, NoThreadSeesTheClockGoBack) {
  EXPECT_EQ(stopwatches("threads").at("steps-back"), 0);
}

TEST(HostTime, OnlyTheManagedPagesThatAreTouchedMove) {
  const Figures shown = stopwatches("managed");
  EXPECT_GT(shown.at("first"), shown.at("after-one-read") * 2);
  EXPECT_GT(shown.at("after-one-read"), shown.at("second") * 5);
  EXPECT_NEAR(shown.at("after-all"), shown.at("first"), 2);
  EXPECT_GT(shown.at("pinned"), shown.at("second") * 3);
  EXPECT_EQ(shown.at("read"), 2);
  EXPECT_EQ(shown.at("written"), 1 << 18);
  EXPECT_EQ(shown.at("read-back"), 1 << 18);
  EXPECT_EQ(shown.at("last"), 3);
  EXPECT_EQ(stopwatches("managed", {"check"}).at("after-one-read"), shown.at("after-one-read"));
}

// Host times differ from one computer to the next, so the recording has its own computer's
// constants.
TEST(HostTime, TheModelIsCloseToTheCard) {
  Figures recorded = figuresIn(readText(besideThisTest("host_times.recorded")));
  nlohmann::json profile{{"name", "The recorded card"}};
  std::erase_if(recorded, [&](const auto& figure) {
    std::string key = "/" + figure.first;
    std::ranges::replace(key, '.', '/');
    const bool isConstant = key.starts_with("/time/");
    if (isConstant) profile[nlohmann::json::json_pointer(key)] = figure.second;
    return isConstant;
  });
  const Scratch scratch;
  const std::string device = "sim:" + scratch.write("card.json", profile.dump()).string();
  const Figures modelled = figuresIn(
      warpbook(product(), {"exec", "--device", device, besideThisTest("host_times.cu")}).out);
  ASSERT_EQ(modelled.size(), recorded.size());
  ASSERT_FALSE(recorded.empty());
  std::vector<double> errors;
  for (const auto& [name, microseconds] : recorded) {
    errors.push_back(std::abs(modelled.at(name) / microseconds - 1));
    EXPECT_LT(errors.back(), 0.4) << name << ": " << modelled.at(name) << " for " << microseconds;
  }
  std::ranges::sort(errors);
  EXPECT_LT(errors[errors.size() / 2], 0.15);
}

}  // namespace
}  // namespace warpbook::testing
