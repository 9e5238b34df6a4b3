#include "kit/judge.hpp"

constexpr int kTile = 128;

static void check(int n, int bit, unsigned most) {
  kit::Case trial({{"n", n}, {"bit", bit}});
  const auto keys = trial.input("keys", trial.integers(n, 0, most));
  const auto out = trial.output<unsigned>("out", n);
  trial.launch("split", {kit::blocksFor(n, kTile), kTile},
               {keys, out, n, bit});
  std::vector<unsigned> expected;
  for (int start = 0; start < n; start += kTile) {
    for (const unsigned side : {0U, 1U}) {
      for (int i = start; i < n && i < start + kTile; ++i) {
        if (((keys[i] >> bit) & 1) == side) expected.push_back(keys[i]);
      }
    }
  }
  trial.expect(out, expected);
}

int main() {
  return kit::judge([] {
    check(128, 0, 99);
    check(1, 3, 99);
    check(293, 5, 9999);
    check(1009, 31, ~0U - 1);  // the largest unsigned is poison
    check(300, 20, 9999);      // the bit is 0 in every key
    check(127, 1, 99);
    check(129, 1, 99);
    check(160, 2, 99);
    kit::withEdgeValues([] { check(140, 6, 99); });
  });
}
