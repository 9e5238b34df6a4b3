// Kernels that double an array: one rightly, and the others wrongly in one way each.

__global__ void twice(float* values) { values[threadIdx.x] *= 2; }

__global__ void twiceButOne(float* values) { values[threadIdx.x] *= threadIdx.x == 7 ? 3 : 2; }

__global__ void notANumber(float* values) { values[threadIdx.x] = sqrtf(-1 - values[threadIdx.x]); }

__global__ void farAway(float* values) { values[size_t{1} << 38] = 0; }

// Busy with real work, which the simulator cannot skip.
__global__ void busy(float* values, long long cycles) {
  volatile float* mine = values + threadIdx.x;
  for (const long long start = clock64(); clock64() - start < cycles;) {
    *mine = *mine + 1;
  }
}
