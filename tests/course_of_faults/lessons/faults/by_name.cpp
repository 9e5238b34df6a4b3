// Launches the kernel `answer` of a module, and prints the sizes of its parameters.
#include <cuda.h>

#include <cstdio>

#include "kit/kit.hpp"

void lesson() {
  CUfunction kernel = kit::findKernel("answer");
  for (const std::size_t bytes : kit::parameterBytes("answer")) {
    std::printf("%zu ", bytes);
  }
  std::vector<float> result(1);
  CUdeviceptr out = 0;
  int number = 42;
  void* arguments[] = {&out, &number};
  CHECK(cuMemAlloc(&out, sizeof(float)));
  CHECK(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  CHECK(cuMemcpyDtoH(result.data(), out, sizeof(float)));
  CHECK(cuMemFree(out));
  kit::verify("out", result, {42});
}

int main() { return kit::serve(lesson); }
