#include <iostream>
#include <vector>

int main() {
  int n = 0;
  int passes = 0;
  double left = 0;
  double middle = 0;
  double right = 0;
  std::cin >> n >> passes >> left >> middle >> right;
  std::vector<double> row(n);
  for (double& value : row)
    std::cin >> value;

  for (int pass = 0; pass < passes; ++pass) {
    std::vector<double> padded = row;
    padded.insert(padded.begin(), row.front());
    padded.push_back(row.back());
    for (int i = 0; i < n; ++i) {
      row[i] = left * padded[i] + middle * padded[i + 1] +
               right * padded[i + 2];
    }
  }
  for (const double value : row)
    std::cout << value << '\n';
}
