// The X-ray of the built-in lessons.
#include <gmock/gmock.h>

#include "support/support.hpp"
#include "xray/session.hpp"

namespace warpbook::xray {
namespace {

// Of the first block of the first launch. Null if there is none.
std::unique_ptr<Film> filmOf(const course::Lesson& lesson, const report::Values& settings) {
  Question question{{lesson.job(settings, report::DeviceKind::Simulator)},
                    {},
                    *testing::findDevice("sim"),
                    {},
                    false};
  for (const course::Source& source : lesson.sources) {
    question.sources.push_back({source.path, ""});
  }
  runner::Runner runner(testing::product());
  std::unique_ptr<Film> film;
  runAndTrace(testing::product(), runner, question, [&](auto made) { film = std::move(made); }, {});
  return film;
}

// Unoptimised code reaches it by a generic address, as it does global memory.
TEST(Xray, KnowsConstantMemory) {
  const auto film = filmOf(course::Course::read(testing::product().share()).find("convolution"),
                           {{"variant", "constant"}, {"radius", 1}});
  ASSERT_TRUE(film);
  std::vector<std::string> constants;
  for (const Trace::Array& array : film->replay.trace().arrays) {
    if (array.space == Trace::Space::Constant) constants.push_back(array.name);
  }
  EXPECT_THAT(constants, ::testing::ElementsAre("constantWeights"));
}

// The review lets a lesson about the watchdog end either way.
TEST(Xray, OfASpinOnTheClockEndsAtItsCap) {
  const auto film = filmOf(testing::builtInCourse().find("tdr"), {});
  ASSERT_TRUE(film);
  EXPECT_EQ(film->replay.trace().ending, Trace::Ending::Full);
}

}  // namespace
}  // namespace warpbook::xray
