#include "kit/judge.hpp"

static void check(int n, int known, int block) {
  kit::Case trial({{"n", n}, {"users", known}});
  std::vector<unsigned> each(known);
  std::vector<unsigned> came(1);
  const auto users = trial.input("users", trial.ints(n, 0, known - 1));
  const auto visits = trial.inPlace("visits", each);
  const auto different = trial.inPlace("different", came);
  trial.launch("countUsers", {kit::blocksFor(n, block), block},
               {users, n, visits, different});
  for (int i = 0; i < n; ++i) {
    if (++each[users[i]] == 1) ++came[0];
  }
  trial.expect(visits, each);
  trial.expect(different, came);
}

int main() {
  return kit::judge([] {
    check(40, 24, 32);
    check(1, 5, 64);
    check(257, 1, 100);
    check(1009, 700, 128);
    check(2, 1, 1);  // one user, from two blocks
    for (const int n : kit::sizesAround(64))
      check(n, 40, 32);
    kit::withEdgeValues([] { check(70, 100, 64); });
  });
}
