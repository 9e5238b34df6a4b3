#include "kit/judge.hpp"

static void check(int width, int height) {
  const int count = width * height;
  kit::Case trial({{"width", width}, {"height", height}});
  const auto in = trial.input("in", trial.floats(count, 0.1F, 1));
  const auto out = trial.output<float>("out", count);
  trial.launch(
      "boxBlur",
      {{kit::blocksFor(width, 8), kit::blocksFor(height, 8)}, {8, 8}},
      {in, out, width, height});
  std::vector<float> expected(count);
  for (int i = 0; i < count; ++i) {
    for (int k = 0; k < 9; ++k) {
      const int x = i % width + k % 3 - 1;
      const int y = i / width + k / 3 - 1;
      if (x >= 0 && x < width && y >= 0 && y < height)
        expected[i] += in[y * width + x] / 9;
    }
  }
  trial.expect(out, expected, 1e-5, width);
}

int main() {
  return kit::judge([] {
    check(16, 16);
    check(1, 1);
    check(29, 19);
    check(5, 33);
    check(8, 8);
    check(9, 7);
    check(7, 9);
    check(17, 1);
    kit::withValues(kit::Values::Ties, [] { check(10, 10); });
  });
}
