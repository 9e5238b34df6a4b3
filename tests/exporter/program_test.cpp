// An exported lesson is built by nvcc alone, and prints its verdict.
#include "packs/own_pack.hpp"
#include "runner/guest.hpp"
#include "support/on_both_devices.hpp"

namespace warpbook::testing {
namespace {

using ::testing::HasSubstr;

class ExportedLesson {
 public:
  // nvcc's own defaults hide the PTX from the simulator, so it is built with other flags there.
  ExportedLesson(std::vector<std::string> arguments, bool simulated) : simulated_(simulated) {
    arguments.insert(arguments.begin(), "export");
    arguments.push_back(folder());
    const Outcome outcome = warpbook(product(), arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    runner::Command build{
        .arguments = {"/bin/sh", folder() / "build.sh"},
        .environment = {{"PATH", toolchain_.nvcc.parent_path().string() + ":/usr/bin:/bin"},
                        {"NVCC_PREPEND_FLAGS", ""},
                        {"NVCC_CCBIN", toolchain_.hostCompiler}}};
    if (simulated)
      append(build.arguments, {"-arch=compute_90", "-cudart", "shared", "--no-compress"});
    const runner::Completed built = runner::runTool(build, std::chrono::minutes(5));
    EXPECT_TRUE(built.status.succeeded()) << built.output;
  }

  [[nodiscard]] Outcome run(std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.begin(), folder() / "lesson");
    runner::Command command{arguments, "/"};
    if (simulated_) {
      command.environment = runner::simulatorEnvironment(product());
      command.environment["LD_LIBRARY_PATH"] += ":" + toolchain_.libraries.string();
    }
    const runner::Completed completed = runner::runTool(command, std::chrono::minutes(2));
    return {completed.status.signal != 0 ? -1 : completed.status.code, completed.output};
  }

 private:
  [[nodiscard]] Path folder() const { return scratch_.path() / "exported"; }

  bool simulated_;
  runner::Toolchain toolchain_ = runner::Toolchain::find(product());
  Scratch scratch_{Scratch::Name::Plain};
};

TEST(Export, APacksLessonTakesItsParametersAndFailsAsItShould) {
  const OwnPack pack;
  pack.change(OwnPack::kLessonFolder / "lesson.toml", "\"A moving average\"",
              R"('Say "mean" \ "; #error')");
  const ExportedLesson lesson({OwnPack::kLesson, "--pack", pack.root(), "--set", "block=32"}, true);
  EXPECT_THAT(lesson.run().out, ::testing::StartsWith(R"(Say "mean" \ "; #error)"));
  const Outcome longer = lesson.run({"n=1000"});
  EXPECT_EQ(longer.status, 0);
  EXPECT_THAT(longer.out, HasSubstr("block=32 grid=32 n=1000"));
  EXPECT_THAT(longer.out, HasSubstr("PASS  1,000 of 1,000 match"));
  const Outcome few = lesson.run({"grid=1"});
  EXPECT_EQ(few.status, 1);
  EXPECT_THAT(few.out, HasSubstr("FAIL  68 of 100 are wrong"));
  for (const char* wrong : {"n=0", "n=ten", "m=1", "n"}) {
    EXPECT_EQ(lesson.run({wrong}).status, 2) << wrong;
  }
}

class Exported : public ::testing::TestWithParam<std::tuple<const char*, std::string>> {};

TEST_P(Exported, BuildsWithNvccAloneAndPasses) {
  const auto& [name, id] = GetParam();
  const std::optional<report::Device> device = findDevice(name);
  if (!device) GTEST_SKIP() << "there is no GPU";
  const Outcome outcome = ExportedLesson({id}, device->kind == report::DeviceKind::Simulator).run();
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_THAT(outcome.out, HasSubstr("\nPASS  "));
  EXPECT_THAT(outcome.out, HasSubstr(device->name));
}

const auto kName = [](const auto& test) { return replaced(std::get<1>(test.param), "-", "_"); };

// Each takes seconds to build. This one has two hosts and loads PTX.
INSTANTIATE_TEST_SUITE_P(Simulator, Exported,
                         ::testing::Combine(::testing::Values("sim"),
                                            ::testing::Values("cpp-integration")),
                         kName);
INSTANTIATE_TEST_SUITE_P(Gpu, Exported,
                         ::testing::Combine(::testing::Values("gpu"),
                                            ::testing::ValuesIn(builtInLessonIds())),
                         kName);

}  // namespace
}  // namespace warpbook::testing
