#include "kit/judge.hpp"

static void check(int rows, int width, int darkest = 1) {
  kit::Case trial({{"rows", rows}, {"width", width}});
  const int count = rows * width;
  const auto pixels =
      trial.input("pixels", trial.ints(count, darkest, 255));
  const auto sums = trial.output<int>("sums", count);
  trial.launch("scanRows", {rows, 32}, {pixels, sums, width});
  std::vector<int> expected(count);
  for (int i = 0; i < count; ++i) {
    expected[i] = pixels[i] + (i % width > 0 ? expected[i - 1] : 0);
  }
  trial.expect(sums, expected);
}

int main() {
  return kit::judge([] {
    check(2, 96);
    check(3, 1);
    check(5, 33);
    check(2, 307);
    check(2, 31);
    check(2, 32);
    check(2, 65);
    kit::withEdgeValues([] { check(2, 70, 0); });
  });
}
