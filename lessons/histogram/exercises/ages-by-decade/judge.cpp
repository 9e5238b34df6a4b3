#include "kit/judge.hpp"

static void count(kit::Case& trial, const std::vector<int>& people,
                  int block) {
  const int n = static_cast<int>(people.size());
  std::vector<unsigned> expected(12);
  const auto ages = trial.input("ages", people);
  const auto counts = trial.inPlace("counts", expected);
  trial.launch("countAges", {kit::blocksFor(n, block), block},
               {ages, n, counts});
  for (int i = 0; i < n; ++i)
    ++expected[ages[i] / 10];
  trial.expect(counts, expected);
}

static void check(int n, int block, int youngest, int oldest) {
  kit::Case trial({{"n", n}});
  count(trial, trial.ints(n, youngest, oldest), block);
}

// Each decade has more people than the one before, so that two
// mistakes do not cancel out.
static void checkEveryAge(int block) {
  std::vector<int> people;
  for (int age = 0; age < 120; ++age)
    people.insert(people.end(), age / 10 + 1, age);
  kit::Case trial({{"n", static_cast<int>(people.size())}});
  count(trial, trial.shuffled(people), block);
}

int main() {
  return kit::judge([] {
    check(40, 32, 0, 119);
    check(1, 64, 110, 119);
    check(257, 100, 9, 10);
    check(1009, 128, 0, 119);
    checkEveryAge(96);
    for (const int n : kit::sizesAround(64))
      check(n, 32, 0, 119);
    kit::withEdgeValues([] { check(70, 64, 0, 119); });
  });
}
