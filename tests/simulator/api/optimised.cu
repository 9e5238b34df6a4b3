// Its one mistake is the copy into `few`. The prefetch is guarded by a property.
#include <cuda_runtime.h>

constexpr int kCount = 64;

static void fetch(float* result, const float* values) {
  cudaMemcpy(result, values, kCount * sizeof(float), cudaMemcpyDeviceToHost);
}

int main() {
  float* values = nullptr;
  cudaMallocManaged(&values, kCount * sizeof(float));
  cudaMemset(values, 0, kCount * sizeof(float));
  {
    float enough[kCount];
    fetch(enough, values);
  }
  {
    float few[kCount - 4];
    fetch(few, values);
  }
  cudaDeviceProp card;
  cudaGetDeviceProperties(&card, 0);
  if (card.concurrentManagedAccess != 0) cudaMemPrefetchAsync(values, sizeof(float), 0, nullptr);
  cudaFree(values);
}
