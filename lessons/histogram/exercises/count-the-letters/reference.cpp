#include <cctype>
#include <iostream>
#include <map>

int main() {
  int n = 0;
  std::cin >> n;
  std::map<char, int> counts;
  for (int i = 0; i < n; ++i) {
    int code = 0;
    std::cin >> code;
    if (std::isalpha(code) != 0) {
      ++counts[static_cast<char>(std::tolower(code))];
    }
  }
  for (const auto& [letter, count] : counts)
    std::cout << letter << ' ' << count << '\n';
}
