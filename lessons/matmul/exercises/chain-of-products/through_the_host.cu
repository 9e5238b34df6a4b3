#include <cstdio>
#include <vector>

const int kTile = 16;

__global__ void multiply(const float* a, const float* b, float* out,
                         int rows, int inner, int columns) {
  __shared__ float tileA[kTile][kTile];
  __shared__ float tileB[kTile][kTile];
  int x = threadIdx.x;
  int y = threadIdx.y;
  int row = blockIdx.y * kTile + y;
  int column = blockIdx.x * kTile + x;

  float sum = 0;
  for (int first = 0; first < inner; first += kTile) {
    bool inA = row < rows && first + x < inner;
    bool inB = first + y < inner && column < columns;
    tileA[y][x] = inA ? a[row * inner + first + x] : 0;
    tileB[y][x] = inB ? b[(first + y) * columns + column] : 0;
    __syncthreads();  // The tiles are complete.

    for (int k = 0; k < kTile; ++k)
      sum += tileA[y][k] * tileB[k][x];
    __syncthreads();  // Now the tiles may be overwritten.
  }
  if (row < rows && column < columns) {
    out[row * columns + column] = sum;
  }
}

void launchProduct(const float* d_a, const float* d_b, float* d_out,
                   int rows, int inner, int columns) {
  int across = (columns + kTile - 1) / kTile;
  int down = (rows + kTile - 1) / kTile;
  dim3 grid(across, down);
  dim3 block(kTile, kTile);
  multiply<<<grid, block>>>(d_a, d_b, d_out, rows, inner, columns);
}

float* copyToDevice(const std::vector<float>& matrix) {
  size_t bytes = matrix.size() * sizeof(float);
  float* d_matrix;
  cudaMalloc(&d_matrix, bytes);
  cudaMemcpy(d_matrix, matrix.data(), bytes, cudaMemcpyHostToDevice);
  return d_matrix;
}

std::vector<float> readMatrix(int rows, int columns) {
  std::vector<float> matrix(rows * columns);
  for (float& value : matrix)
    scanf("%f", &value);
  return matrix;
}

int main() {
  int m = 0, n = 0, p = 0, q = 0;
  scanf("%d %d %d %d", &m, &n, &p, &q);
  std::vector<float> a = readMatrix(m, n);
  std::vector<float> b = readMatrix(n, p);
  std::vector<float> c = readMatrix(p, q);
  std::vector<float> result(m * q);

  float* d_a = copyToDevice(a);
  float* d_b = copyToDevice(b);
  float* d_c = copyToDevice(c);
  float *d_ab, *d_result;
  cudaMalloc(&d_ab, m * p * sizeof(float));
  cudaMalloc(&d_result, m * q * sizeof(float));

  launchProduct(d_a, d_b, d_ab, m, n, p);
  std::vector<float> ab(m * p);
  size_t bytes = m * p * sizeof(float);
  cudaMemcpy(ab.data(), d_ab, bytes, cudaMemcpyDeviceToHost);

  cudaMemcpy(d_ab, ab.data(), bytes, cudaMemcpyHostToDevice);
  launchProduct(d_ab, d_c, d_result, m, p, q);

  cudaMemcpy(result.data(), d_result, m * q * sizeof(float),
             cudaMemcpyDeviceToHost);

  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_c);
  cudaFree(d_ab);
  cudaFree(d_result);

  for (int row = 0; row < m; ++row) {
    for (int column = 0; column < q; ++column)
      printf("%.0f ", result[row * q + column]);
    printf("\n");
  }
  return 0;
}
