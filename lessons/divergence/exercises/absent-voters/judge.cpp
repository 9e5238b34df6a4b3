#include "kit/judge.hpp"

static void check(int n, unsigned most, int block) {
  kit::Case trial({{"n", n}});
  const auto in = trial.input("in", trial.integers(n, 0, most));
  const auto out = trial.output<unsigned>("out", n);
  trial.launch("countGaps", {kit::blocksFor(n, block), block},
               {in, out, n});
  std::vector<unsigned> gaps(kit::blocksFor(n, 32));
  for (int i = 0; i < n; ++i) {
    if (in[i] == 0) ++gaps[i / 32];
  }
  std::vector<unsigned> expected(n);
  for (int i = 0; i < n; ++i) {
    expected[i] = in[i] == 0 ? 0 : gaps[i / 32];
  }
  trial.expect(out, expected);
}

int main() {
  return kit::judge([] {
    check(40, 3, 64);
    check(1, 0, 32);
    check(131, 1, 96);
    check(1001, 20, 128);
    for (const int n : kit::sizesAround(32))
      check(n, 2, 64);
    check(64, 2, 64);
    kit::withEdgeValues([] { check(70, 1000, 64); });
  });
}
