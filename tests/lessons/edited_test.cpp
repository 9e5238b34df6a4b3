// Every lesson must stay a PASS under the checks that any edit brings.
#include "support/on_both_devices.hpp"

namespace warpbook::testing {
namespace {

using HarmlessEdit = ::testing::TestWithParam<std::tuple<std::string, const char*>>;

TEST_P(HarmlessEdit, PassesItsChecks) {
  const std::optional<report::Device> device = findDevice(std::get<1>(GetParam()));
  if (!device) GTEST_SKIP() << "there is no GPU";
  const course::Lesson& lesson = builtInCourse().find(std::get<0>(GetParam()));
  const std::string& file = lesson.recipe.kernels.at(0);
  const report::Edits edits = {{file, readText(product().share() / file) + "// Edited.\n"}};
  runner::Runner runner(product(), std::chrono::minutes(1));
  const report::Report plain = runner.run(lesson.job({}, device->kind), *device);
  const report::Report report = runner.run(lesson.job({}, device->kind, {}, edits), *device);
  EXPECT_STREQ(report.verdict(), plain.verdict()) << summaryOf(report);
  if (plain.passed()) {
    EXPECT_EQ(report.checks, report::Checks::Finished);
    EXPECT_THAT(report.findings, ::testing::IsEmpty()) << summaryOf(report);
  }
}

auto everyLessonOn(const char* device) {
  return ::testing::Combine(::testing::ValuesIn(builtInLessonIds()), ::testing::Values(device));
}

std::string nameOfEditedLesson(const ::testing::TestParamInfo<HarmlessEdit::ParamType>& test) {
  return replaced(std::get<0>(test.param), "-", "_");
}

INSTANTIATE_TEST_SUITE_P(Simulator, HarmlessEdit, everyLessonOn("sim"), nameOfEditedLesson);
INSTANTIATE_TEST_SUITE_P(Gpu, HarmlessEdit, everyLessonOn("gpu"), nameOfEditedLesson);

}  // namespace
}  // namespace warpbook::testing
