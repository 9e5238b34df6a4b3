// Uses CUDA in the way that its argument names, and prints what came of it.
#include <cuda.h>
#include <cuda_runtime.h>
#include <dlfcn.h>
#include <malloc.h>

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>

#include "kernels.cu"

// Its successor, mallinfo2, is missing before glibc 2.33.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

struct Line {
  char step;
  double offset;
};

template <class T>
__global__ void fillLine(T* values, short count, Line line) {
  if (threadIdx.x < count) values[threadIdx.x] = line.offset + line.step * threadIdx.x;
}

namespace {

const char* const kPtx = R"(.version 7.0 .target sm_75 .address_size 64
    .entry addTo(.param .u32 amount, .param .u64 total) {
      .reg .u32 %amount;
      .reg .u64 %total;
      ld.param.u32 %amount, [amount];
      ld.param.u64 %total, [total];
      red.global.add.u32 [%total], %amount;
    })";

void say(const char* what, cudaError_t status) {
  std::printf("%s: %s\n", what, cudaGetErrorName(status));
}

std::uint64_t virtualNow() {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  return reinterpret_cast<std::uint64_t (*)()>(dlsym(driver, "warpbookSimulatedNanoseconds"))();
}

// The runtime allocates and fills, and the driver API then adds to the same memory.
int mixApis() {
  int* values = nullptr;
  cudaMalloc(&values, 4 * sizeof(int));
  fillLine<<<1, 32>>>(values, 4, {3, 100});

  CUmodule module = nullptr;
  CUfunction function = nullptr;
  cuModuleLoadData(&module, kPtx);
  cuModuleGetFunction(&function, module, "addTo");
  struct {
    unsigned amount;
    int* total;
  } packed{5, values + 3};
  std::size_t size = sizeof packed;
  void* extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                   CU_LAUNCH_PARAM_END};
  cuLaunchKernel(function, 2, 1, 1, 10, 1, 1, 0, nullptr, nullptr, extra);
  packed.amount = 0;  // the launch has its own copy
  cuModuleUnload(module);

  int last = 0;
  cuMemcpyDtoH(&last, reinterpret_cast<CUdeviceptr>(values + 3), sizeof last);
  cudaFree(values);
  return last;
}

void repeat() {
  std::uint64_t firstDuration = 0;
  std::size_t settledBytes = 0;
  int different = 0;
  for (int round = 0; round < 4000; ++round) {
    const std::uint64_t start = virtualNow();
    const int result = mixApis();
    const std::uint64_t duration = virtualNow() - start;
    if (round == 0) firstDuration = duration;
    if (result != 209 || duration != firstDuration || duration == 0) ++different;
    if (round == 2000) settledBytes = mallinfo().uordblks;
  }
  std::printf("different: %d, grew: %d\n", different, mallinfo().uordblks > settledBytes + 4096);
}

void describe() {
  cudaDeviceProp properties{};
  say("properties", cudaGetDeviceProperties(&properties, 0));
  int watchdog = 0;
  cudaDeviceGetAttribute(&watchdog, cudaDevAttrKernelExecTimeout, 0);
  std::printf("%s, %d.%d, watchdog %d\n", properties.name, properties.major, properties.minor,
              watchdog);
  void* memory = nullptr;
  say("2 MiB", cudaMalloc(&memory, 2 << 20));
  waitNanoseconds<<<1, 1>>>(1);
  say("launch", cudaDeviceSynchronize() == cudaSuccess ? cudaGetLastError() : cudaErrorUnknown);
}

void waitThreeSeconds() {
  cudaEvent_t start = nullptr;
  cudaEvent_t end = nullptr;
  float milliseconds = 0;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  cudaEventRecord(start);
  waitNanoseconds<<<4, 64>>>(3'000'000'000);
  cudaEventRecord(end);
  std::printf("queued: %d\n", virtualNow() < 1'000'000);
  say("too early", cudaEventElapsedTime(&milliseconds, start, end));
  say("wait", cudaEventSynchronize(end));
  say("elapsed", cudaEventElapsedTime(&milliseconds, start, end));
  std::printf("%.0f ms, host at %.0f ms\n", milliseconds, virtualNow() / 1e6);
}

void resources() {
  cudaFuncAttributes attributes{};
  say("attributes", cudaFuncGetAttributes(&attributes, multiply));
  int blocks = 0;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, blockMinimum, 256, 2048);
  std::printf("shared %zu, has registers %d, blocks %d\n", attributes.sharedSizeBytes,
              attributes.numRegs > 8, blocks);

  char log[1000] = "";
  CUjit_option options[] = {CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, CU_JIT_INFO_LOG_BUFFER,
                            CU_JIT_LOG_VERBOSE, CU_JIT_MAX_REGISTERS};
  void* values[] = {reinterpret_cast<void*>(sizeof log), log, reinterpret_cast<void*>(1),
                    reinterpret_cast<void*>(40)};
  CUmodule module = nullptr;
  cuModuleLoadDataEx(&module, kPtx, 4, options, values);
  std::printf("size matches %d\n%s\n", reinterpret_cast<std::size_t>(values[0]) == std::strlen(log),
              log);
}

void overrun() {
  int* counts = nullptr;
  cudaMalloc(&counts, 16);
  countAt<<<1, 1>>>(counts, 4);
  say("launch", cudaGetLastError());
  say("synchronize", cudaDeviceSynchronize());
  say("later", cudaFree(counts));
}

void reset() {
  mixApis();
  std::size_t before = 0;
  std::size_t after = 0;
  void* memory = nullptr;
  cudaMemGetInfo(&before, nullptr);
  cudaMalloc(&memory, 1000);
  cudaDeviceReset();
  const int result = mixApis();
  cudaMemGetInfo(&after, nullptr);
  std::printf("result %d, all freed %d\n", result, before == after);
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const std::string name = arguments[1];
  if (name == "mix") std::printf("%d\n", mixApis());
  if (name == "repeat") repeat();
  if (name == "describe") describe();
  if (name == "wait") waitThreeSeconds();
  if (name == "resources") resources();
  if (name == "overrun") overrun();
  if (name == "reset") reset();
  if (name == "mipmap") say("mipmap", cudaFreeMipmappedArray(nullptr));
}
