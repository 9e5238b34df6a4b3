#include "kit/judge.hpp"

static void check(int width, int height, int blockX, int blockY) {
  kit::Case trial({{"width", width}, {"height", height}});
  const auto in = trial.input("in", trial.floats(width * height, 0, 1));
  const auto out = trial.output<float>("out", width * height);
  const kit::Extent grid(kit::blocksFor(width, blockX),
                         kit::blocksFor(height, blockY));
  trial.launch("mirror", {grid, {blockX, blockY}},
               {in, out, width, height});
  std::vector<float> expected;
  for (int y = 0; y < height; ++y) {
    for (int x = width - 1; x >= 0; --x)
      expected.push_back(in[y * width + x]);
  }
  trial.expect(out, expected, 0, width);
}

int main() {
  return kit::judge([] {
    check(12, 6, 8, 4);
    check(32, 32, 16, 16);
    check(1, 45, 4, 8);
    check(70, 1, 32, 2);
    check(37, 53, 5, 7);
    check(15, 9, 8, 4);
    check(16, 7, 8, 4);
    check(17, 8, 8, 4);
    kit::withValues(kit::Values::Ties, [] { check(10, 3, 8, 4); });
  });
}
