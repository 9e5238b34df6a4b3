// Every lesson, through every button in its text, every case in its manifest and its ranges' ends.
#include <bit>
#include <set>

#include "course/buffers.hpp"
#include "course/summary.hpp"
#include "support/on_both_devices.hpp"

namespace warpbook::testing {
namespace {

using report::Report;

class LessonRuns {
 public:
  LessonRuns(const std::string& id, report::Device device)
      : lesson_(builtInCourse().find(id)),
        text_(course::readLessonText(lesson_, english(), "en")),
        device_(std::move(device)) {}

  [[nodiscard]] const course::Lesson& lesson() const { return lesson_; }
  [[nodiscard]] const course::LessonText& text() const { return text_; }
  [[nodiscard]] const std::set<std::string>& pictures() const { return pictures_; }

  // Whatever the verdict, every word of the report must exist.
  Report run(const report::Values& settings, report::Extras extras = {}) {
    Report report = runner_.run(lesson_.job(settings, device_.kind, extras), device_);
    report::toJson(report, [&](const report::Phrase& phrase) {
      EXPECT_TRUE(phrase.key.empty() || text_.strings.has(phrase.key)) << phrase.key;
      return "";
    });
    for (const report::Occupancy& occupancy : report.occupancies) {
      EXPECT_EQ(occupancy.blocks, occupancy.blocksByApi) << summaryOf(report);
    }
    EXPECT_TRUE(!report.passed() || course::mainOccupancy(report) != nullptr) << summaryOf(report);
    for (const report::Figure& figure : report.figures) {
      pictures_.insert(figure.picture);
    }
    return report;
  }

  void expect(const course::Experiment& experiment, const std::string& error = "") {
    const Report report = run(experiment.settings);
    if (!experiment.isRace || report.device.kind == report::DeviceKind::Simulator) {
      EXPECT_EQ(report.passed(), experiment.passesOn(report.device.kind)) << summaryOf(report);
    }
    expectNoAccident(report);
    if (!error.empty() && !report.passed()) {
      EXPECT_EQ(report.error.value_or(report::Error{}).name, error) << summaryOf(report);
    }
  }

  // A lesson may fail on purpose, with a wrong answer or CUDA's own error, but in no other way.
  static void expectNoAccident(const Report& report) {
    if (!report.error) return;
    EXPECT_THAT(report.error->name, ::testing::ContainsRegex("^(cudaError|CUDA_ERROR|NVRTC_ERROR)"))
        << summaryOf(report);
    EXPECT_FALSE(report.error->couldNotRun) << summaryOf(report);
  }

 private:
  const course::Lesson& lesson_;
  course::LessonText text_;
  report::Device device_;
  runner::Runner runner_{product(), std::chrono::minutes(1)};
  std::set<std::string> pictures_;
};

class EachLesson : public ::testing::TestWithParam<std::tuple<const char*, std::string>> {
 protected:
  void SetUp() override {
    const std::optional<report::Device> device = findDevice(std::get<0>(GetParam()));
    if (!device) GTEST_SKIP() << "there is no GPU";
    runs_.emplace(std::get<1>(GetParam()), *device);
  }

  LessonRuns& runs() { return *runs_; }

