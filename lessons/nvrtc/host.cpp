// Compiles a kernel while the program runs, and launches it.
// This file is plain C++: g++ builds it, with no nvcc.
#include <cuda.h>
#include <nvrtc.h>

#include "kit/kit.hpp"
#include "lessons/common/clock_pictures.hpp"
#include "lessons/common/driver_handles.hpp"
#include "lessons/common/minimum_problem.hpp"
#include "picture.hpp"
#include "program.hpp"
#include "source.hpp"

struct Compiled {
  std::string ptx;
  std::string name;  // to ask the module for
};

Compiled compile(CUdevice device) {
  const char* file = "kernels/minimum/block_minimum.cu";
  const std::string source = withSwitches(readFile(file));

  // The header is a string too, under the name in the #include.
  const char* headerName = "kernels/minimum/block_stamp.cuh";
  const std::string header = readFile(headerName);
  const char* headerText = header.c_str();

  nvrtcProgram created = nullptr;
  CHECK(nvrtcCreateProgram(&created, source.c_str(), file, 1,
                           &headerText, &headerName));
  const Program program(created);

  // Before compiling, say which names you will ask about.
  const bool lower = kit::choice("lookup") == "lowered";
  if (lower) {
    CHECK(nvrtcAddNameExpression(program.get(), "blockMinimum"));
  }

  const std::string target = "--gpu-architecture=compute_" +
                             std::to_string(architectureFor(device));
  const std::vector options = {target.c_str(), "--std=c++17"};
  const nvrtcResult compiled = nvrtcCompileProgram(
      program.get(), static_cast<int>(options.size()), options.data());

  // Read the log first: a failure is when you need it most.
  showCompilation(source, options, program.log(),
                  compiled == NVRTC_SUCCESS);
  CHECK(compiled);

  const char* name = "blockMinimum";
  if (lower) {
    CHECK(nvrtcGetLoweredName(program.get(), "blockMinimum", &name));
  }
  // Copy the name: a lowered one dies with the program.
  return {program.ptx(), name};
}

void run(CUfunction kernel, unsigned grid, unsigned block) {
  const std::vector<float> values = makeInput(grid, block);
  const size_t inputBytes = values.size() * sizeof(float);
  const size_t minimaBytes = grid * sizeof(float);
  const size_t stampBytes = grid * sizeof(BlockStamp);
  const unsigned sharedBytes = sizeof(float) * 2 * block;

  const DeviceMemory input(inputBytes);
  const DeviceMemory minima(minimaBytes);
  const DeviceMemory stamps(stampBytes);
  CHECK(cuMemcpyHtoD(input.get(), values.data(), inputBytes));
  CHECK(cuMemsetD8(minima.get(), kit::kPoison, minimaBytes));
  CHECK(cuMemsetD8(stamps.get(), kit::kPoison, stampBytes));

  // No compiler checks these against the kernel's parameters.
  CUdeviceptr pointers[] = {input.get(), minima.get(), stamps.get()};
  void* arguments[] = {&pointers[0], &pointers[1], &pointers[2]};
  const auto launch = [&] {
    CHECK(cuLaunchKernel(kernel, grid, 1, 1, block, 1, 1, sharedBytes,
                         nullptr, arguments, nullptr));
  };
  launch();
  CHECK(cuCtxSynchronize());

  std::vector<float> answer(grid);
  CHECK(cuMemcpyDtoH(answer.data(), minima.get(), minimaBytes));

  // Either branch writes new stamps, with warm caches.
  if (kit::verify("minima", answer, minimaOnHost(values, block))) {
    kit::timeKernel(launch, inputBytes + minimaBytes + stampBytes);
  } else {
    launch();
  }
  std::vector<BlockStamp> clocks(grid);
  CHECK(cuMemcpyDtoH(clocks.data(), stamps.get(), stampBytes));
  ClockPictures(clocks).show();
}

void lesson() {
  const PrimaryContext context(kit::device());
  const auto [ptx, name] = compile(context.device());
  showPtxAndNames(ptx, name);

  // Here the driver turns the PTX into machine code.
  CUmodule loaded = nullptr;
  CHECK(cuModuleLoadData(&loaded, ptx.c_str()));
  const Module module(loaded);

  CUfunction kernel = nullptr;
  CHECK(cuModuleGetFunction(&kernel, module.get(), name.c_str()));
  run(kernel, kit::number("grid"), kit::number("block"));
}

int main() { return kit::serve(lesson); }
