#include "kit/judge.hpp"

static void check(int n, int size, int grid, int block) {
  kit::Case trial({{"n", n}, {"chunk size", size}});
  const auto values = trial.input("values", trial.ints(n, -99, 999));
  const auto total = trial.inPlace("total", trial.ints(1, 1, 999));
  for (int first = 0; first < n; first += size) {
    const int count = n - first < size ? n - first : size;
    trial.launch("addChunk", {grid, block, 0, 1 + first / size % 4},
                 {values, total, first, count});
  }
  int expected = total[0];
  for (const int value : values.values)
    expected += value;
  trial.expect(total, std::vector<int>{expected});
}

int main() {
  return kit::judge([] {
    check(700, 256, 1, 64);
    check(1, 10, 2, 32);
    check(2003, 450, 3, 96);
    check(1500, 601, 2, 256);
    for (const int n : kit::sizesAround(128))
      check(n, 64, 2, 32);
    kit::withEdgeValues([] { check(150, 65, 1, 64); });
  });
}
