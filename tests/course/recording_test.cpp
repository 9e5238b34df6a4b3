#include "course/recording.hpp"

#include <gmock/gmock.h>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using namespace course;
using ::testing::HasSubstr;

// `warpbook record` has yet to be run for these. Take each off the list when it has been.
const std::set<std::string> kWithoutSweeps = {
    "divergence", "coalescing",  "occupancy", "transpose", "reduction",
    "histogram",  "convolution", "scan",      "matmul",    "streams"};

void expectEveryPlannedSweep(const Lesson& lesson, const report::Recording& recording) {
  ASSERT_EQ(recording.sweeps.size(), lesson.recordings.size());
  for (std::size_t index = 0; index < lesson.recordings.size(); ++index) {
    const std::vector<report::Job> planned =
        lesson.jobs(lesson.recordings[index], DeviceKind::Gpu, {});
    EXPECT_TRUE(std::ranges::equal(planned, recording.sweeps[index].points, {},
                                   &report::Job::values, &report::Measurement::values));
  }
}

void expectEveryPlannedClimb(const Lesson& lesson, const report::Recording& recording) {
  const Ladder& ladder = *lesson.ladder;
  std::vector<Rung> sound = ladder.rungs;
  std::erase_if(sound, [](const Rung& rung) { return rung.broken; });
  ASSERT_FALSE(recording.climbs.empty());
  ASSERT_EQ(recording.climbs.size(), ladder.recordedAt.size());
  for (std::size_t index = 0; index < recording.climbs.size(); ++index) {
    const report::Climb& climb = recording.climbs[index];
    Values planned = resolve(lesson.parameters, ladder.recordedAt[index], DeviceKind::Gpu);
    planned.erase(kRungParameter);
    EXPECT_EQ(climb.values, planned);
    EXPECT_TRUE(
        std::ranges::equal(climb.rungs, sound, {}, &report::Climb::Attempt::name, &Rung::name));
    EXPECT_EQ(climb.library.value().name, ladder.library.value().name);
    EXPECT_GT(climb.library->microseconds, 0) << "Record where the library is installed.";
  }
}

TEST(Recordings, EveryLessonHasOneOfItsPresentKernels) {
  for (const Lesson& lesson : builtInCourse().lessons) {
    SCOPED_TRACE(lesson.id);
    EXPECT_FALSE(lesson.recordings.empty());
    const bool hasSweeps = !kWithoutSweeps.contains(lesson.id);
    if (!hasSweeps && !lesson.ladder) {
      EXPECT_FALSE(exists(recordingFile(lesson)));
      continue;
    }
    const std::optional<report::Recording> recording = readRecording(lesson);
    ASSERT_TRUE(recording) << "The kernels have changed. On a GPU, run: warpbook record "
                           << lesson.id;
    EXPECT_THAT(recording->card, ::testing::ContainsRegex("H[12]00"));
    EXPECT_LT(file_size(recordingFile(lesson)), 48U << 10);
    EXPECT_EQ(recording->sweeps.empty(), !hasSweeps);
    if (hasSweeps) expectEveryPlannedSweep(lesson, *recording);
    if (lesson.ladder) expectEveryPlannedClimb(lesson, *recording);
  }
}

TEST(Recordings, TheDigestFollowsCodeAndIncludesButNotComments) {
  const Scratch root;
  Lesson lesson{.recipe = {.root = root.path()}, .sources = {{"kernels/a/k.cu"}}};
  const auto digestWith = [&](const std::string& kernel, const std::string& header) {
    root.write("kernels/a/k.cu", "#include \"h.cuh\"\n" + kernel);
    root.write("kernels/a/h.cuh", header);
    return kernelDigest(lesson);
  };
  const std::string original = digestWith("x = 1;", "int y;");
  EXPECT_EQ(digestWith("// why\nx  =\n1;", "int y;"), original);
  EXPECT_NE(digestWith("x = 2;", "int y;"), original);
  EXPECT_NE(digestWith("x = 1;", "long y;"), original);
}

TEST(Recordings, StandInOnlyOnTheSimulatorAndOnlyWithALabel) {
  const report::Figure live{"p", {}, {}, report::Log{"live"}, true, true};
  const report::Recording recording{.card = "H100",
                                    .date = "2026-01-02",
                                    .values = {{"n", 4}},
                                    .figures = {{"p", {}, {}, report::Log{"kept"}, true, true}}};
  const auto shown = [&](DeviceKind kind, const std::optional<report::Recording>& available) {
    report::Report report{.device = {kind}, .figures = {live, live}};
    useRecording(available, report);
    return report.figures;
  };
  EXPECT_EQ(std::get<report::Log>(shown(DeviceKind::Gpu, recording).at(1).shape).text, "live");
  const std::vector<report::Figure> simulated = shown(DeviceKind::Simulator, recording);
  ASSERT_EQ(simulated.size(), 1U);
  EXPECT_EQ(std::get<report::Log>(simulated[0].shape).text, "kept");
  EXPECT_EQ(english()(simulated[0].recorded), "recorded on H100, 2026-01-02, with n=4");
  EXPECT_THAT(english()(shown(DeviceKind::Simulator, std::nullopt).at(0).caption),
              HasSubstr("no current recording"));
}

}  // namespace
}  // namespace warpbook::testing
