#include <iostream>

int main() {
  int n = 0, steps = 0;
  std::cin >> n >> steps;
  for (int i = 0; i < n; ++i) {
    int value = 0, total = 0;
    std::cin >> value;
    for (int step = 0; step < steps; ++step) {
      value = (value * 3 + step) % 101;
      total += value;
    }
    std::cout << total << '\n';
  }
}
