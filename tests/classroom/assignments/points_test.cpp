// What a program or a kernel earns.
#include "classroom/assignments/own_assignment.hpp"
#include "classroom/program_check/outputs.hpp"
#include "support/on_both_devices.hpp"

namespace warpbook::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::Pair;

using Points = WithAnAssignment;

std::uint64_t differences(const char* actual, const char* expected, double tolerance = 0) {
  return program_check::compareOutputs(actual, expected, tolerance, {"time"}).wrong;
}

TEST(Outputs, AreComparedByTheirNumbersAndWords) {
  EXPECT_EQ(differences("y[0]=1.0\r\n\r\n+2e0  ok", "y[0] = 1\n2 ok\n"), 0U);
  EXPECT_EQ(differences("time 3 ms\n1", "1\ntime 4 ms"), 0U);
  EXPECT_EQ(differences("1000.09 0.00009", "1000 0", 1e-4), 0U);
  EXPECT_EQ(differences("1000.2 0.0002", "1000 0", 1e-4), 2U);
  EXPECT_EQ(differences("9007199254740993", "9007199254740992"), 1U);
  EXPECT_EQ(differences("nan inf -1", "1 1 1", 0.5), 3U);
  EXPECT_GT(differences("1", "1 2"), 0U);
  EXPECT_GT(differences("1 2", "1"), 0U);
  EXPECT_GT(differences("", "0"), 0U);
  EXPECT_THAT(
      english()(program_check::compareOutputs("-4.31602e+08", "1", 0, {}).firstWrong.at(0).actual),
      HasSubstr("nothing has written"));
}

TEST_F(Points, AProgramEarnsThemByCaseForNoFindingAndForGoals) {
  setAssignment(R"(points = { cases = 6, no_findings = 2, goals = 2 }
must_not_use = ["thrust"]
goal = [{ count = "launches", at_most = 1 }]
case = [{ input = [2, 3, 4] },
        { input = [70, { count = 70, least = 100000, most = 999999 }], hidden = true, weight = 3 }]
)");
  const auto handInWith = [&](const char* student, const char* old, const char* replacement) {
    handIn(student, replaced(kSumProgram, old, replacement), "main.cu");
  };
  handIn("right", kSumProgram, "main.cu");
  handInWith("slow", "cudaDeviceS", "add<<<1, 1>>>(values, values, 0); cudaDeviceS");
  handInWith("one-block", "<<<n / 32 + 1", "<<<(printf(n > 2 ? \"told %d\" : \"\", *values), 1)");
  handInWith("racing", "if (i < n)", "__shared__ volatile int last; last = i; if (i < n)");
  handInWith("on-the-cpu", "  printf(",
             "values[n] = 0; for (int i = 0; i < n; ++i) values[n] += values[i]; printf(");
  handInWith("library", "int main", "namespace thrust {}\nint main");
  handIn("empty", "", "main.cu");
  handIn("stored", "#include <cstdio>\nint main() { puts(\"7\"); }", "main.cu");
  EXPECT_THAT(outcomes(),
              ElementsAre(Pair("empty", "0 compile-error"), Pair("library", "0 forbidden-call"),
                          Pair("on-the-cpu", "0 not-on-gpu"), Pair("one-block", "2 wrong-result"),
                          Pair("racing", "6 race"), Pair("right", "10 PASS"),
                          Pair("slow", "8 inefficient"), Pair("stored", "0 wrong-result")));
  EXPECT_THAT(readText(marks() / "one-block/feedback.txt"),
              AllOf(HasSubstr("hidden"), Not(HasSubstr("told")), Not(HasSubstr("70"))));
  EXPECT_EQ(outcomes({"--all-or-nothing"}).at("slow"), "0 inefficient");
}

TEST_F(Points, ARightKernelThatIsNotCoalescedEarnsMoreThanAnEmptyFile) {
  const course::Exercise& exercise = builtInCourse().findExercise("three-floats-apart");
  handIn("apart", readText(exercise.starter.file), exercise.answerName());
  handIn("empty", "", exercise.answerName());
  EXPECT_THAT(grade({"--csv"}).out,
              HasSubstr("apart,0.6,1,0.6,inefficient\r\nempty,0,1,0,missing-kernel\r\n"));
}

class MeasuredPoints : public WithAnAssignment,
                       public ::testing::WithParamInterface<std::string> {};

TEST_P(MeasuredPoints, AGoalOfTimeNeedsAGpuHereOrThroughVia) {
  if (!findDevice(GetParam())) GTEST_SKIP() << "there is no GPU";
  setAssignment(R"(points = { cases = 1, goals = 1 }
goal = [{ count = "measured_kernel_us", at_most = 5000, case = 2 }]
case = [{ input = [2, 3, 4] }, { input = [3, 4, 5, 6], on_gpu = true }]
)");
  handIn("quick", kSumProgram, "sum.cu");
  handIn("slow",
         replaced(kSumProgram, "if (i < n)",
                  "for (int k = 0; k < 200 && n == 3; ++k) __nanosleep(1000000); if (i < n)"),
         "sum.cu");
  if (GetParam() == "sim") {
    EXPECT_THAT(outcomes({"--device", "sim"}).at("slow"), HasSubstr("PASS"));
    EXPECT_THAT(
        warpbook(product(), {"grade", folder(), "--pack", pack()}, {{"CUDA_VISIBLE_DEVICES", "-1"}})
            .err,
        HasSubstr("--device sim"));
    return;
  }
  const auto expected = ElementsAre(Pair("quick", "2 PASS"), Pair("slow", "1 inefficient"));
  EXPECT_THAT(outcomes({"--device", "gpu"}), expected);
  EXPECT_THAT(outcomes({"--via", "env"}), expected);
}

ON_BOTH_DEVICES(MeasuredPoints);

}  // namespace
}  // namespace warpbook::testing
