#include "kit/judge.hpp"

static void check(kit::Case& trial,
                  const std::vector<unsigned>& lengths, int block) {
  const int rows = static_cast<int>(lengths.size());
  std::vector<unsigned> bounds(rows + 1);
  for (int row = 0; row < rows; ++row) {
    bounds[row + 1] = bounds[row] + lengths[row];
  }
  const int n = static_cast<int>(bounds[rows]);
  const auto in = trial.input("in", trial.floats(n));
  const auto out = trial.output<float>("out", n);
  const auto starts = trial.input("starts", bounds);
  const auto weights = trial.input("weights", trial.floats(rows));
  trial.launch("weighEachRow",
               {kit::blocksFor(32 * rows, block), block},
               {in, out, starts, weights, rows});
  std::vector<float> expected(n);
  for (int row = 0; row < rows; ++row) {
    for (unsigned i = bounds[row]; i < bounds[row + 1]; ++i) {
      expected[i] = weights[row] * in[i];
    }
  }
  trial.expect(out, expected, 1e-6);
}

static void checkLengths(const std::vector<unsigned>& lengths,
                         int block) {
  kit::Case trial({{"rows", static_cast<int>(lengths.size())}});
  check(trial, lengths, block);
}

static void checkRandomLengths(int rows, int block) {
  kit::Case trial({{"rows", rows}});
  check(trial, trial.integers(rows, 1, 90), block);
}

int main() {
  return kit::judge([] {
    checkLengths({32, 192, 32, 64}, 128);
    checkLengths({1}, 32);
    checkLengths({33, 0, 7, 95, 31}, 64);
    checkRandomLengths(37, 96);
    checkLengths({0, 31, 32, 33, 0}, 32);
    checkLengths({64}, 64);  // a warp with no row
    kit::withValues(kit::Values::Ties,
                    [] { checkLengths({20, 45}, 64); });
  });
}
