// Real CUDA programs, started with the simulator's libraries preloaded.
#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "simulator/bench.hpp"

namespace warpbook::simulator {
namespace {

using Strings = std::vector<std::string>;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<char*> pointersTo(Strings& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (std::size_t index = 0; index < strings.size(); ++index) {
    pointers[index] = strings[index].data();
  }
  return pointers;
}

// Standard output and standard error, in one socket, which can thus serve as the channel too.
std::string outputOf(Strings command, Strings environment = {}) {
  // The test's own settings come first, and getenv takes the first that it finds.
  environment.insert(environment.end(), {"LD_LIBRARY_PATH=" SIMULATOR_LIBRARIES,
                                         "LD_PRELOAD=libwarpbook_cudart.so libwarpbook_cuda.so",
                                         "WARPBOOK_PTXAS=" SIMULATOR_PTXAS});
  int ends[2];
  EXPECT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  pid_t child = 0;
  EXPECT_EQ(posix_spawn(&child, command[0].c_str(), &actions, nullptr, pointersTo(command).data(),
                        pointersTo(environment).data()),
            0);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  std::string output;
  char buffer[4096];
  for (ssize_t count = 0; (count = read(ends[0], buffer, sizeof buffer)) > 0;) {
    output.append(buffer, count);
  }
  close(ends[0]);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0) << output;
  return output;
}

std::string scenario(const std::string& name, const Strings& environment = {}) {
  return outputOf({SIMULATOR_PROGRAMS "/scenarios", name}, environment);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string withProfile(const std::string& from, const std::string& to, const Strings& command) {
  const std::string path = testing::TempDir() + "profile-" + std::to_string(getpid()) + ".json";
  std::ofstream(path) << replaced(readFile(SIMULATOR_SOURCE "/assets/profiles/h100.json"), from,
                                  to);
  const std::string output = outputOf(command, {"WARPBOOK_SIMULATOR_PROFILE=" + path});
  unlink(path.c_str());
  return output;
}

std::string describedWith(const std::string& from, const std::string& to) {
  return withProfile(from, to, {SIMULATOR_PROGRAMS "/scenarios", "describe"});
}

TEST(Api, MistakesGetTheAnswersOfARealGpu) {
  if (SIMULATOR_TOOLKIT_MAJOR < 13) GTEST_SKIP() << "the answers were recorded with CUDA 13";
  const std::string output = outputOf({SIMULATOR_PROGRAMS "/api_errors"});
  // The simulator's own line about the wild write comes first, as standard error has no buffer.
  EXPECT_EQ(output.substr(output.find('\n') + 1),
            readFile(SIMULATOR_SOURCE "/tests/simulator/programs/api_errors.expected"));
}

TEST(Api, EachTopicGetsTheAnswersOfARealGpu) {
  if (SIMULATOR_TOOLKIT_MAJOR < 13) GTEST_SKIP() << "the answers were recorded with CUDA 13";
  std::string output;
  std::istringstream topics(outputOf({SIMULATOR_PROGRAMS "/answers"}));
  for (std::string topic; topics >> topic;) {
    // They were recorded on an H200, and one of them depends on its larger L2 cache.
    output.append("[").append(topic).append("]\n");
    output += withProfile("52428800", "62914560", {SIMULATOR_PROGRAMS "/answers", topic});
  }
  EXPECT_EQ(output, readFile(SIMULATOR_SOURCE "/tests/simulator/api/answers.expected"));
}

TEST(Api, RuntimeAndDriverShareOneDevice) { EXPECT_EQ(scenario("mix"), "209\n"); }

TEST(Api, ThousandsOfRunsTakeEqualTimeAndNoMoreMemory) {
  EXPECT_EQ(scenario("repeat"), "different: 0, grew: 0\n");
}

TEST(Api, ResetFreesEverythingAndKernelsStillLaunch) {
  EXPECT_EQ(scenario("reset"), "result 209, all freed 1\n");
}

TEST(Api, TheProfileDescribesTheDevice) {
  EXPECT_EQ(scenario("describe"),
            "properties: cudaSuccess\nSimulator (H100 profile), 9.0, watchdog 0\n"
            "2 MiB: cudaSuccess\nlaunch: cudaSuccess\n");
  EXPECT_THAT(describedWith("85017493504", "1048576"),
              HasSubstr("2 MiB: cudaErrorMemoryAllocation"));
  EXPECT_THAT(describedWith("\"major\": 9", "\"major\": 8"),
              HasSubstr("launch: cudaErrorNoKernelImageForDevice"));
  EXPECT_THAT(describedWith("\"major\": 9", "\"major\": 42"), HasSubstr("launch: cudaSuccess"));
  EXPECT_THAT(describedWith("warpSize", "other"), HasSubstr("launch: cudaSuccess"));
  const std::string refused = describedWith("\"warpSize\": 32", "\"warpSize\": 64");
  EXPECT_THAT(refused, HasSubstr("warpSize is 64"));
  EXPECT_THAT(refused, HasSubstr("properties: cudaErrorNoDevice"));
}

TEST(Api, EventsFollowTheVirtualClock) {
  EXPECT_EQ(scenario("wait"),
            "queued: 1\ntoo early: cudaErrorNotReady\nwait: cudaSuccess\nelapsed: cudaSuccess\n"
            "3000 ms, host at 3000 ms\n");
}

TEST(Api, TheWatchdogGivesAStickyTimeout) {
  const Strings watchdog{"WARPBOOK_SIMULATOR_WATCHDOG_MS=2000"};
  EXPECT_THAT(scenario("describe", watchdog), HasSubstr("watchdog 1"));
  EXPECT_THAT(scenario("wait", watchdog),
              HasSubstr("wait: cudaErrorLaunchTimeout\nelapsed: cudaErrorLaunchTimeout\n"
                        "0 ms, host at 2000 ms"));
}

TEST(Api, RegistersAndTheLogComeFromPtxas) {
  const std::string output = scenario("resources");
  EXPECT_THAT(
      output,
      StartsWith(
          "attributes: cudaSuccess\nshared 2048, has registers 1, blocks 8\nsize matches 1\n"));
  EXPECT_THAT(output, HasSubstr("'addTo' with  40 of maxrregcount"));
  EXPECT_THAT(scenario("resources", {"WARPBOOK_PTXAS=" SIMULATOR_PROGRAMS "/missing"}),
              HasSubstr("attributes: cudaErrorNotSupported"));
}

TEST(Api, AFaultIsExplainedAndSticks) {
  const std::string output = scenario("overrun");
  EXPECT_THAT(output, HasSubstr("out-of-bounds: Thread 0 of block 0 wrote element 4 of"));
  EXPECT_THAT(output, HasSubstr("launch: cudaSuccess\nsynchronize: cudaErrorIllegalAddress\nlater: "
                                "cudaErrorIllegalAddress\n"));
  const std::string events = scenario("overrun", {"WARPBOOK_CHANNEL=1"});
  EXPECT_THAT(events, HasSubstr("simulator.global_out_of_bounds_write"));
  EXPECT_THAT(events, testing::Not(HasSubstr("Thread 0")));
}

TEST(Api, ACallThatIsNotSimulatedIsRefusedByName) {
  const std::string output = scenario("mipmap");
  EXPECT_THAT(output, HasSubstr("does not support mipmapped arrays (cudaFreeMipmappedArray)"));
  EXPECT_THAT(output, HasSubstr("mipmap: cudaErrorNotSupported"));
}

}  // namespace
}  // namespace warpbook::simulator
