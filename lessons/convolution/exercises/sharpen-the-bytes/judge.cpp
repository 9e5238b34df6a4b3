#include <algorithm>

#include "kit/judge.hpp"

enum class Filter { Sharpen, Random };

static std::vector<int> weightsOf(Filter filter, kit::Case& trial) {
  if (filter == Filter::Sharpen) return {0, -1, 0, -1, 5, -1, 0, -1, 0};
  // These add up to 1, so that many sums fit in a byte.
  return trial.shuffled<int>({-2, -1, -1, -1, 0, 1, 1, 1, 3});
}

static void check(int width, int height, kit::Extent block,
                  Filter filter) {
  const int n = width * height;
  kit::Case trial({{"width", width}, {"height", height}});
  const std::vector<int> weights = weightsOf(filter, trial);
  trial.constant("weights", weights);
  const auto in = trial.input("in", trial.bytes(n));
  const auto out = trial.output<unsigned char>("out", n);
  const kit::Extent grid(kit::blocksFor(width, block.x),
                         kit::blocksFor(height, block.y));
  trial.launch("sharpen", {grid, block}, {in, out, width, height});

  std::vector<unsigned char> expected(n);
  for (int i = 0; i < n; ++i) {
    int sum = 0;
    for (int k = 0; k < 9; ++k) {
      const int x = std::clamp(i % width + k % 3 - 1, 0, width - 1);
      const int y = std::clamp(i / width + k / 3 - 1, 0, height - 1);
      sum += weights[k] * in[y * width + x];
    }
    expected[i] = static_cast<unsigned char>(std::clamp(sum, 0, 255));
  }
  trial.expect(out, expected, width);
}

int main() {
  return kit::judge([] {
    check(8, 4, {8, 4}, Filter::Sharpen);
    check(1, 1, {8, 4}, Filter::Random);
    check(37, 21, {16, 16}, Filter::Random);
    check(1, 19, {4, 8}, Filter::Random);
    for (const int width : kit::sizesAround(32))
      check(width, 5, {32, 4}, Filter::Random);
    kit::withEdgeValues([] { check(10, 3, {8, 4}, Filter::Sharpen); });
  });
}
