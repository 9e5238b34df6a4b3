// Each thread takes its left neighbour's a and its right
// neighbour's b. A block's ends join up in a ring.

__global__ void addNeighbours(const float* a, const float* b,
                              float* out) {
  // The launch gives 2 * blockDim.x * sizeof(float) bytes.
  extern __shared__ float sharedA[];
  __shared__ float sharedB[256];

  const int thread = threadIdx.x;
  const int size = blockDim.x;
  const int i = blockIdx.x * size + thread;
  sharedA[thread] = a[i];
  sharedB[thread] = b[i];
  __syncthreads();

  const int left = (thread + size - 1) % size;
  const int right = (thread + 1) % size;
  out[i] = sharedA[left] + sharedB[right];
}
