#include "kit/judge.hpp"

// The times are multiples of half a microsecond, so the fewer `levels`,
// the more are equal.
static void check(int n, int block, unsigned levels) {
  kit::Case trial({{"n", n}, {"possible times", levels}});
  std::vector<float> samples;
  for (const unsigned level : trial.integers(n, 1, levels))
    samples.push_back(20 + static_cast<float>(level) / 2);
  const auto times = trial.input("times", samples);
  const auto median = trial.output<float>("median", 1);
  trial.launch("findMedian", {kit::blocksFor(n, block), block},
               {times, median, n});
  for (int sorted = 1; sorted < n; ++sorted) {
    for (int i = sorted; i > 0 && samples[i] < samples[i - 1]; --i) {
      std::swap(samples[i], samples[i - 1]);
    }
  }
  trial.expect(median, {samples[n / 2]});
}

int main() {
  return kit::judge([] {
    check(9, 32, 1000);
    check(1, 32, 1000);
    check(75, 32, 4);
    check(33, 64, 1);
    check(101, 20, 1000);
    check(63, 63, 12);
  });
}
