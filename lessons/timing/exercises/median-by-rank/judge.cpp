#include "kit/judge.hpp"

// The times are multiples of half a microsecond.
static void findMedian(kit::Case& trial,
                       const std::vector<unsigned>& ticks, int block) {
  const int n = static_cast<int>(ticks.size());
  std::vector<float> samples(n);
  for (int i = 0; i < n; ++i)
    samples[i] = static_cast<float>(ticks[i]) / 2;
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

// The fewer `levels`, the more times are equal.
static void check(int n, int block, unsigned levels) {
  kit::Case trial({{"n", n}, {"possible times", levels}});
  findMedian(trial, trial.integers(n, 41, 40 + levels), block);
}

// Three runs of equal times, in random places. The second is the
// median's.
static void checkTies(int below, int equal, int above) {
  kit::Case trial({{"below the median", below},
                   {"equal to it", equal},
                   {"above it", above}});
  const unsigned middle = trial.integers(1, 50, 1000)[0];
  std::vector<unsigned> ticks(below, middle - 1);
  ticks.insert(ticks.end(), equal, middle);
  ticks.insert(ticks.end(), above, middle + 1);
  findMedian(trial, trial.shuffled(ticks), 32);
}

// All differ, and the median is at `place`.
static void checkPlace(int n, int place) {
  kit::Case trial({{"n", n}, {"median at", place}});
  const unsigned least = trial.integers(1, 50, 1000)[0];
  std::vector<unsigned> ticks;
  for (int rank = 0; rank < n; ++rank) {
    if (rank != n / 2) ticks.push_back(least + rank * rank);
  }
  ticks = trial.shuffled(ticks);
  ticks.insert(ticks.begin() + place, least + (n / 2) * (n / 2));
  findMedian(trial, ticks, 32);
}

int main() {
  return kit::judge([] {
    check(9, 32, 1000);
    check(1, 32, 1000);
    // Runs that end just before the middle, on it, and just after it.
    checkTies(4, 1, 4);
    checkTies(3, 2, 4);
    checkTies(4, 2, 3);
    checkTies(3, 3, 3);
    checkTies(0, 5, 4);
    checkTies(4, 5, 0);
    checkTies(32, 1, 32);
    checkPlace(33, 0);
    checkPlace(33, 32);
    checkPlace(3, 1);
    check(75, 32, 4);
    check(33, 64, 1);
    check(101, 20, 1000);
    check(63, 63, 12);
    kit::withEdgeValues([] { check(31, 32, 1000); });
  });
}
