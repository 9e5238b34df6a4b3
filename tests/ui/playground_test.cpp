#include "ui/on_a_desktop.hpp"

namespace warpbook::testing {
namespace {

using ::testing::HasSubstr;

using Playground = OnADesktop<>;

// Does something that starts a run, and waits for that run's end.
void run(Window& window, const std::function<void()>& action) {
  const std::string next = std::to_string(std::stoi(window.state("runs")) + 1);
  action();
  window.waitFor("runs", next);
}

TEST_F(Playground, LeadsFromItsEmptyPageToFindingsOnTheirLines) {
  Window window(desktop(), product(), {"runtime-basics", "--device", "sim"});
  window.click("lesson.playground");
  run(window, [&] { window.click("example"); });
  EXPECT_EQ(window.state("verdict"), "FAIL");
  EXPECT_EQ(window.state("finding"), "race");
  EXPECT_THAT(window.state("output"), HasSubstr("first "));

  window.click("line.22");
  EXPECT_EQ(window.state("finding"), "leak");
  window.press("F8");
  EXPECT_EQ(window.state("finding"), "race");
  window.click("finding.0.line");
  const std::string oneSide = window.state("pointed");
  window.click("finding.0.other");
  EXPECT_THAT((std::array{oneSide, window.state("pointed")}),
              ::testing::UnorderedElementsAre("reverse.cu:10", "reverse.cu:11"));
  window.click("verdict.launches");
  EXPECT_EQ(window.state("tab"), "launches");
  window.press("ctrl+l");
  EXPECT_THAT(window.state("summary"), HasSubstr("个错误"));

  window.press("Next");
  window.press("ctrl+p");
  EXPECT_EQ(window.state("lesson"), "runtime-basics");
  EXPECT_EQ(window.state("step"), "1");
}

TEST_F(Playground, RunsWithWhatIsTypedAndReadsTheFileAgain) {
  const Scratch folder;
  const Path file = folder.write("echo.cpp", R"(#include <cstdio>
#include <unistd.h>
int main(int count, char** words) {
  int value = 0;
  scanf("%d", &value);
  printf("%s %d %d\n", words[1], value, N);
  while (words[1][0] == 'w') pause();
})");
  Window window(desktop(), product(), {"--device", "sim", file, "-DN=1", "--", "a b"});
  EXPECT_EQ(window.state("output"), "a b 0 1\n");
  EXPECT_EQ(window.state("verdict"), "PASS");

  window.type("field.input", "42");
  run(window, [&] { window.type("field.flags", "-DN=2"); });
  run(window, [&] { window.click("run"); });
  EXPECT_EQ(window.state("output"), "a b 42 2\n");
  EXPECT_THAT(window.state("summary"), HasSubstr("exit status 0"));

  window.type("field.arguments", "wait");
  window.waitFor("output", "wait 42 2\n");
  run(window, [&] { window.click("stop"); });
  EXPECT_EQ(window.state("error"), "stopped");
  EXPECT_TRUE(lessonProcessesOf(window.process().id()).empty());

  folder.write("echo.cpp", "int main() {\n  return missing;\n}\n");
  run(window, [&] { window.press("ctrl+k"); });
  EXPECT_EQ(window.state("error"), "compile-error");
  EXPECT_EQ(window.state("tab"), "compiler");
  EXPECT_EQ(window.state("pointed"), file.string() + ":2");
}

TEST_F(Playground, PicksSeveralFilesAndRunsThemInTheirFolder) {
  const Scratch home;
  home.write("lab/main.cpp", "int answer();\nint main() { return answer(); }\n");
  home.write("lab/answer.cpp",
             "#include <cstdio>\nint answer() { return !fopen(\"data\", \"r\"); }");
  home.write("lab/data", "");
  Window window(desktop(), product(), {"playground", "--device", "sim"}, {{"HOME", home.path()}});
  window.press("ctrl+o");
  window.type("field.path", "~/nowhere.cu");
  EXPECT_THAT(window.state("explanation"), HasSubstr("There is nothing at"));
  window.click("pick-home");
  window.click("pick.lab");
  EXPECT_FALSE(window.shows("pick.data"));
  window.click("tick.main.cpp");
  window.click("tick.answer.cpp");
  run(window, [&] { window.click("open-ticked"); });
  EXPECT_EQ(window.state("files"), "answer.cpp main.cpp");
  EXPECT_EQ(window.state("verdict"), "PASS");
  window.click("program.main.cpp");
  EXPECT_EQ(window.state("source"), "main.cpp");
}

TEST_F(Playground, TakesWhatIsDroppedOnALesson) {
  const Scratch folder;
  const Path header = folder.write("answer.h", "int answer();\n");
  const Path main =
      folder.write("main.cpp", "#include \"answer.h\"\nint main() { return answer(); }");
  folder.write("answer.cpp", "int answer() { return 0; }");
  Window window(desktop(), product(), {"runtime-basics", "--device", "sim"});
  const auto drop = [&](const std::vector<std::string>& files) {
    process::Command command{
        {product().prefix / "tests/drop_files"}, {}, {{"DISPLAY", desktop().display()}}};
    append(command.arguments, files);
    ASSERT_TRUE(process::runTool(command, std::chrono::seconds(45)).status.succeeded());
  };
  drop({header});
  window.waitUntil("a warning", [&] { return !window.state("message").empty(); });
  EXPECT_THAT(window.state("message"), HasSubstr("no .cu or .cpp file"));
  EXPECT_EQ(window.state("lesson"), "runtime-basics");

  drop({main, header});
  window.waitFor("runs", "1");
  EXPECT_THAT(window.state("explanation"), HasSubstr("`answer()` is declared, but"));
  drop({folder.path()});
  window.waitFor("runs", "2");
  EXPECT_EQ(window.state("files"), "answer.cpp main.cpp");
  EXPECT_EQ(window.state("verdict"), "PASS");
}

TEST(PlaygroundWithNoDisplay, ChecksInTheTerminal) {
  const Scratch folder;
  const Outcome outcome = warpbook(product(), {folder.write("a.cpp", "int main() { return 4; }")});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("`warpbook check` instead"));
  EXPECT_THAT(outcome.out, HasSubstr("exit status 4"));
}

using PlaygroundOnADevice = OnADesktop<OnBothDevices>;

TEST_P(PlaygroundOnADevice, RunsThereAndChecksOnTheSimulator) {
  const Scratch folder;
  const Path file = folder.write("hello.cu", R"(#include <cstdio>
__global__ void hello() { printf("thread %d\n", threadIdx.x); }
int main() { hello<<<1, 2>>>(); return cudaDeviceSynchronize(); })");
  Window window(desktop(), product(), {"--device", GetParam(), file});
  EXPECT_EQ(window.state("device"), "sim");
  run(window, [&] { window.click("run"); });
  EXPECT_THAT(window.state("device"), ::testing::StartsWith(GetParam()));
  EXPECT_EQ(window.state("output"), "thread 0\nthread 1\n");
}

ON_BOTH_DEVICES(PlaygroundOnADevice);

}  // namespace
}  // namespace warpbook::testing
