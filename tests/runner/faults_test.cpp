#include <unistd.h>

#include <csignal>

#include "support/on_both_devices.hpp"

namespace warpbook::testing {
namespace {

using report::Report;
using ::testing::HasSubstr;

class Faults : public OnBothDevices {
 protected:
  Report run(const std::string& fault, const process::Watcher& watcher = {}) {
    return runner_->run(lesson_.job({{"fault", fault}}, device().kind), device(), watcher);
  }

  // The fault must be explained, and must not spoil the run after it.
  Report expectSurvived(const std::string& fault, const std::string& error,
                        const std::string& explanation, const process::Watcher& watcher = {}) {
    SCOPED_TRACE(fault);
    Report report = run(fault, watcher);
    EXPECT_FALSE(report.passed());
    EXPECT_EQ(report.error.value_or(report::Error{}).name, error) << summaryOf(report);
    EXPECT_THAT(english()(report.error.value_or(report::Error{}).explanation),
                HasSubstr(explanation));
    const Report next = run("none");
    EXPECT_TRUE(next.passed()) << summaryOf(next);
    return report;
  }

  void limitTime(Milliseconds limit) { runner_.emplace(courseOfFaults(), limit); }

  [[nodiscard]] std::string lineAt(const report::SourceLine& where) const {
    for (const course::Source& source : lesson_.sources) {
      if (source.path == where.file && where.line > 0) return source.lines.at(where.line - 1);
    }
    return "no line of " + where.file;
  }

 private:
  course::Lesson lesson_ = course::Course::read(courseOfFaults().share()).find("faults");
  std::optional<runner::Runner> runner_{courseOfFaults()};
};

TEST_P(Faults, EveryCallHasItsStatusAndItsLine) {
  const Report report = run("none");
  ASSERT_TRUE(report.passed()) << summaryOf(report);
  std::vector<std::string> names;
  for (const report::Call& call : report.calls) {
    names.push_back(call.name);
    EXPECT_EQ(call.status, "cudaSuccess");
    EXPECT_THAT(lineAt(call.where), HasSubstr(call.name == "cudaLaunchKernel" ? "<<<" : call.name));
  }
  EXPECT_THAT(
      names, ::testing::ElementsAre("cudaSetDevice", "cudaMalloc", "cudaMemcpy", "cudaLaunchKernel",
                                    "cudaDeviceSynchronize", "cudaMemcpy", "cudaFree"));
  EXPECT_THAT(report.launches,
              ::testing::ElementsAre(report::Launch{"twice", {1, 1, 1}, {32, 1, 1}}));
}

TEST_P(Faults, ABrokenKernelFails) {
  const Report report = run("wrong");
  EXPECT_FALSE(report.passed());
  EXPECT_EQ(report.verifications.at(0).wrong, 1U);
  EXPECT_EQ(english()(report.verifications.at(0).firstWrong.at(0).where), "values[7]");
  EXPECT_EQ(run("nan").verifications.at(0).wrong, 32U);
}

TEST_P(Faults, OneProcessServesRunAfterRun) {
  run("none");
  const std::vector<pid_t> first = lessonProcessesOf(getpid());
  expectSurvived("device-memory", "cudaErrorMemoryAllocation", "too little free memory");
  expectSurvived("host-memory", "out-of-host-memory", "smaller");
  expectSurvived("throw", "exception", "100% ##odd");
  expectSurvived("parameter", "no-such-parameter", "`missing`");
  expectSurvived("unchecked", "unchecked", "cannot pass");
  EXPECT_EQ(first.size(), 1U);
  EXPECT_EQ(lessonProcessesOf(getpid()), first);
}

TEST_P(Faults, ADeadProcessIsExplainedAndReplaced) {
  expectSurvived("crash", "crash", "segmentation fault");
  expectSurvived("abort", "crash", "Aborted");
  expectSurvived("exit", "exit", "status 3");
  expectSurvived("garbage", "garbled", "could not be read");
}

TEST_P(Faults, AStickyErrorCostsOneProcess) {
  const Report report = expectSurvived("wild", "cudaErrorIllegalAddress", "sticky");
  EXPECT_THAT(lineAt(report.error.value().where), HasSubstr("cudaDeviceSynchronize"));
  if (device().kind == report::DeviceKind::Simulator) {
    EXPECT_THAT(lineAt(report.findings.at(0).where), HasSubstr("<< 38"));
  }
}

TEST_P(Faults, AHangMeetsTheTimeLimit) {
  limitTime(std::chrono::seconds(3));
  expectSurvived("hang", "time-limit", "after 3.00 s");
  EXPECT_EQ(expectSurvived("busy", "time-limit", "--time-limit").launches.at(0).kernel, "busy");
  EXPECT_EQ(expectSurvived("endless-flood", "time-limit", "").output.size(),
            runner::kMostOutputBytes);
}

TEST_P(Faults, StopEndsAKernel) {
  expectSurvived("busy", "stopped", "You stopped", [](const process::Activity& activity) {
    return activity.stage == process::Activity::Stage::Compiling || activity.elapsed.count() < 1000;
  });
}

TEST_P(Faults, AKilledProcessIsReplacedWhetherBusyOrIdle) {
  const auto killLesson = [] {
    for (const pid_t child : lessonProcessesOf(getpid())) {
      kill(child, SIGKILL);
      EXPECT_TRUE(eventually([&] { return !isAlive(child); }));
    }
  };
  expectSurvived("hang", "killed", "Something outside Warpbook", [&](const process::Activity&) {
    killLesson();
    return true;
  });
  killLesson();
  EXPECT_TRUE(run("none").passed());
}

TEST_P(Faults, FloodsAreCappedAndCounted) {
  const Report flood = run("flood");
  EXPECT_TRUE(flood.passed());
  EXPECT_EQ(flood.output.size(), runner::kMostOutputBytes);
  EXPECT_EQ(flood.output.size() + flood.outputBytesOmitted, 50'000'000U);

  const Report calls = run("many-calls");
  EXPECT_EQ(calls.calls.size(), 250U);
  EXPECT_EQ(calls.calls.size() + calls.callsOmitted, 10'007U);
  EXPECT_EQ(calls.calls.back().name, "cudaFree");
  EXPECT_EQ(calls.output, "");
}

ON_BOTH_DEVICES(Faults);

}  // namespace
}  // namespace warpbook::testing
