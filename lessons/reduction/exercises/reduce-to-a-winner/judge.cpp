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

static void play(kit::Case& trial, const std::vector<int>& points,
                 int grid, int block) {
  const int n = static_cast<int>(points.size());
  Players all{points, trial.ints(n, 0, 99)};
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

static void check(int n, int grid, int block, int least, int most) {
  kit::Case trial({{"n", n}});
  play(trial, trial.ints(n, least, most), grid, block);
}

// The winner of block b is with its thread b.
static void checkEveryLane() {
  kit::Case trial({{"n", 32 * 32}});
  std::vector<int> points = trial.ints(32 * 32, 0, 99);
  for (int block = 0; block < 32; ++block)
    points[32 * block + block] += 100;
  play(trial, points, 32, 32);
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
    checkEveryLane();
    for (const int n : kit::sizesAround(64))
      check(n, 1, 64, -99, 99);
    kit::withEdgeValues([] { check(130, 2, 64, INT_MIN, INT_MAX); });
    // The winner is in the last of 32 warps.
    kit::withValues(kit::Values::Rising,
                    [] { check(1024, 1, 1024, 0, INT_MAX); });
    // All tie, and the lowest id comes last.
    kit::withValues(kit::Values::Falling,
                    [] { check(200, 1, 64, 7, 7); });
  });
}
