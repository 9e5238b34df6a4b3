#include <algorithm>
#include <cstdio>

const int kBlock = 256;
const int kChunks = 4;

__global__ void scramble(const unsigned* in, unsigned* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] * in[i] + 1;
}

void makeInput(unsigned* in, int n, unsigned seed) {
  for (int i = 0; i < n; ++i) {
    in[i] = seed;
    seed = 5 * seed + 1;
  }
}

void printSummary(const unsigned* out, int n) {
  unsigned checksum = 0;
  for (int i = 0; i < n; ++i)
    checksum = 31 * checksum + out[i];
  printf("first %u\n", out[0]);
  printf("last %u\n", out[n - 1]);
  printf("checksum %u\n", checksum);
}

int main() {
  int n = 0;
  unsigned seed = 0;
  scanf("%d %u", &n, &seed);

  size_t bytes = n * sizeof(unsigned);
  unsigned* h_in = new unsigned[n];
  unsigned* h_out = new unsigned[n];
  unsigned *d_in, *d_out;
  cudaMalloc(&d_in, bytes);
  cudaMalloc(&d_out, bytes);
  makeInput(h_in, n, seed);

  cudaStream_t streams[kChunks];
  for (int c = 0; c < kChunks; ++c)
    cudaStreamCreate(&streams[c]);

  int chunkSize = (n + kChunks - 1) / kChunks;
  for (int first = 0; first < n; first += chunkSize) {
    int count = std::min(chunkSize, n - first);
    size_t chunkBytes = count * sizeof(unsigned);
    int grid = (count + kBlock - 1) / kBlock;
    cudaStream_t stream = streams[first / chunkSize];

    cudaMemcpyAsync(d_in + first, h_in + first, chunkBytes,
                    cudaMemcpyHostToDevice, stream);
    scramble<<<grid, kBlock, 0, stream>>>(d_in + first, d_out + first,
                                          count);
    cudaMemcpyAsync(h_out + first, d_out + first, chunkBytes,
                    cudaMemcpyDeviceToHost, stream);
  }
  cudaDeviceSynchronize();

  printSummary(h_out, n);

  for (int c = 0; c < kChunks; ++c)
    cudaStreamDestroy(streams[c]);
  cudaFree(d_in);
  cudaFree(d_out);
  delete[] h_in;
  delete[] h_out;
  return 0;
}
