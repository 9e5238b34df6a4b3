#include "lessons/tdr/exercises/job.hpp"

static void check(int n, int block, int total, int chunkSteps) {
  kit::Case trial(
      {{"n", n}, {"total", total}, {"chunkSteps", chunkSteps}});
  const auto states = trial.inPlace("states", trial.integers(n));
  std::vector<unsigned> expected = states.values;
  for (int chunk = 0, step = 0; step < total; ++chunk) {
    trial.launch("doChunk", {kit::blocksFor(n, block), block},
                 {states, n, total, chunkSteps, chunk});
    for (; step < total && step < (chunk + 1) * chunkSteps; ++step) {
      for (unsigned& state : expected)
        state = nextState(state, step);
    }
    // After every launch, so that none can do another's share.
    trial.expect(states, expected);
  }
}

int main() {
  return kit::judge([] {
    check(40, 32, 6, 3);
    check(40, 32, 10, 4);
    check(1, 64, 3, 1);
    check(201, 100, 7, 50);
    check(63, 32, 7, 4);
    check(64, 32, 8, 4);
    check(65, 32, 9, 4);
    kit::withValues(kit::Values::Ties, [] { check(20, 32, 5, 5); });
  });
}
