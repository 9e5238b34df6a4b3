#include "kit/judge.hpp"

static void check(int n, int size, int block, float step) {
  kit::Case trial({{"n", n}, {"chunk size", size}});
  std::vector<kit::Array<float>> outs;
  std::vector<std::vector<float>> expected;
  std::vector<kit::Array<float>> ins;
  // Filling an array waits for the streams, so all are made first.
  for (int first = 0; first < n; first += size) {
    const int count = n - first < size ? n - first : size;
    const auto in = trial.input("in", trial.floats(count));
    const auto out = trial.output<float>("out", count);
    ins.push_back(in);
    outs.push_back(out);
    expected.emplace_back(count);
    for (int t = 0; t < count; ++t)
      expected.back()[t] = in[t] * step * static_cast<float>(first + t);
  }
  const int chunks = kit::blocksFor(n, size);
  for (int chunk = 0; chunk < chunks; ++chunk) {
    const int count = static_cast<int>(expected[chunk].size());
    trial.launch("fadeIn",
                 {kit::blocksFor(count, block), block, 0, 1 + chunk},
                 {ins[chunk], outs[chunk], chunk * size, count, step});
  }
  for (int chunk = 0; chunk < chunks; ++chunk)
    trial.expect(outs[chunk], expected[chunk], 1e-5);
}

int main() {
  return kit::judge([] {
    check(40, 16, 32, 0.025F);
    check(1, 8, 32, 0.5F);
    check(1009, 300, 128, 0.001F);
    check(200, 100, 50, 0.005F);
    check(63, 32, 32, 0.5F);
    check(64, 32, 32, 0.5F);
    check(67, 33, 32, 0.5F);
    kit::withValues(kit::Values::Ties,
                    [] { check(40, 16, 32, 0.025F); });
  });
}
