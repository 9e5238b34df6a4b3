#include <iostream>

int main() {
  int width = 0;
  int height = 0;
  std::cin >> width >> height;
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      int red = 0;
      int green = 0;
      int blue = 0;
      std::cin >> red >> green >> blue;
      std::cout << (red + green + blue) / 3 << ' ';
    }
    std::cout << '\n';
  }
}
