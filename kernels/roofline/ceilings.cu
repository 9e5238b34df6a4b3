// The two ceilings of a roofline. One kernel only moves bytes, and
// the other only does arithmetic.
namespace ceilings {

constexpr unsigned kThreads = 256;
constexpr unsigned kChains = 8;
constexpr unsigned kSteps = 32;

// Gives each quad its own index, so that a copy can be checked.
__global__ void number(uint4* quads, unsigned count) {
  const unsigned i = blockIdx.x * kThreads + threadIdx.x;
  if (i < count) quads[i] = {i, i, i, i};
}

__global__ void copy(const uint4* from, uint4* to, unsigned count) {
  const unsigned i = blockIdx.x * kThreads + threadIdx.x;
  if (i < count) to[i] = from[i];
}

// In each round a thread makes kChains x kSteps multiply-adds. No
// chain waits for another, and the compiler cannot know `factor`.
__global__ void multiplyAdd(float* sums, float factor,
                            unsigned rounds) {
  float chains[kChains];
  for (unsigned chain = 0; chain < kChains; ++chain) {
    chains[chain] = static_cast<float>(threadIdx.x + chain);
  }
#pragma unroll 1
  for (unsigned round = 0; round < rounds; ++round) {
#pragma unroll
    for (unsigned step = 0; step < kSteps; ++step) {
#pragma unroll
      for (float& value : chains) {
        value = value * factor + 1;
      }
    }
  }
  float sum = 0;
  for (const float value : chains) {
    sum += value;
  }
  sums[blockIdx.x * kThreads + threadIdx.x] = sum;
}

}  // namespace ceilings
