// Blurs a row of n + 4 pixels into n, so no read lies beyond it.

__device__ float weights[5] = {0.1F, 0.2F, 0.4F, 0.2F, 0.1F};

__global__ void blurRow(const float* in, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  float sum = 0;
  for (int k = 0; k < 5; ++k) {
    sum += weights[k] * in[i + k];
  }
  out[i] = sum;
}
