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

std::string makeSource() {
  std::string source =
      "extern \"C\" __global__ void apply(int* values, int n) {\n"
      "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "  if (i >= n) return;\n"
      "  int x = values[i];\n";
  source += "  values[i] = formula;\n";
  source += "}\n";
  return source;
}

std::vector<char> compile(const std::string& source) {
  nvrtcProgram program;
  CHECK(nvrtcCreateProgram(&program, source.c_str(), "formula.cu", 0,
                           nullptr, nullptr));
  const char* options[] = {"--gpu-architecture=compute_75"};
  nvrtcResult status = nvrtcCompileProgram(program, 1, options);

  size_t size;
  CHECK(nvrtcGetProgramLogSize(program, &size));
  std::vector<char> log(size);
  CHECK(nvrtcGetProgramLog(program, log.data()));
  fprintf(stderr, "%s", log.data());
  CHECK(status);

  CHECK(nvrtcGetPTXSize(program, &size));
  std::vector<char> ptx(size);
  CHECK(nvrtcGetPTX(program, ptx.data()));
  CHECK(nvrtcDestroyProgram(&program));
  return ptx;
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

  std::vector<char> ptx = compile(makeSource());
  CUmodule module;
  CUfunction kernel;
  CHECK(cuModuleLoadData(&module, ptx.data()));
  CHECK(cuModuleGetFunction(&kernel, module, "apply"));

  size_t bytes = n * sizeof(int);
  CUdeviceptr d_values;
  CHECK(cuMemAlloc(&d_values, bytes));
  CHECK(cuMemcpyHtoD(d_values, values.data(), bytes));

  int block = 256;
  int grid = (n + block - 1) / block;
  void* arguments[] = {&d_values, &n};
  CHECK(cuLaunchKernel(kernel, grid, 1, 1, block, 1, 1, 0, nullptr,
                       arguments, nullptr));
  CHECK(cuCtxSynchronize());

  CHECK(cuMemcpyDtoH(values.data(), d_values, bytes));

  CHECK(cuMemFree(d_values));
  CHECK(cuModuleUnload(module));
  CHECK(cuDevicePrimaryCtxRelease(device));

  for (int value : values)
    printf("%d\n", value);
  return 0;
}
