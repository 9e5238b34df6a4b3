// The commands as a script sees them: output, JSON keys and exit status.
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using Json = nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(Run, PrintsAReadableReport) {
  const Outcome outcome = warpbook(product(), {"run", "dynamic-shared-memory", "--device", "sim"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("Simulator (H100 profile)"),
                                 HasSubstr("blockMinimum<<<64, 256, 2048>>>"), HasSubstr("Copy in"),
                                 HasSubstr("ycles"), HasSubstr("modelled by the simulator"),
                                 HasSubstr("PASS  64 results checked, 0 wrong")));
  EXPECT_THAT(outcome.out, ::testing::Not(HasSubstr("measured on")));
}

TEST(Run, JsonHasTheKeysOfTheContract) {
  const Outcome outcome =
      warpbook(product(), {"run", "--set", "n=100", "runtime-basics", "--set",
                           "variant=null-pointer", "--device", "sim", "--json"});
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  const Json report = Json::parse(outcome.out);
  EXPECT_EQ(report.at("format"), 1);
  EXPECT_EQ(report.at("verdict"), "FAIL");
  EXPECT_EQ(report.at("device").at("kind"), "simulator");
  EXPECT_EQ(report.at("error").at("name"), "cudaErrorIllegalAddress");
  EXPECT_THAT(report.at("error").at("explanation").get<std::string>(),
              HasSubstr("outside the memory that it may use"));
  EXPECT_EQ(report.at("launches").at(0).at("grid"), Json({20, 1, 1}));
  const Json& finding = report.at("findings").at(0);
  EXPECT_EQ(finding.at("kind"), "invalid-pointer");
  EXPECT_EQ(finding.at("severity"), "error");
  EXPECT_EQ(finding.at("file"), "kernels/vector/add.cu");
  EXPECT_TRUE(finding.at("other").is_null());
}

TEST(Run, WrongUsageNamesTheCureAndExitsWithTwo) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"run"}, "--all"},
      {{"run", "nope"}, "device-query, runtime-basics"},
      {{"nope"}, "device-query, runtime-basics"},
      {{"run", "--all", "--set", "n=1"}, "--set needs a lesson"},
      {{"run", "runtime-basics", "--set", "block=4096"}, "from 1 to 2,048"},
      {{"runtime-basics", "--set", "block=4096"}, "from 1 to 2,048"},
      {{"run", "tdr", "--device", "cpu"}, "auto, gpu, gpu:N, sim, sim:NAME"},
      {{"run", "tdr", "--time-limit", "soon"}, "--time-limit 30"},
      {{"--size", "10x10"}, "--size 1366x768"},
      {{"--lang", "xx"}, "en,zh"},
      {{"--screenshot", "page.png"}, "no display"},
  };
  for (const auto& [arguments, cure] : cases) {
    if (cure == "no display" && !exists(product().fonts())) continue;  // built with no window
    const Outcome outcome = warpbook(product(), arguments);
    EXPECT_EQ(outcome.status, 2) << join(arguments, " ");
    EXPECT_THAT(outcome.err, HasSubstr(cure));
    EXPECT_EQ(outcome.out, "");
  }
}

TEST(Run, WithNoDisplayEveryLessonRunsInTheTerminal) {
  const Outcome outcome = warpbook(product(), {"--device", "sim"});
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_THAT(outcome.err, HasSubstr("`warpbook run --all` instead"));
  for (const course::Lesson& lesson : builtInCourse().lessons) {
    EXPECT_THAT(outcome.out, HasSubstr("PASS  " + lesson.id));
  }
}

TEST(Run, ATimeLimitIsAFailure) {
  const Outcome outcome = warpbook(courseOfFaults(), {"run", "faults", "--set", "fault=hang",
                                                      "--time-limit", "0.2", "--device", "sim"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("FAIL  Time limit reached"));
}

TEST(Run, ACacheThatCannotBeWrittenIsNotAFailureOfTheLesson) {
  const Scratch scratch;
  const Outcome outcome = warpbook(product(), {"run", "runtime-basics"},
                                   {{"XDG_CACHE_HOME", scratch.write("file", "")}});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("written"));
}

