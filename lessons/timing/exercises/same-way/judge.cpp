#include "kit/judge.hpp"

static void check(int n, int rounds, int block) {
  kit::Case trial({{"n", n}, {"rounds", rounds}});
  const auto in = trial.input("in", trial.integers(n));
  const auto out = trial.output<unsigned>("out", n);
  trial.launch("mixAll", {kit::blocksFor(n, block), block},
               {in, out, n, rounds});
  std::vector<unsigned> expected = in.values;
  for (int i = 0; i < n; ++i) {
    unsigned& value = expected[i];
    for (int round = 0; round < rounds; ++round) {
      value = i % 2 == 0 ? (value ^ (value >> 15)) * 69069
                         : value * value + round;
    }
  }
  trial.expect(out, expected);
}

int main() {
  return kit::judge([] {
    check(64, 5, 64);
    check(2, 1, 32);
    check(90, 12, 32);
    check(406, 3, 100);
    check(62, 2, 32);
    check(66, 2, 32);
    check(64, 0, 32);
    kit::withValues(kit::Values::Ties, [] { check(40, 3, 32); });
  });
}
