#include "kit/judge.hpp"

static void check(int n, int block, int least, int most) {
  kit::Case trial({{"n", n}, {"low", least}, {"high", most}});
  const auto low = static_cast<float>(least);
  const auto high = static_cast<float>(most);
  const auto values = trial.inPlace("values", trial.floats(n));
  trial.launch("clampAll", {kit::blocksFor(n, block), block},
               {values, low, high, n});
  std::vector<float> expected = values.values;
  for (float& value : expected) {
    if (value < low) value = low;
    if (value > high) value = high;
  }
  trial.expect(values, expected);
}

int main() {
  return kit::judge([] {
    check(40, 32, -5, 5);
    check(1, 64, 3, 3);
    check(300, 128, -9, -2);
    check(65, 13, -20, 20);
    check(64, 32, -5, 5);
    // The values -10, 0 and 10 are on the limits, or outside them.
    kit::withValues(kit::Values::Ties, [] {
      check(31, 32, 0, 10);
      check(33, 32, -10, 0);
      check(20, 32, 3, 3);
    });
  });
}
