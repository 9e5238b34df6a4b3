// Prints what the NVIDIA driver knows, one fact a line:
//   missing REASON | driver VERSION | failed NUMBER NAME | gpu ORDINAL CAPABILITY WATCHDOG NAME
// The runtime cannot be asked, since it gives one error for a missing driver and an old one.
#include <cuda.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "base/loader.hpp"

namespace {

// These functions have kept their names and types since the first drivers, so even an old one
// answers.
#define ASK(function, ...) ask<decltype(function)>(#function, __VA_ARGS__)

template <class Function, class... Arguments>
void ask(const char* name, Arguments... arguments) {
  auto* function = warpbook::loader::find<Function>(name);
  const CUresult status = function != nullptr ? function(arguments...) : CUDA_ERROR_NOT_FOUND;
  if (status == CUDA_SUCCESS) return;
  const char* error = nullptr;
  if (auto* nameOf = warpbook::loader::find<decltype(cuGetErrorName)>("cuGetErrorName")) {
    nameOf(status, &error);
  }
  std::printf("failed %d %s\n", status, error != nullptr ? error : name);
  std::exit(0);
}

int attribute(CUdevice_attribute which, CUdevice device) {
  int value = 0;
  ASK(cuDeviceGetAttribute, &value, which, device);
  return value;
}

}  // namespace

int main() {
  const std::string failure = warpbook::loader::load("libcuda.so.1");
  if (!failure.empty()) {
    std::printf("missing %s\n", failure.c_str());
    return 0;
  }
  int version = 0;
  ASK(cuDriverGetVersion, &version);
  std::printf("driver %d\n", version);
  ASK(cuInit, 0U);
  int count = 0;
  ASK(cuDeviceGetCount, &count);
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    CUdevice device = 0;
    ASK(cuDeviceGet, &device, ordinal);
    std::array<char, 256> name{};
    ASK(cuDeviceGetName, name.data(), static_cast<int>(name.size()) - 1, device);
    const int capability = 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device) +
                           attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
    std::printf("gpu %d %d %d %s\n", ordinal, capability,
                attribute(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, device), name.data());
  }
}
