#include <cuda.h>
#include <nvrtc.h>

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

// For calls of the driver API and of NVRTC.
#define CHECK(call) check(call, __LINE__)

void check(CUresult status, int line) {
  if (status == CUDA_SUCCESS) return;
  const char* name;
  cuGetErrorName(status, &name);
  fprintf(stderr, "Line %d: %s\n", line, name);
  exit(1);
}

void check(nvrtcResult status, int line) {
  if (status == NVRTC_SUCCESS) return;
  fprintf(stderr, "Line %d: %s\n", line, nvrtcGetErrorString(status));
  exit(1);
}

int main() {
  std::string formula;
  std::getline(std::cin, formula);
  int n = 0;
  std::cin >> n;
  std::vector<int> values(n);
  for (int& value : values)
    std::cin >> value;

  CUdevice device;
  CUcontext context;
  CHECK(cuInit(0));
  CHECK(cuDeviceGet(&device, 0));
  CHECK(cuDevicePrimaryCtxRetain(&context, device));
  CHECK(cuCtxSetCurrent(context));

  // 1. Build the kernel's source, with the formula in it.

  // 2. Compile it to PTX. Print the compiler's log to stderr.

  // 3. Load the PTX, and find the kernel.

  // 4. Allocate, copy, launch, and copy the results into values.

  // 5. Release the NVRTC program, the memory and the module.

  CHECK(cuDevicePrimaryCtxRelease(device));

  for (int value : values)
    printf("%d\n", value);
  return 0;
}
