#include "kit/judge.hpp"

static void check(int n, int grid, int block, int percentBlack) {
  kit::Case trial({{"n", n}, {"percent black", percentBlack}});
  std::vector<unsigned char> sky = trial.bytes(n, 1, 255);
  const std::vector<int> dice = trial.ints(n, 0, 99);
  for (int i = 0; i < n; ++i) {
    if (dice[i] < percentBlack) sky[i] = 0;
  }
  // A picture with no black has every other brightness.
  for (int i = 0; percentBlack == 0 && i < 255; ++i)
    sky[i] = 1 + i;
  std::vector<unsigned> expected(256);
  const auto pixels = trial.input("pixels", sky);
  const auto counts = trial.inPlace("counts", expected);
  trial.launch("countSky", {grid, block}, {pixels, n, counts});
  for (const unsigned char pixel : sky)
    ++expected[pixel];
  trial.expect(counts, expected);
}

int main() {
  return kit::judge([] {
    check(4096, 2, 32, 90);
    check(1, 2, 64, 100);
    check(1009, 3, 96, 0);
    check(9001, 1, 32, 100);
    check(5003, 5, 128, 90);
    for (const int n : kit::sizesAround(64))
      check(n, 2, 32, 50);
    check(700, 2, 320, 50);
    kit::withValues(kit::Values::Ties, [] { check(200, 2, 64, 50); });
    kit::withValues(kit::Values::Greatest,
                    [] { check(300, 1, 32, 50); });
  });
}
