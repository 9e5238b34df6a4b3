#include "kit/judge.hpp"

static void check(int n, int block, int least = 0) {
  kit::Case trial({{"n", n}});
  const auto values = trial.input("values", trial.ints(n, least, 999));
  std::vector<int> keep = trial.ints(n, 0, 1);
  keep[n / 2] = 1;  // so that the output is never empty
  std::vector<int> running(n);
  std::vector<int> expected;
  for (int i = 0; i < n; ++i) {
    if (keep[i] == 1) expected.push_back(values[i]);
    running[i] = static_cast<int>(expected.size());
  }
  const auto flags = trial.input("flags", keep);
  const auto sums = trial.input("sums", running);
  const auto kept = trial.output<int>("kept", running.back());
  trial.launch("compact", {kit::blocksFor(n, block), block},
               {values, flags, sums, kept, n});
  trial.expect(kept, expected);
}

int main() {
  return kit::judge([] {
    check(16, 32);
    check(1, 32);
    check(257, 64);
    check(1009, 100);
    // The first and the last value are kept.
    kit::withValues(kit::Values::Greatest, [] {
      for (const int n : kit::sizesAround(64))
        check(n, 32);
    });
    kit::withEdgeValues([] { check(40, 32, -999); });
  });
}