 private:
  std::optional<LessonRuns> runs_;
};

TEST_P(EachLesson, PassesAtItsDefaults) {
  const Report report = runs().run({});
  ASSERT_TRUE(report.passed()) << summaryOf(report);
  EXPECT_FALSE(report.figures.empty());
  for (const report::Call& call : report.calls) {
    EXPECT_NE(call.where.line, 0) << call.name;
  }
  std::set<report::Phase> phases;
  for (const report::Timing& timing : report.timings) {
    EXPECT_GT(timing.microseconds, 0);
    phases.insert(timing.phase);
  }
  EXPECT_EQ(phases.contains(report::Phase::Kernel), !report.launches.empty());
}

TEST_P(EachLesson, DoesWhatItsTextSays) {
  runs().run({});
  std::set<std::string> ladderPictures;
  if (runs().lesson().ladder) ladderPictures = {"ladder", "roofline", "counts"};
  int buttons = 0;
  for (const course::StepText& step : runs().text().steps) {
    for (const course::Block& block : step.blocks) {
      const auto* button = std::get_if<course::TryButton>(&block);
      if (button == nullptr) continue;
      SCOPED_TRACE(step.title + ": " + button->label.at(0).text);
      runs().expect(button->experiment);
      ++buttons;
    }
  }
  EXPECT_GT(buttons, 0);
  for (const course::Step& step : runs().lesson().steps) {
    EXPECT_TRUE(step.picture.empty() ||
                runs().pictures().contains(step.picture) != ladderPictures.contains(step.picture))
        << step.picture;
  }
  for (const std::string& picture : runs().pictures()) {
    EXPECT_TRUE(runs().text().strings.has("picture." + picture)) << picture;
  }
}

TEST_P(EachLesson, GivesTheExpectedVerdictAtAwkwardValues) {
  EXPECT_FALSE(runs().lesson().testCases.empty());
  for (const course::TestCase& test : runs().lesson().testCases) {
    runs().expect(test.experiment, test.error);
  }
}

TEST_P(EachLesson, SurvivesTheEndsOfEveryRange) {
  for (const course::Parameter& parameter : runs().lesson().parameters) {
    EXPECT_TRUE(runs().text().strings.has("help." + parameter.name)) << parameter.name;
    const std::vector<report::Value> ends = {parameter.minimum, parameter.gpuMaximum};
    for (const report::Value& value : parameter.choices.empty() ? ends : parameter.choices) {
      report::Values settings = parameter.onlyWhen;
      settings[parameter.name] = value;
      LessonRuns::expectNoAccident(runs().run(settings));
    }
  }
}

TEST_P(EachLesson, CanBeSteppedThroughWithEveryBufferNamedAndFreed) {
  const Report report = runs().run({}, {.watchMemory = true});
  ASSERT_TRUE(report.passed()) << summaryOf(report);
  const std::vector<std::string> names = course::bufferNames(runs().lesson(), report.calls);
  EXPECT_GE(names.size(), 2U);
  EXPECT_THAT(names, ::testing::Each(::testing::MatchesRegex("[A-Za-z][A-Za-z0-9_.]*")));
  EXPECT_EQ(std::ranges::count(report.calls.back().buffers, true, &report::Buffer::onDevice), 0);
}

auto lessonsOn(const char* device) {
  std::vector<std::string> ids;
  for (const course::Lesson& lesson : builtInCourse().lessons) {
    ids.push_back(lesson.id);
  }
  for (const course::Course::Broken& broken : builtInCourse().broken) {
    ids.push_back(broken.id);
  }
  return ::testing::Combine(::testing::Values(device), ::testing::ValuesIn(ids));
}

std::string nameOf(const ::testing::TestParamInfo<EachLesson::ParamType>& test) {
  std::string name = std::get<1>(test.param);
  std::ranges::replace(name, '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Simulator, EachLesson, lessonsOn("sim"), nameOf);
INSTANTIATE_TEST_SUITE_P(Gpu, EachLesson, lessonsOn("gpu"), nameOf);

using Claims = OnBothDevices;

TEST_P(Claims, OnlyPlainHalvingNeedsAPowerOfTwo) {
  LessonRuns runs("dynamic-shared-memory", device());
  for (unsigned block = 1; block <= 1024; ++block) {
    ASSERT_TRUE(runs.run({{"block", block}, {"grid", 2}}).passed()) << block;
    const Report halved = runs.run({{"block", block}, {"grid", 1}, {"variant", "plain-halving"}});
    ASSERT_FALSE(halved.error) << summaryOf(halved);
    ASSERT_EQ(halved.passed(), std::has_single_bit(block)) << block;
  }
}

TEST_P(Claims, TooManyThreadsAndTooFewAreBothExplained) {
  LessonRuns runs("runtime-basics", device());
  EXPECT_THAT(english()(runs.run({{"block", 2048}}).error.value().explanation),
              ::testing::HasSubstr("2,048 threads in a block, and the limit is 1,024"));
  const Report report = runs.run({{"n", 1000}, {"block", 256}, {"grid", 3}});
  EXPECT_EQ(report.verifications.at(0).wrong, 232U);
  EXPECT_THAT(runs.text().strings(report.notes.at(0).text), ::testing::HasSubstr("a `grid` of 4"));
}

TEST_P(Claims, CarefulTimingFlushesAndRepeatsOnlyWhereThereIsNoise) {
  LessonRuns runs("runtime-basics", device());
  const report::Measurement run =
      report::Measurement::of(runs.run({{"n", 1 << 20}, {"block", 256}}, {.careful = true}));
  const report::Timing* kernel = run.timing(report::Phase::Kernel);
  ASSERT_NE(kernel, nullptr);
  const bool onGpu = device().kind == report::DeviceKind::Gpu;
  EXPECT_EQ(kernel->careful, onGpu);
  EXPECT_EQ(kernel->samples > 1, onGpu);
}

TEST_P(Claims, SteppingShowsAQueuedCopyOnlyOnceItHasBeenWaitedFor) {
  LessonRuns runs("streams", device());
  const Report report = runs.run({{"n", 4096}}, {.watchMemory = true});
  ASSERT_TRUE(report.passed()) << summaryOf(report);
  EXPECT_THAT(course::bufferNames(runs.lesson(), report.calls),
              ::testing::ElementsAre("deviceIn", "deviceOut", "hostIn", "hostOut"));
  EXPECT_EQ(std::ranges::count(report.calls, "cudaMemcpyAsync", &report::Call::name), 8);
  const auto wait = std::ranges::find(report.calls, "cudaDeviceSynchronize", &report::Call::name);
  ASSERT_NE(wait, report.calls.end());
  EXPECT_EQ(wait[-1].buffers.at(1).firstWords.at(0), 0xFFFFFFFF);
  EXPECT_NE(wait->buffers.at(1).firstWords.at(0), 0xFFFFFFFF);
  EXPECT_EQ(wait->buffers.at(3).firstWords, wait->buffers.at(1).firstWords);
  EXPECT_EQ(wait->buffers.at(3).bytes, 4 * 4096U);
}

ON_BOTH_DEVICES(Claims);

}  // namespace
}  // namespace warpbook::testing
