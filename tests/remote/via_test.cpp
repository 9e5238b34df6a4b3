// --via through commands that stay on this computer.
#include "base/words.hpp"
#include "remote/srun_guard.hpp"
#include "runner/program_runner.hpp"
#include "runner/remote_client.hpp"
#include "support/on_both_devices.hpp"

namespace warpbook::testing {
namespace {

using runner::RemoteClient;
using ::testing::HasSubstr;

using Via = OnBothDevices;

report::Device farDevice(RemoteClient& client, const std::string& wanted) {
  return remote::chooseDevice(wanted, client.link().connect({}).site).device;
}

TEST_P(Via, GivesTheSameReportAndBringsFilesThatAreReadAsTheLessonRuns) {
  RemoteClient client(product(), {"env"});
  runner::Runner runner(product(), std::chrono::minutes(1), &client);
  const report::Device far = farDevice(client, GetParam());
  ASSERT_NE(far.host, "");
  const report::Job job = builtInCourse().find("nvrtc").job({}, far.kind);
  for (int time = 0; time < 2; ++time) {
    const report::Report there = runner.run(job, far);
    const report::Report here = runner.run(job, device());
    ASSERT_TRUE(there.passed()) << summaryOf(there);
    EXPECT_EQ(there.device, far);
    EXPECT_EQ(there.launches, here.launches);
    EXPECT_EQ(there.figures.size(), here.figures.size());
    EXPECT_TRUE(std::ranges::equal(there.calls, here.calls, {}, &report::Call::where,
                                   &report::Call::where));
  }
  report::Job checked = job;
  checked.extras.checked = true;
  EXPECT_EQ(runner.run(checked, far).device, *findDevice("sim"));
}

TEST_P(Via, AProgramGetsItsHeadersArgumentsAndInputAndGivesBackItsOutputAndStatus) {
  const Scratch scratch;
  scratch.write("include/step.h", "constexpr int kStep = 100;\n");
  scratch.write("sum.cu", R"(#include <cstdio>
#include <step.h>
__global__ void show(long bytes) { printf("%ld\n", bytes + kStep); }
int main(int, char** words) {
  long bytes = 0;
  while (getchar() != EOF) ++bytes;
  show<<<1, 1>>>(bytes);
  cudaDeviceSynchronize();
  fprintf(stderr, "%s\n", words[1]);
  return 3;
})");
  // The sources are gone by the time that the far end could read them.
  const std::string far = "sh -c 'rm -r sum.cu include; exec \"$@\"' far";
  std::filesystem::current_path(scratch.path());
  RemoteClient client(product(), {far});
  const report::Device device{.kind = this->device().kind, .host = "far"};
  const report::Report report =
      runner::runProgram(product(), {{"sum.cu"}, {"-Iinclude"}, {"$(two) words"}}, device,
                         {.input = std::string(3'000'000, 'x'), .remote = &client});
  std::filesystem::current_path("/");
  EXPECT_FALSE(exists(scratch.path() / "sum.cu"));
  EXPECT_EQ(report.program->exitStatus, 3) << summaryOf(report);
  EXPECT_THAT(split(report.output, '\n'),
              ::testing::UnorderedElementsAre("3000100", "$(two) words"));
  EXPECT_EQ(report.program->sources.size(), 2U);
}

ON_BOTH_DEVICES(Via);

TEST(ViaFaults, AStoppedRunEndsThereTooAndAKilledServerCostsOneRun) {
  const Scratch scratch;
  const std::string pidFile = scratch.path() / "pid";
  RemoteClient client(product(),
                      {joinWords({"sh", "-c", "echo $$ >\"$0\"; exec \"$@\"", pidFile})});
  const report::Device far = farDevice(client, "sim");
  const pid_t server = std::stoi(readText(pidFile));
  const course::Lesson faults = course::Course::read(courseOfFaults().share()).find("faults");
  const report::Job endless = faults.job({{"fault", "busy"}}, far.kind);
  const auto once = [&](const std::function<bool()>& action) {
    return client
        .run(endless, far, std::chrono::minutes(1),
             [&](const process::Activity& activity) {
               return activity.stage != process::Activity::Stage::Running || !activity.simulated ||
                      action();
             })
        .error.value();
  };
  EXPECT_EQ(once([] { return false; }).name, "stopped");
  EXPECT_TRUE(eventually([&] { return lessonProcessesOf(server).empty(); }));
  EXPECT_TRUE(client.run(faults.job({}, far.kind), far, std::chrono::minutes(1), {}).passed());

  const report::Error dropped = once([&] { return kill(server, SIGKILL) <= 0; });
  EXPECT_TRUE(dropped.couldNotRun);
  EXPECT_THAT(english()(dropped.explanation), HasSubstr("has dropped"));
  EXPECT_TRUE(client.run(faults.job({}, far.kind), far, std::chrono::minutes(1), {}).passed());
}

TEST(ViaFaults, AServerThatHearsNothingLeavesByItself) {
  process::DescriptorPair talk;
  ASSERT_TRUE(talk.openSocket());
  process::Process server(
      {.arguments = {product().prefix / "bin/warpbook", "serve"},
       .streams = process::Streams::Given,
       .descriptors = {talk.theirs.number, talk.theirs.number, talk.theirs.number}});
  const std::string ping = remote::encode({0, remote::Ping{500}});
  ASSERT_EQ(write(talk.ours.number, ping.data(), ping.size()), std::ssize(ping));
  ASSERT_TRUE(eventually([&] { return server.exitStatus().has_value(); }));
  EXPECT_TRUE(server.exitStatus()->succeeded());
}

TEST(ViaFaults, EachWayOfFailingNamesItsCauseAndCure) {
  const std::vector<std::pair<std::string, std::string>> failures = {
      {"", "--via needs a command"},
      {"no-such-ssh lab", "There is no `no-such-ssh`"},
      {"sh -c 'echo \"\033[31mNo route\" >&2; exit 255'", "status 255 before Warpbook answered"},
      {"sh -c 'exit 127'", "/PATH/TO/warpbook serve"},
      {"sh -c 'echo warpbook-serve 9.1; cat'",
       "reached Warpbook 9.1, and this is " + remote::version()},
      {"sh -c '\"$@\" | sed -u s/^/0:/' label", "--label"}};
  for (const auto& [command, words] : failures) {
    const Outcome outcome = warpbook(product(), {"run", "runtime-basics", "--via", command});
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
  const Outcome noGpu = warpbook(product(), {"run", "runtime-basics", "--via",
                                             "env CUDA_VISIBLE_DEVICES=-1", "--device", "gpu"});
  EXPECT_EQ(noGpu.status, 2);
  EXPECT_THAT(noGpu.err, HasSubstr("With a scheduler, ask for one"));
}

TEST(ViaCommand, OnlyAnSrunBehindOneSshIsTethered) {
  using remote::withSrunGuard;
  for (const char* line : {"srun --gres=gpu:1", "ssh lab-gpu", "ssh srun", "ssh a ssh b srun",
                           "ssh login 'module load cuda; /bin/srun'", "env A=1 srun"}) {
    EXPECT_EQ(withSrunGuard(splitWords(line)), splitWords(line)) << line;
  }
  std::vector<std::string> words =
      withSrunGuard(splitWords("/bin/ssh -J gate login /bin/srun -p a"));
  EXPECT_TRUE(words.at(4).starts_with("bash ")) << words.at(4);
  words.erase(words.begin() + 4);
  EXPECT_EQ(joinWords(words), "/bin/ssh -J gate login /bin/srun -p a");
}

TEST(ViaCommand, IsNoShellAndFindsWarpbookWhereThePathLacksIt) {
  const Scratch scratch;
  const std::string planted = scratch.path() / "planted";
  warpbook(product(), {"list", "--via", "true ; touch '" + planted + "'"});
  EXPECT_FALSE(std::filesystem::exists(planted));

  const std::string ours = product().prefix / "bin/warpbook";
  std::vector<std::string> commands = {"env PATH=/nowhere " + joinWords({ours}) + " serve"};
  if (joinWords({ours}) == ours) commands.emplace_back("env PATH=/nowhere");
  for (const std::string& command : commands) {
    const Outcome outcome = warpbook(product(), {"list", "--via", command});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }
}

}  // namespace
}  // namespace warpbook::testing
