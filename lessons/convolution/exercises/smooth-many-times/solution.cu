#include <cstdio>
#include <vector>

__constant__ float filter[3];

__global__ void smooth(const float* in, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  float left = in[max(i - 1, 0)];
  float right = in[min(i + 1, n - 1)];
  out[i] = filter[0] * left + filter[1] * in[i] + filter[2] * right;
}

int main() {
  int n = 0, passes = 0;
  scanf("%d %d", &n, &passes);
  float weights[3];
  for (float& weight : weights)
    scanf("%f", &weight);
  std::vector<float> row(n);
  for (float& value : row)
    scanf("%f", &value);

  size_t bytes = n * sizeof(float);
  float *d_in, *d_out;
  cudaMalloc(&d_in, bytes);
  cudaMalloc(&d_out, bytes);
  cudaMemcpy(d_in, row.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(filter, weights, sizeof(weights));

  int block = 256;
  int grid = (n + block - 1) / block;
  for (int pass = 0; pass < passes; ++pass) {
    smooth<<<grid, block>>>(d_in, d_out, n);
    float* d_newest = d_out;
    d_out = d_in;
    d_in = d_newest;
  }

  // After the last swap, d_in points to the newest row.
  cudaMemcpy(row.data(), d_in, bytes, cudaMemcpyDeviceToHost);

  cudaFree(d_in);
  cudaFree(d_out);

  for (float value : row)
    printf("%.4f\n", value);
  return 0;
}
