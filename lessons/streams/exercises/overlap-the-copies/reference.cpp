#include <cstdint>
#include <iostream>

int main() {
  int n = 0;
  std::uint32_t value = 0;
  std::cin >> n >> value;
  std::uint32_t checksum = 0;
  for (int i = 0; i < n; ++i) {
    const std::uint32_t result = value * value + 1;
    if (i == 0) std::cout << "first " << result << '\n';
    if (i == n - 1) std::cout << "last " << result << '\n';
    checksum = checksum * 31 + result;
    value = value * 5 + 1;
  }
  std::cout << "checksum " << checksum << '\n';
}
