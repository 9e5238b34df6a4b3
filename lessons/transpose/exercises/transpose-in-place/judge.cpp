#include "kit/judge.hpp"

static void check(int n) {
  kit::Case trial({{"n", n}});
  const int count = n * n;
  const auto matrix = trial.inPlace("matrix", trial.floats(count));
  const int tiles = kit::blocksFor(n, 32);
  trial.launch("flipInPlace", {{tiles, tiles}, {32, 4}}, {matrix, n});
  std::vector<float> expected(count);
  for (int k = 0; k < count; ++k)
    expected[k] = matrix[k % n * n + k / n];
  trial.expect(matrix, expected, 0, n);
}

int main() {
  return kit::judge([] {
    check(6);
    check(64);
    check(1);
    check(33);
    check(83);
    check(2);
    check(31);
    check(32);
    kit::withValues(kit::Values::Ties, [] { check(9); });
  });
}
