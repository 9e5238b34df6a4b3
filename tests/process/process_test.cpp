#include "process/process.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

constexpr std::chrono::seconds kAmple{60};

TEST(Process, ArgumentsReachTheChildAsTheyAre) {
  const std::string odd = "$(echo no) `no` \"中 文\" ; *";
  EXPECT_EQ(process::runTool({{*process::findProgram("printf"), "%s", odd}}, kAmple).output, odd);
}

TEST(Process, TellsAnExitFromASignal) {
  EXPECT_EQ(process::runTool({{"/bin/sh", "-c", "exit 7"}}, kAmple).status.code, 7);
  EXPECT_EQ(process::runTool({{"/bin/sh", "-c", "kill -SEGV $$"}}, kAmple).status.signal, SIGSEGV);
}

TEST(Process, AProgramThatCannotStartIsNamed) {
  EXPECT_THAT(problemOf([] { process::runTool({{"/no/such/tool"}}, kAmple); }),
              ::testing::HasSubstr("/no/such/tool could not be started: No such file"));
}

TEST(Process, WhatACompilerStartedEndsWithAKilledApplication) {
  const Scratch scratch;
  const Path file = scratch.path() / "number";
  const pid_t application = fork();
  if (application == 0) {
    process::runTool({.arguments = {"/bin/sh", "-c", R"(sleep 600 & echo $! >"$0"; wait)", file},
                      .startsOthers = true},
                     kAmple);
    _exit(0);
  }
  ASSERT_TRUE(eventually([&] { return exists(file) && file_size(file) > 0; }));
  const pid_t grandchild = std::stoi(readText(file));
  EXPECT_TRUE(isAlive(grandchild));
  kill(application, SIGKILL);
  EXPECT_TRUE(eventually([&] { return !isAlive(grandchild); }));
}

TEST(Process, WhatAChildStartedEndsWithIt) {
  const process::Completed completed =
      process::runTool({{"/bin/sh", "-c", "sleep 600 & echo $!"}}, kAmple);
  const pid_t grandchild = std::stoi(completed.output);
  EXPECT_TRUE(eventually([&] { return !isAlive(grandchild); }));
}

}  // namespace
}  // namespace warpbook::testing
