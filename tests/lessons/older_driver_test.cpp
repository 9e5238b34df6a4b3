// PTX reaches a card whose driver is too old to compile it. A stand-in refuses the PTX, in front of
// the real driver or of the simulator.
#include "support/older_driver.hpp"

#include "support/on_both_devices.hpp"

namespace warpbook::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kAssembledByPtxas = "ptxas";

class OlderDriver : public OnBothDevices {
 protected:
  Outcome onTheCard(std::vector<std::string> arguments) {
    append(arguments, {"--device", "gpu"});
    const bool real = std::string(GetParam()) == "gpu";
    return warpbook(product(), arguments,
                    withOlderDriver(real ? process::Environment{} : standInGpu(scratch, "{}")));
  }

  Scratch scratch;
};

TEST_P(OlderDriver, TheLessonsThatLoadPtxPassAndSayWhoCompiledIt) {
  for (const std::vector<std::string>& arguments :
       {std::vector<std::string>{"run", "nvrtc"}, {"run", "driver-api", "--set", "loader=Load"}}) {
    const Outcome outcome = onTheCard(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr(kAssembledByPtxas));
  }
}

TEST_P(OlderDriver, TheLimitOnRegistersAndTheLogStillWork) {
  const Outcome outcome = onTheCard({"run", "driver-api", "--set", "max_registers=24", "--json"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("Used 24 registers"));
}

TEST_P(OlderDriver, AStudentsProgramLoadsPtxInEveryWay) {
  const Path program = scratch.write("ways.cpp", R"(
#include <cuda.h>
#include <nvrtc.h>
#include <cstdio>
#include <string>
void launch(const char* way, CUresult loaded, CUfunction kernel) {
  CUdeviceptr value;
  int answer = 0;
  void* arguments[] = {&value};
  cuMemAlloc(&value, sizeof answer);
  if (loaded == CUDA_SUCCESS) cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments, 0);
  cuMemcpyDtoH(&answer, value, sizeof answer);
  std::printf("%s %d %d\n", way, loaded, answer);
}
int main() {
  nvrtcProgram program;
  nvrtcCreateProgram(&program, "extern \"C\" __global__ void set(int* x) { *x = 42; }", "set.cu",
                     0, 0, 0);
  nvrtcCompileProgram(program, 0, 0);
  static char ptx[1 << 16];
  nvrtcGetPTX(program, ptx);
  CUcontext context;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);

  CUmodule module = 0;
  CUfunction kernel = 0;
  CUresult status = cuModuleLoadData(&module, ptx);
  cuModuleGetFunction(&kernel, module, "set");
  launch("module", status, kernel);

  CUlibrary library = 0;
  CUkernel ofLibrary = 0;
  status = cuLibraryLoadData(&library, ptx, 0, 0, 0, 0, 0, 0);
  cuLibraryGetKernel(&ofLibrary, library, "set");
  cuKernelGetFunction(&kernel, ofLibrary);
  launch("library", status, kernel);

  CUlinkState link;
  void* linked = 0;
  size_t bytes;
  cuLinkCreate(0, 0, 0, &link);
  status = cuLinkAddData(link, CU_JIT_INPUT_PTX, ptx, std::string(ptx).size() + 1, "set", 0, 0, 0);
  cuLinkComplete(link, &linked, &bytes);
  cuModuleLoadData(&module, linked);
  cuModuleGetFunction(&kernel, module, "set");
  launch("link", status, kernel);

  std::printf("mistaken %d\n", cuModuleLoadData(&module, (std::string(ptx) + "oops;").c_str()));
  std::printf("future %d\n", cuModuleLoadData(&module, ".version 99.0\n.target sm_75\n"));
})");
  const Outcome outcome = onTheCard({"exec", program});
  EXPECT_THAT(outcome.out,
              HasSubstr("module 0 42\nlibrary 0 42\nlink 0 42\nmistaken 218\nfuture 222\n"))
      << outcome.err;
}

ON_BOTH_DEVICES(OlderDriver);

TEST(CurrentDriver, CompilesThePtxItself) {
  const Scratch scratch;
  const Outcome outcome =
      warpbook(product(), {"run", "nvrtc", "--device", "gpu"}, standInGpu(scratch, "{}"));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, Not(HasSubstr(kAssembledByPtxas)));
}

TEST(DriverOlderThan525, LeavesTheSimulatorAndDoctorSaysWhy) {
  const Scratch scratch;
  process::Environment environment = withOlderDriver(standInGpu(scratch, "{}"));
  environment["OLDER_DRIVER_VERSION"] = "11040";
  const Outcome doctor = warpbook(product(), {"doctor", "--json"}, environment);
  EXPECT_EQ(doctor.status, 0) << doctor.out;
  EXPECT_THAT(doctor.out, HasSubstr("too old: it runs CUDA 11.4"));
  EXPECT_THAT(doctor.out, HasSubstr("525 or later"));
  const Outcome run = warpbook(product(), {"run", "runtime-basics"}, environment);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out + run.err, HasSubstr("too old"));
}

}  // namespace
}  // namespace warpbook::testing
