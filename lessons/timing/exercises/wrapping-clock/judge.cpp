#include "kit/judge.hpp"

static void putOnBoundary(int kind, unsigned& start, unsigned& cycles) {
  if (kind == 0) start = ~0U;
  if (kind == 1) start = 0;
  if (kind == 2) start = ~0U - cycles;    // ends just before the wrap
  if (kind == 3) start = 0U - cycles;     // ends on it
  if (kind == 4) start = (1U << 31) - 1;  // where an int wraps
  if (kind == 6) cycles = 0;
  if (kind == 7) cycles = 5000;
}

static void check(int n, int block) {
  kit::Case trial({{"n", n}});
  std::vector<unsigned> expected = trial.integers(n, 1000, 5000);
  std::vector<unsigned> first = trial.integers(n);
  std::vector<unsigned> last(n);
  for (int i = 0; i < n; ++i) {
    // At random, hardly a pair would have the wrap between its
    // readings.
    if (i % 16 == 5) first[i] = ~0U - expected[i] / 2;
    if (n > 40) putOnBoundary(i % 16, first[i], expected[i]);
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
    for (const int n : kit::sizesAround(64))
      check(n, 32);
  });
}
