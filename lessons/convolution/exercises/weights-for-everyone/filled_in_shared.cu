// Blurs a row of n + 4 pixels into n, so no read lies beyond it.

__global__ void blurRow(const float* in, float* out, int n) {
  __shared__ float weights[5];
  if (threadIdx.x == 0) {
    weights[0] = weights[4] = 0.1F;
    weights[1] = weights[3] = 0.2F;
    weights[2] = 0.4F;
  }
  __syncthreads();

  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  float sum = 0;
  for (int k = 0; k < 5; ++k) {
    sum += weights[k] * in[i + k];
  }
  out[i] = sum;
}
