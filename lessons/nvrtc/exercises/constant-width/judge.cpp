#include "kit/judge.hpp"

static void check(int width, int n, int block) {
  kit::Case trial({{"Width", width}, {"n", n}});
  const int windows = n - width + 1;
  const auto in = trial.input("in", trial.floats(n, -10, 10));
  const auto out = trial.output<float>("out", windows);
  trial.findKernelsBySymbol();
  trial.launch(width == 3 ? "mean3" : "mean8",
               {kit::blocksFor(n, block), block}, {in, out, n});
  std::vector<float> expected(windows);
  for (int i = 0; i < windows; ++i) {
    for (int k = 0; k < width; ++k)
      expected[i] += in[i + k] / static_cast<float>(width);
  }
  trial.expect(out, expected, 1e-5);
}

int main() {
  return kit::judge([] {
    check(3, 40, 32);
    check(8, 40, 32);
    check(8, 8, 64);
    check(3, 257, 128);
    check(8, 500, 50);
    check(3, 3, 32);
    check(3, 34, 32);
    check(8, 39, 32);
    check(8, 64, 32);
    kit::withValues(kit::Values::Ties, [] { check(8, 33, 32); });
  });
}
