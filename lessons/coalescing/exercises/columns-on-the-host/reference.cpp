#include <array>
#include <iostream>

int main() {
  int n = 0;
  std::cin >> n;
  for (int i = 0; i < n; ++i) {
    std::array<int, 6> members{};
    for (int& member : members)
      std::cin >> member;
    const int price = members[2];
    const int count = members[3];
    std::cout << price * count << '\n';
  }
}
