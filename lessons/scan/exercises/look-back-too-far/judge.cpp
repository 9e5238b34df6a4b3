#include "kit/judge.hpp"

// The last `unfinished` tiles have only their own sums. Of the
// others, about one in three has a sum so far, and tile 2 always.
static void check(int tiles, int unfinished, int least = 1) {
  kit::Case trial({{"tiles", tiles}});
  const std::vector<int> own = trial.ints(tiles, least, 99);
  const std::vector<int> dice = trial.ints(tiles, 0, 2);
  std::vector<int> kind(tiles);
  std::vector<int> posted(tiles);
  std::vector<int> expected(tiles);
  int total = 0;
  for (int tile = 0; tile < tiles; ++tile) {
    expected[tile] = total;
    total += own[tile];
    const bool finished =
        tile < tiles - unfinished && (tile == 2 || dice[tile] == 0);
    kind[tile] = finished ? 2 : 1;
    posted[tile] = finished ? total : own[tile];
  }
  const auto kinds = trial.input("kinds", kind);
  const auto sums = trial.input("sums", posted);
  const auto earlier = trial.output<int>("earlier", tiles);
  trial.launch("lookBack", {tiles, 32}, {kinds, sums, earlier});
  trial.expect(earlier, expected);
}

int main() {
  return kit::judge([] {
    check(8, 2);
    check(1, 0);
    check(40, 40);
    check(101, 70);
    // The last tile looks back over 31, 32 and 33 notes.
    for (const int tiles : kit::sizesAround(33))
      check(tiles, tiles);
    kit::withEdgeValues([] { check(40, 2, -99); });
  });
}
