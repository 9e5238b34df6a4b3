#include "kit/judge.hpp"

static void check(int n, int block) {
  kit::Case trial({{"n", n}});
  const auto a = trial.input("a", trial.floats(2 * n, -2, 2));
  const auto b = trial.input("b", trial.floats(2 * n, -2, 2));
  const auto c = trial.output<float>("c", 2 * n);
  trial.launch("multiply", {kit::blocksFor(n, block), block},
               {a.as("float2"), b.as("float2"), c.as("float2"), n});
  std::vector<float> expected;
  for (int x = 0, y = 1; x < 2 * n; x += 2, y += 2) {
    expected.push_back(a[x] * b[x] - a[y] * b[y]);
    expected.push_back(a[x] * b[y] + a[y] * b[x]);
  }
  trial.expect(c, expected, 1e-5, 2);
}

int main() {
  return kit::judge([] {
    check(40, 32);
    check(1, 64);
    check(513, 128);
    for (const int n : kit::sizesAround(64))
      check(n, 32);
    kit::withEdgeValues([] { check(20, 32); });
  });
}
