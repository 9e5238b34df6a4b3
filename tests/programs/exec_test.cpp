// `warpbook exec`, as a shell sees it.
#include "programs/homework.hpp"
#include "support/on_both_devices.hpp"
#include "toolchain/toolchain.hpp"

namespace warpbook::testing {
namespace {

class Exec : public OnBothDevices {
 protected:
  [[nodiscard]] Outcome exec(const std::string& rest, const std::string& before = "") const {
    return homework_.shell(before + "warpbook exec --device " + GetParam() + " " + rest);
  }

  [[nodiscard]] const Homework& homework() const { return homework_; }

 private:
  Homework homework_;
};
ON_BOTH_DEVICES(Exec);

TEST_P(Exec, PassesInputArgumentsOutputAndStatusThrough) {
  homework().write("scale $1.cu", R"(#include <cstdio>
#include <cstdlib>
#include <cuda_profiler_api.h>
__global__ void scale(int* value) { *value *= FACTOR; }
int main(int count, char** words) {
  int value = 0;
  int* onDevice = nullptr;
  if (scanf("%d", &value) != 1 || !fopen("scale $1.cu", "r")) return 99;
  cudaMalloc(&onDevice, sizeof value);
  cudaMemcpy(onDevice, &value, sizeof value, cudaMemcpyHostToDevice);
  scale<<<1, 1>>>(onDevice);
  cudaMemcpy(&value, onDevice, sizeof value, cudaMemcpyDeviceToHost);
  cudaFree(onDevice);
  printf("%d|%s|%s|%s", value, words[2], TEXT, __FILE__);
  fputs("aside\n", stderr);
  return atoi(words[1]);
})");
  const std::string program =
      R"('scale $1.cu' -D FACTOR=3 '-DTEXT="a, $b \"c\""' -arch=sm_35 -O2 -lcublas -o scale -- )";
  const Outcome first = exec(program + "0 --json", "echo 14 | ");
  EXPECT_EQ(first.status, 0) << first.err;
  EXPECT_EQ(first.out, R"(42|--json|a, $b "c"|scale $1.cu)");
  EXPECT_EQ(first.err, "aside\n");
  EXPECT_EQ(exec(program + "37 x", "echo 1 | ").status, 37);
  EXPECT_EQ(homework().shell("ls -A").out, "scale $1.cu\n");
}

TEST_P(Exec, RunsATutorialFromBeforeCuda13) {
  homework().write("old.cu", R"(#include <cstdio>
#include <cuda.h>
__global__ void fill(int* value) { *value = 7; }
int main() {
  CUcontext context;
  int failures = cuInit(0) + cuCtxCreate(&context, 0, 0) + cuCtxDestroy(context);
  int* value = nullptr;
  failures += cudaMallocManaged(&value, sizeof(int));
  failures += cudaMemAdvise(value, sizeof(int), cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId);
  failures += cudaMemPrefetchAsync(value, sizeof(int), 0, NULL);
  fill<<<1, 1>>>(value);
  // cudaThreadSynchronize() waits. cudaThreadSetLimit() is not called.
  failures += cudaThreadSynchronize();
  printf("%d\n", *value);
  cudaFree(value);
  return failures + cudaThreadExit() != 0;
})");
  const Outcome outcome = exec("old.cu");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "7\n");
  if (toolchain::cudaMajorVersion() < 13) return;
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("old.cu:13: CUDA 13 no longer has `cudaThreadSynchronize`"),
                    HasSubstr("`cudaDeviceSynchronize()`"), HasSubstr("`cudaDeviceReset()`"),
                    HasSubstr("old.cu:6: `cuCtxCreate`"), HasSubstr("old.cu:9: `cudaMemAdvise`"),
                    HasSubstr("old.cu:10: `cudaMemPrefetchAsync`"), Not(HasSubstr("SetLimit"))));
}

TEST_P(Exec, LeavesAProgramsOwnDeclarationsOfTheDriverAlone) {
  homework().write("own.cpp", R"(typedef enum cudaError_enum { CUDA_SUCCESS } CUresult;
CUresult (*cuCtxCreate)(void**, unsigned, int);
int main() { return cuCtxCreate != nullptr; })");
  const Outcome outcome = exec("own.cpp");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_P(Exec, LinksDeviceCodeAcrossFiles) {
  homework().write("my include/twice.h", "#pragma once\nint twiceOnDevice(int value);\n");
  homework().write("src/math.cu", "__device__ int twice(int value) { return 2 * value; }\n");
  homework().write("src/kernel.cu", R"(#include <twice.h>
__device__ int twice(int value);
__device__ int result;
static __global__ void run(int value) { result = twice(value); }
int twiceOnDevice(int value) {
  run<<<1, 1>>>(value);
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
})");
  homework().write("main.cpp", R"(#include <cstdio>
#include "twice.h"
int main() { printf("%d\n", twiceOnDevice(21)); })");
  const Outcome outcome = exec("main.cpp src/*.cu -I 'my include' -rdc=true -std=c++14");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "42\n");
}

