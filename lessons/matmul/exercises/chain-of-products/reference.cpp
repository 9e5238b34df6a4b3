#include <iostream>
#include <vector>

using Matrix = std::vector<std::vector<int>>;

Matrix readMatrix(int rows, int columns) {
  Matrix matrix(rows, std::vector<int>(columns));
  for (std::vector<int>& row : matrix) {
    for (int& value : row)
      std::cin >> value;
  }
  return matrix;
}

Matrix product(const Matrix& left, const Matrix& right) {
  Matrix out(left.size(), std::vector<int>(right[0].size()));
  for (size_t i = 0; i < left.size(); ++i) {
    for (size_t k = 0; k < right.size(); ++k) {
      for (size_t j = 0; j < right[k].size(); ++j)
        out[i][j] += left[i][k] * right[k][j];
    }
  }
  return out;
}

int main() {
  int m = 0, n = 0, p = 0, q = 0;
  std::cin >> m >> n >> p >> q;
  const Matrix a = readMatrix(m, n);
  const Matrix b = readMatrix(n, p);
  const Matrix c = readMatrix(p, q);
  for (const std::vector<int>& row : product(product(a, b), c)) {
    for (const int value : row)
      std::cout << value << ' ';
    std::cout << '\n';
  }
}
