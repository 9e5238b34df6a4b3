#include "kit/judge.hpp"

static void check(int block) {
  kit::Case trial({{"threads", block}});
  const auto warps = trial.output<unsigned>("warps", block);
  trial.launch("whichWarp", {1, block}, {warps});
  std::vector<unsigned> expected(block);
  for (int thread = 0; thread < block; ++thread)
    expected[thread] = thread / 32;
  trial.expect(warps, expected);
}

int main() {
  return kit::judge([] {
    for (const int block : {64, 1, 33, 100, 1024, 31, 32})
      check(block);
  });
}
