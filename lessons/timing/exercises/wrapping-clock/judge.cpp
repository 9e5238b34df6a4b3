#include "kit/judge.hpp"

static void check(int n, int block) {
  kit::Case trial({{"n", n}});
  const std::vector<unsigned> expected = trial.integers(n, 1000, 5000);
  std::vector<unsigned> first = trial.integers(n);
  std::vector<unsigned> last(n);
  for (int i = 0; i < n; ++i) {
    // At random, hardly a pair would have the wrap between its
    // readings.
    if (i % 16 == 5) first[i] = ~0U - expected[i] / 2;
    last[i] = first[i] + expected[i];
  }
  const auto starts = trial.input("starts", first);
  const auto ends = trial.input("ends", last);
  const auto cycles = trial.output<unsigned>("cycles", n);
  trial.launch("elapsedCycles", {kit::blocksFor(n, block), block},
               {starts, ends, cycles, n});
  trial.expect(cycles, expected);
}

int main() {
  return kit::judge([] {
    check(40, 32);
    check(1, 64);
    check(1001, 200);
  });
}
