#include "lessons/tdr/exercises/job.hpp"

static void check(int n, int block, unsigned count) {
  kit::Case trial({{"n", n}, {"count", count}});
  const auto states = trial.inPlace("states", trial.integers(n));
  trial.launch("countDown", {kit::blocksFor(n, block), block},
               {states, n, count});
  std::vector<unsigned> expected = states.values;
  for (unsigned& state : expected) {
    for (unsigned left = count; left > 0; --left)
      state = nextState(state, left - 1);
  }
  trial.expect(states, expected);
}

int main() {
  return kit::judge([] {
    check(32, 32, 4);
    check(1, 64, 1);
    check(40, 32, 0);
    check(301, 100, 25);
    check(63, 32, 2);
    check(65, 32, 3);
    kit::withValues(kit::Values::Ties, [] { check(20, 32, 5); });
  });
}
