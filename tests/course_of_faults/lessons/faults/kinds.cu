// Kinds of kernel that no built-in lesson has.
#include "kernels/kinds/fill.cu"
#include "kernels/kinds/weigh.cu"
#include "kit/kit.hpp"

void lesson() {
  const float three = 3;
  std::vector<float> result(1);
  float* value = nullptr;
  CHECK(cudaMalloc(&value, sizeof(float)));
  CHECK(cudaMemcpyToSymbol(weight, &three, sizeof three));
  fill<float, 7><<<1, 1>>>(value);
  weigh<<<1, 1>>>(value, kit::number("past"));
  CHECK(cudaMemcpy(result.data(), value, sizeof(float), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(value));
  kit::verify("value", result, {21});
}

int main() { return kit::serve(lesson); }
