#include "kit/judge.hpp"

static void check(int first, int n, int block) {
  kit::Case trial({{"first", first}, {"n", n}});
  std::vector<float> values = trial.floats(first + n + 5);
  const auto samples = trial.inPlace("samples", values);
  trial.launch("halveRange", {kit::blocksFor(n + 31, block), block},
               {samples, first, n});
  for (int i = first; i < first + n; ++i)
    values[i] *= 0.5F;
  trial.expect(samples, values);
}

int main() {
  return kit::judge([] {
    check(3, 253, 64);
    check(0, 1, 32);
    check(1023, 97, 32);
    check(64, 300, 100);
    check(8, 8, 32);    // one whole sector
    check(5, 2, 32);    // inside one
    check(31, 33, 32);  // exactly 31 threads to spare
    check(33, 64, 32);
  });
}
