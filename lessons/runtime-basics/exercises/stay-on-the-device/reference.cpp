#include <iostream>
#include <vector>

int main() {
  int n = 0;
  int steps = 0;
  std::cin >> n >> steps;
  std::vector<int> values(n);
  for (int& value : values)
    std::cin >> value;
  for (int step = 0; step < steps; ++step) {
    // From the right, so that each left neighbour is still old.
    for (int i = n - 1; i > 0; --i)
      values[i] = (values[i] + values[i - 1]) % 1000;
  }
  for (const int value : values)
    std::cout << value << '\n';
}
