#include <iostream>
#include <vector>

int main() {
  int n = 0, factor = 0;
  std::cin >> n >> factor;
  std::vector<int> xs(n);
  for (int& x : xs)
    std::cin >> x;
  for (const int x : xs) {
    int y = 0;
    std::cin >> y;
    std::cout << factor * x + y << '\n';
  }
}
