// An instructor's program as it is: y = A x, for a sparse matrix in CSR form.
//   spmv MATRIX    the file has the sizes, then the row starts, the columns and the values
#include <cstdio>
#include <vector>

__global__ void multiply(const int* starts, const int* columns, const float* values, const float* x,
                         float* y, int rows) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int k = starts[row]; k < starts[row + 1]; ++k) {
    sum += values[k] * x[columns[k]];
  }
  y[row] = sum;
}

template <class T>
T* toDevice(const std::vector<T>& values) {
  T* d_values;
  cudaMalloc(&d_values, values.size() * sizeof(T));
  cudaMemcpy(d_values, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return d_values;
}

template <class T>
std::vector<T> readAll(FILE* file, const char* format, int count) {
  std::vector<T> values(count);
  for (T& value : values) {
    if (fscanf(file, format, &value) != 1) value = 0;
  }
  return values;
}

int main(int argc, char** argv) {
  FILE* file = argc == 2 ? fopen(argv[1], "r") : nullptr;
  if (file == nullptr) return 1;
  std::vector<int> sizes = readAll<int>(file, "%d", 2);
  int rows = sizes[0];
  int* d_starts = toDevice(readAll<int>(file, "%d", rows + 1));
  int* d_columns = toDevice(readAll<int>(file, "%d", sizes[1]));
  float* d_values = toDevice(readAll<float>(file, "%f", sizes[1]));
  float* d_x = toDevice(readAll<float>(file, "%f", rows));
  fclose(file);
  std::vector<float> y(rows);
  float* d_y = toDevice(y);

  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  multiply<<<(rows + 63) / 64, 64>>>(d_starts, d_columns, d_values, d_x, d_y, rows);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, stop);
  printf("Kernel time: %.4f ms\n", milliseconds);

  cudaMemcpy(y.data(), d_y, rows * sizeof(float), cudaMemcpyDeviceToHost);
  for (int row = 0; row < rows; ++row) {
    printf("y[%d] = %.5f\n", row, y[row]);
  }
  cudaEventDestroy(start);
  cudaEventDestroy(stop);
  cudaFree(d_starts);
  cudaFree(d_columns);
  cudaFree(d_values);
  cudaFree(d_x);
  cudaFree(d_y);
  return 0;
}
