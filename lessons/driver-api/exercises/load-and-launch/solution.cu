#include <cuda.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call) check(call, __LINE__)

void check(CUresult status, int line) {
  if (status == CUDA_SUCCESS) return;
  const char* name;
  cuGetErrorName(status, &name);
  fprintf(stderr, "Line %d: %s\n", line, name);
  exit(1);
}

int main() {
  int n = 0, factor = 0;
  scanf("%d %d", &n, &factor);
  std::vector<int> x(n), y(n);
  for (int& value : x)
    scanf("%d", &value);
  for (int& value : y)
    scanf("%d", &value);

  CUdevice device;
  CUcontext context;
  CHECK(cuInit(0));
  CHECK(cuDeviceGet(&device, 0));
  CHECK(cuDevicePrimaryCtxRetain(&context, device));
  CHECK(cuCtxSetCurrent(context));

  CUmodule module;
  CUfunction kernel;
  CHECK(cuModuleLoad(&module, "scale_add.ptx"));
  CHECK(cuModuleGetFunction(&kernel, module, "scaleAdd"));

  size_t bytes = n * sizeof(int);
  CUdeviceptr d_x, d_y;
  CHECK(cuMemAlloc(&d_x, bytes));
  CHECK(cuMemAlloc(&d_y, bytes));
  CHECK(cuMemcpyHtoD(d_x, x.data(), bytes));
  CHECK(cuMemcpyHtoD(d_y, y.data(), bytes));

  int block = 256;
  int grid = (n + block - 1) / block;
  void* arguments[] = {&factor, &d_x, &d_y, &n};
  CHECK(cuLaunchKernel(kernel, grid, 1, 1, block, 1, 1, 0, nullptr,
                       arguments, nullptr));
  CHECK(cuCtxSynchronize());

  CHECK(cuMemcpyDtoH(y.data(), d_y, bytes));

  CHECK(cuMemFree(d_x));
  CHECK(cuMemFree(d_y));
  CHECK(cuModuleUnload(module));
  CHECK(cuDevicePrimaryCtxRelease(device));

  for (int value : y)
    printf("%d\n", value);
  return 0;
}
