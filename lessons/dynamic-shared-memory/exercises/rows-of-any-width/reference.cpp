#include <iostream>
#include <vector>

int main() {
  int width = 0;
  int height = 0;
  std::cin >> width >> height;
  for (int y = 0; y < height; ++y) {
    // The row, with a zero at each end.
    std::vector<int> row(width + 2);
    for (int x = 1; x <= width; ++x)
      std::cin >> row[x];
    for (int x = 1; x <= width; ++x)
      std::cout << row[x - 1] + row[x] + row[x + 1] << ' ';
    std::cout << '\n';
  }
}
