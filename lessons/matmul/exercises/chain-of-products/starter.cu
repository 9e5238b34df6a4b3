#include <cstdio>
#include <vector>

// Write a tiled kernel for matrices of any size.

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

  // 1. Allocate the matrices, and copy a, b and c to the device.

  // 2. Multiply A by B. Then multiply that product by C.

  // 3. Copy the second product into result, and free the memory.

  for (int row = 0; row < m; ++row) {
    for (int column = 0; column < q; ++column)
      printf("%.0f ", result[row * q + column]);
    printf("\n");
  }
  return 0;
}
