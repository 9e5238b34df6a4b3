#include "kit/judge.hpp"

static void check(int block) {
  kit::Case trial({{"threads", block}});
  const auto sizes = trial.output<unsigned>("sizes", block);
  trial.launch("countWarpMates", {1, block}, {sizes});
  std::vector<unsigned> expected(block);
  for (int thread = 0; thread < block; ++thread) {
    for (int other = 0; other < block; ++other) {
      if (other / 32 == thread / 32) ++expected[thread];
    }
  }
  trial.expect(sizes, expected);
}

int main() {
  return kit::judge([] {
    check(40);
    check(64);
    check(1);
    check(1023);
    for (const int block : kit::sizesAround(32))
      check(block);
    check(65);
    check(1024);
  });
}
