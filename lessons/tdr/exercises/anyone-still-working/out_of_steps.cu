// Takes each value towards 1, by at most chunkSteps steps. The host
// launches this again until no value is left unfinished.

__device__ unsigned nextValue(unsigned value) {
  return value % 2 == 0 ? value / 2 : 3 * value + 1;
}

__global__ void workAWhile(unsigned* values, int n, int chunkSteps,
                           unsigned* unfinished) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  unsigned value = values[i];
  int step = 0;
  for (; step < chunkSteps && value != 1; ++step) {
    value = nextValue(value);
  }
  values[i] = value;

  if (step == chunkSteps) atomicAdd(unfinished, 1);
}
