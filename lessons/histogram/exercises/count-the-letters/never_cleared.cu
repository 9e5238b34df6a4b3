#include <cstdio>
#include <vector>

constexpr int kBins = 26;

// Returns a letter's bin, from 0 to 25, or -1 if c is not a letter.
__device__ int binOf(unsigned char c) {
  if (c >= 'a' && c <= 'z') return c - 'a';
  if (c >= 'A' && c <= 'Z') return c - 'A';
  return -1;
}

__global__ void tally(const unsigned char* text, int n, int* counts) {
  __shared__ int copy[kBins];
  int thread = threadIdx.x;
  if (thread < kBins) copy[thread] = 0;
  __syncthreads();

  int first = blockIdx.x * blockDim.x + thread;
  int stride = gridDim.x * blockDim.x;
  for (int i = first; i < n; i += stride) {
    int bin = binOf(text[i]);
    if (bin >= 0) atomicAdd(&copy[bin], 1);
  }
  __syncthreads();

  if (thread < kBins) atomicAdd(&counts[thread], copy[thread]);
}

int main() {
  int n = 0;
  scanf("%d", &n);
  std::vector<unsigned char> text(n);
  for (unsigned char& c : text)
    scanf("%hhu", &c);
  std::vector<int> counts(kBins);

  size_t countBytes = kBins * sizeof(int);
  unsigned char* d_text;
  int* d_counts;
  cudaMalloc(&d_text, n);
  cudaMalloc(&d_counts, countBytes);
  cudaMemcpy(d_text, text.data(), n, cudaMemcpyHostToDevice);

  int block = 256;
  int grid = (n + 32 * block - 1) / (32 * block);
  tally<<<grid, block>>>(d_text, n, d_counts);

  cudaMemcpy(counts.data(), d_counts, countBytes,
             cudaMemcpyDeviceToHost);

  cudaFree(d_text);
  cudaFree(d_counts);

  for (int bin = 0; bin < kBins; ++bin) {
    if (counts[bin] != 0) printf("%c %d\n", 'a' + bin, counts[bin]);
  }
  return 0;
}
