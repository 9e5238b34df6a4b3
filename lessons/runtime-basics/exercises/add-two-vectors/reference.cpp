#include <iostream>
#include <vector>

int main() {
  int n = 0;
  std::cin >> n;
  std::vector<int> a(n);
  for (int& value : a)
    std::cin >> value;
  for (const int first : a) {
    int second = 0;
    std::cin >> second;
    std::cout << first + second << '\n';
  }
}