TEST_P(Exec, LinksTheDriverAndNvrtcUnasked) {
  homework().write("jit.cpp", R"(#include <cuda.h>
#include <nvrtc.h>
#include <cstdio>
int main() {
  int major = 0, minor = 0, value = 0;
  CUcontext context;
  cuInit(0);
  cuCtxCreate(&context, 0, 0);
  cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0);
  cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0);
  char target[32];
  snprintf(target, sizeof target, "-arch=sm_%d%d", major, minor);
  const char* options[] = {target};
  const char* source = "extern \"C\" __global__ void fill(int* v) { *v = 5; }";
  nvrtcProgram program;
  nvrtcCreateProgram(&program, source, "fill.cu", 0, 0, 0);
  nvrtcCompileProgram(program, 1, options);
  static char code[1 << 20];
  nvrtcGetCUBIN(program, code);
  CUmodule module;
  CUfunction fill;
  CUdeviceptr onDevice;
  void* arguments[] = {&onDevice};
  if (cuModuleLoadData(&module, code) || cuModuleGetFunction(&fill, module, "fill")) return 9;
  cuMemAlloc(&onDevice, sizeof value);
  cuLaunchKernel(fill, 1, 1, 1, 1, 1, 1, 0, 0, arguments, 0);
  cuMemcpyDtoH(&value, onDevice, sizeof value);
  printf("%d\n", value);
  return cuMemFree(onDevice);
})");
  // The quote in the working folder's name would spoil NVRTC's line information.
  const Outcome outcome = exec("jit.cpp");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "5\n");
}

TEST_P(Exec, NamesTheLineWhereTheHostReadsDeviceMemory) {
  homework().write("peek.cpp", R"(#include <cuda_runtime.h>
int main() {
  int* onDevice = nullptr;
  cudaMalloc(&onDevice, 400);
  return onDevice[3];
})");
  const Outcome outcome = exec("peek.cpp");
  EXPECT_EQ(outcome.status, 139);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("peek.cpp:5: "), HasSubstr("device pointer on the host"),
                                 HasSubstr("5 | return onDevice[3];")));
}

TEST(ExecOnTheSimulator, AnswersMistakesAsARealCardDoes) {
  const Path programs = Path(WARPBOOK_SOURCE) / "tests/simulator/programs";
  const Outcome outcome =
      warpbook(product(), {"exec", "--device", "sim", programs / "api_errors.cu"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  std::string expected = readText(programs / "api_errors.expected");
  std::string printed = outcome.out;
  if (toolchain::cudaMajorVersion() < 13) {
    // The recording is of CUDA 13, which changed the answer to a bad launch shape.
    for (std::string* text : {&expected, &printed}) {
      *text = replaced(*text, "cudaErrorInvalidConfiguration", "cudaErrorInvalidValue");
    }
  }
  EXPECT_EQ(printed, expected);
}

TEST(ExecOnTheSimulator, SignalsPipesAndTimeLimitsBehaveAsUsual) {
  const Homework homework;
  homework.write("wait.cpp", R"(#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <unistd.h>
int main(int count, char** words) {
  const char mode = words[1][0];
  signal(SIGINT, SIG_DFL);  // tests that run in the background inherit it ignored
  if (mode == 'c') signal(SIGINT, [](int) { _exit(5); });
  const int application = atoi(getenv("APPLICATION"));
  char untilReady[99];
  sprintf(untilReady, "until grep -q '^SigCgt.*[2367abef]$' /proc/%d/status; do :; done", application);
  if ((mode == 'c' || mode == 'i') && system(untilReady) == 0) kill(application, SIGINT);
  while (mode == 'y') puts("y");
  while (true) pause();
})");
  const std::string exec = "APPLICATION=$$ exec warpbook exec --device sim wait.cpp ";
  EXPECT_EQ(homework.shell(exec + "-- catch").status, 5);
  EXPECT_EQ(homework.shell(exec + "-- interrupt").status, 130);

  const Outcome piped = homework.shell(exec + "-- yes | head -n 2");
  EXPECT_EQ(piped.out, "y\ny\n");
  EXPECT_EQ(piped.err, "");

  const Outcome limited = homework.shell(exec + "--time-limit 0.2 -- wait");
  EXPECT_EQ(limited.status, 1);
  EXPECT_THAT(limited.err, HasSubstr("--time-limit"));
}

TEST(ExecOnTheSimulator, WhatAProgramStartedEndsWithItsRun) {
  const Homework homework;
  homework.write("fork.cpp", R"(#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <unistd.h>
int main() {
  signal(SIGINT, SIG_DFL);
  const int mode = getchar();
  int ready[2];
  pipe(ready);
  if (fork() == 0) {
    setsid();
    if (fork() != 0) _exit(0);
    for (int stream = 0; stream < 4; ++stream) close(stream);
    const int self = getpid();
    write(ready[1], &self, sizeof self);
    while (true) pause();
  }
  int orphan = 0;
  read(ready[0], &orphan, sizeof orphan);
  printf("%d\n", orphan);
  fflush(stdout);
  if (mode == 'i') kill(getpid(), SIGINT);
  if (mode == 'k') kill(atoi(getenv("APPLICATION")), SIGKILL);
  while (mode != 'e') pause();
})");
  const auto orphanOf = [&](const std::string& mode, const std::string& options) {
    homework.write("mode", mode);
    // In a session of its own, so that the end of the shell's group does not do the work.
    return std::stoi(
        homework
            .shell("setsid -w sh -c 'APPLICATION=$$ exec warpbook exec --device sim fork.cpp " +
                   options + " <mode'")
            .out);
  };
  EXPECT_FALSE(isAlive(orphanOf("wait", "--time-limit 2")));
  EXPECT_FALSE(isAlive(orphanOf("end", "--time-limit 60")));
  EXPECT_FALSE(isAlive(orphanOf("interrupt", "")));
  const pid_t ofKilled = orphanOf("kill", "");
  EXPECT_TRUE(eventually([&] { return !isAlive(ofKilled); }));

  // Such as a viewer for the picture that it wrote.
  const pid_t spared = orphanOf("end", "");
  EXPECT_TRUE(isAlive(spared));
  kill(spared, SIGKILL);
}

}  // namespace
}  // namespace warpbook::testing
