#include "kit/judge.hpp"

static void check(int n, int block, unsigned most = 999) {
  kit::Case trial({{"n", n}});
  const auto table =
      trial.input("table", trial.integers(8 * n, 0, most));
  const auto out = trial.output<unsigned>("out", 8 * n);
  trial.launch("aboveLowest", {kit::blocksFor(n, block), block},
               {table, out, n});
  std::vector<unsigned> expected(table.values.size());
  for (int i = 0; i < n; ++i) {
    unsigned lowest = table[i];
    for (int at = i; at < 8 * n; at += n)
      lowest = table[at] < lowest ? table[at] : lowest;
    for (int at = i; at < 8 * n; at += n)
      expected[at] = table[at] - lowest;
  }
  trial.expect(out, expected);
}

int main() {
  return kit::judge([] {
    check(64, 64);
    check(1, 32);
    check(333, 100);
    check(131, 128);
    check(63, 32);
    check(65, 32);
    kit::withEdgeValues([] { check(33, 32, 2000000001); });
  });
}
