#include "kit/judge.hpp"

static void check(int width, int height, int radius) {
  const int count = width * height;
  kit::Case trial(
      {{"width", width}, {"height", height}, {"radius", radius}});
  const auto in = trial.input("in", trial.floats(count, 0, 1));
  const auto out = trial.output<float>("out", count);
  trial.launch(
      "blurColumns",
      {{kit::blocksFor(width, 32), kit::blocksFor(height, 4)}, {32, 4}},
      {in, out, width, height, radius});
  std::vector<float> expected(count);
  for (int i = 0; i < count; ++i) {
    for (int dy = -radius; dy <= radius; ++dy) {
      int y = i / width + dy;
      if (y < 0) y = 0;
      if (y >= height) y = height - 1;
      expected[i] += in[y * width + i % width] /
                     static_cast<float>(2 * radius + 1);
    }
  }
  trial.expect(out, expected, 1e-5, width);
}

int main() {
  return kit::judge([] {
    check(32, 16, 4);
    check(1, 1, 2);
    check(45, 19, 3);
    check(7, 9, 0);
    check(37, 43, 12);
    check(31, 4, 1);
    check(33, 5, 12);
    check(64, 3, 5);
    kit::withValues(kit::Values::Ties, [] { check(9, 7, 2); });
  });
}
