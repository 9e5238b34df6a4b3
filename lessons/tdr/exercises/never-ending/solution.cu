// Takes each state through steps count - 1, ..., 1, 0.

__device__ unsigned nextState(unsigned state, unsigned step) {
  const unsigned mixed = (state + step) * 2654435761U;
  return mixed ^ (mixed >> 15);
}

__global__ void countDown(unsigned* states, int n, unsigned count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  unsigned state = states[i];
  // Count the steps that are left, which never goes below 0.
  for (unsigned left = count; left > 0; --left) {
    state = nextState(state, left - 1);
  }
  states[i] = state;
}
