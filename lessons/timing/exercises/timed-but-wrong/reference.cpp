#include <iostream>

int main() {
  int n = 0;
  std::cin >> n;
  for (int i = 0; i < n; ++i) {
    int value = 0;
    std::cin >> value;
    std::cout << value * value << '\n';
  }
}
