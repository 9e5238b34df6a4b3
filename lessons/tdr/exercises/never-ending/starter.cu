// Takes each state through steps count - 1, ..., 1, 0.

__device__ unsigned nextState(unsigned state, unsigned step) {
  const unsigned mixed = (state + step) * 2654435761U;
  return mixed ^ (mixed >> 15);
}

__global__ void countDown(unsigned* states, int n, unsigned count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  unsigned state = states[i];
  for (unsigned step = count - 1; step >= 0; --step) {
    state = nextState(state, step);
  }
  states[i] = state;
}