TEST(Run, NoChildOutlivesAKilledApplication) {
  process::Process application({{courseOfFaults().prefix / "bin/warpbook", "run", "faults", "--set",
                                 "fault=hang", "--time-limit", "600", "--device", "sim"}});
  std::vector<pid_t> children;
  ASSERT_TRUE(
      eventually([&] { return !(children = lessonProcessesOf(application.id())).empty(); }));
  kill(application.id(), SIGKILL);
  EXPECT_TRUE(eventually([&] { return !isAlive(children.front()); }));
}

TEST(Watchdog, AnOverlongLaunchNeverReachesACardThatHasOne) {
  const Scratch scratch;
  const process::Environment laptop = standInGpu(scratch, R"({"cudaDevAttrKernelExecTimeout": 1})");
  const auto run = [&](const char* variant, const char* length) {
    return Json::parse(
        warpbook(product(),
                 {"run", "tdr", "--device", "gpu", "--json", "--set", variant, "--set", length},
                 laptop)
            .out);
  };
  for (const auto& [variant, length] : {std::pair("variant=single", "duration_ms=3000"),
                                        std::pair("variant=single", "duration_ms=251"),
                                        std::pair("variant=chunked", "chunk_ms=300")}) {
    const Json report = run(variant, length);
    EXPECT_EQ(report.at("device").at("kind"), "simulator") << length;
    EXPECT_THAT(report.at("notes").at(0).at("text").get<std::string>(),
                HasSubstr("This ran on the simulator"));
  }
  EXPECT_EQ(run("variant=single", "duration_ms=3000").at("error").at("name"),
            "cudaErrorLaunchTimeout");
  for (const Json& report :
       {run("variant=single", "duration_ms=250"), run("variant=chunked", "duration_ms=3000")}) {
    EXPECT_EQ(report.at("device").at("kind"), "gpu");
    EXPECT_EQ(report.at("verdict"), "PASS");
  }
}

TEST(List, GivesRangesOrChoices) {
  const Json lessons = Json::parse(warpbook(product(), {"list", "--json", "--device", "sim"}).out);
  const Json& lesson = lessons.at(1);
  EXPECT_EQ(lesson.at("id"), "runtime-basics");
  EXPECT_EQ(lesson.at("exercises"), Json({"scale-one-line", "spare-threads", "daily-change",
                                          "add-two-vectors", "stay-on-the-device"}));
  EXPECT_EQ(lesson.at("parameters").at(1),
            Json({{"name", "block"}, {"default", 5}, {"min", 1}, {"max", 2048}}));
  EXPECT_EQ(lesson.at("parameters").at(2).at("default"), 1);
  EXPECT_EQ(lesson.at("parameters").at(3).at("choices").at(1), "checked");
}

TEST(Doctor, NamesAnUnsupportedCardAndStillFindsAWayToRun) {
  const Scratch scratch;
  const Outcome outcome =
      warpbook(product(), {"doctor", "--json"}, standInGpu(scratch, R"({"major": 3, "minor": 5})"));
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  std::map<std::string, std::string> found;
  for (const Json& check : Json::parse(outcome.out)) {
    found[check.at("part")] = check.at("message");
  }
  EXPECT_THAT(found["gpu"], HasSubstr("compute capability 3.5"));
  EXPECT_EQ(found["device"], "Simulator (H100 profile)");
  EXPECT_THAT(found["toolkit"], HasSubstr("nvcc"));
  EXPECT_THAT(found["display"], ::testing::ContainsRegex("no display|without its window"));
}

TEST(Doctor, FailsWhenNoLessonCouldRun) {
  const Scratch scratch;
  const Outcome outcome =
      warpbook(product(), {"doctor"}, {{"XDG_CACHE_HOME", scratch.write("file", "")}});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("PROBLEM  Build cache"));
}

}  // namespace
}  // namespace warpbook::testing
