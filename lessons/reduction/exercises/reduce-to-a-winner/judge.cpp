#include <climits>

#include "kit/judge.hpp"

struct Players {
  std::vector<int> scores;
  std::vector<int> ids;
};

static Players winnersOf(const Players& all, int grid, int block) {
  Players best{std::vector<int>(grid), std::vector<int>(grid)};
  for (int i = 0; i < static_cast<int>(all.ids.size()); ++i) {
    const int own = i / block % grid;
    const bool first = i == own * block;
    if (first || all.scores[i] > best.scores[own] ||
        (all.scores[i] == best.scores[own] &&
         all.ids[i] < best.ids[own])) {
      best.scores[own] = all.scores[i];
      best.ids[own] = all.ids[i];
    }
  }
  return best;
}

static void check(int n, int grid, int block, int least, int most) {
  kit::Case trial({{"n", n}});
  Players all{trial.ints(n, least, most), trial.ints(n, 0, 99)};
  // All different, and in no order.
  for (int i = 0; i < n; ++i) {
    all.ids[i] = all.ids[i] * n + i;
  }
  const auto scores = trial.input("scores", all.scores);
  const auto ids = trial.input("ids", all.ids);
  const auto bestScores = trial.output<int>("bestScores", grid);
  const auto bestIds = trial.output<int>("bestIds", grid);
  const auto finalScore = trial.output<int>("finalScore", 1);
  const auto finalId = trial.output<int>("finalId", 1);

  trial.launch("findWinner", {grid, block},
               {scores, ids, bestScores, bestIds, n});
  const Players winners = winnersOf(all, grid, block);
  trial.expect(bestScores, winners.scores);
  trial.expect(bestIds, winners.ids);

  trial.launch("findWinner", {1, block},
               {bestScores, bestIds, finalScore, finalId, grid});
  const Players winner = winnersOf(winners, 1, block);
  trial.expect(finalScore, winner.scores);
  trial.expect(finalId, winner.ids);
}

int main() {
  return kit::judge([] {
    check(256, 2, 64, 0, 20);
    check(1, 1, 32, -900, -2);
    check(1009, 5, 96, -9, -2);
    check(3001, 37, 32, -2000000000, -1000000000);
    check(4099, 3, 1024, 0, 1000000000);
    // Scores whose difference overflows.
    check(700, 7, 64, -2000000000, 2000000000);
    // Every player ties with the stand-in of a thread that has none.
    check(70, 2, 64, INT_MIN, INT_MIN);
  });
}
