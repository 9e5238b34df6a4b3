#include "kit/judge.hpp"

static void check(int width, int height) {
  const int n = width * height;
  kit::Case trial({{"width", width}, {"height", height}});
  const auto celsius =
      trial.input("celsius", trial.doubles(n, -40, 40));
  const auto kelvin = trial.output<double>("kelvin", n);
  const auto shape = trial.askForShape("chooseLaunch", {width, height});
  trial.launch("toKelvin", shape, {celsius, kelvin, width, height});
  std::vector<double> expected(n);
  for (int i = 0; i < n; ++i)
    expected[i] = celsius[i] + 273.15;
  trial.expect(kelvin, expected, 1e-12, width);
}

int main() {
  return kit::judge([] {
    check(20, 10);
    check(100, 50);
    check(1, 1);
    check(1100, 2);
    check(2, 1100);
    for (const int side : kit::sizesAround(32))
      check(side, side);
  });
}
