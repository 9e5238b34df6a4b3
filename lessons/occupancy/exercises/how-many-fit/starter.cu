// An occupancy calculator for an H100. Thread i works out how many
// blocks of launch i fit on one SM.

__global__ void blocksThatFit(const unsigned* threads,
                              const unsigned* registers,
                              const unsigned* sharedKib,
                              unsigned* blocks, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  unsigned fit = 32;  // the block slots
  // TODO: lower it to what the other three resources allow.
  blocks[i] = fit;
}
