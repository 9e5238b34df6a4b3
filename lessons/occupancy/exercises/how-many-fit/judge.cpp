#include "kit/judge.hpp"

// Moves blocks in, one at a time, until something runs out.
static unsigned moveIn(unsigned threads, unsigned registers,
                       unsigned sharedKib) {
  const unsigned warps = (threads + 31) / 32;
  const unsigned warpRegisters = (registers + 7) / 8 * 256;
  for (unsigned blocks = 1;; ++blocks) {
    const unsigned inFullestQuarter = (blocks * warps + 3) / 4;
    if (blocks > 32 || blocks * warps > 64 ||
        inFullestQuarter * warpRegisters > 16384 ||
        blocks * (sharedKib + 1) > 228) {
      return blocks - 1;
    }
  }
}

static void check(kit::Case& trial, const std::vector<unsigned>& sizes,
                  const std::vector<unsigned>& needs,
                  const std::vector<unsigned>& asked) {
  const int n = static_cast<int>(sizes.size());
  const auto threads = trial.input("threads", sizes);
  const auto registers = trial.input("registers", needs);
  const auto sharedKib = trial.input("sharedKib", asked);
  const auto blocks = trial.output<unsigned>("blocks", n);
  trial.launch("blocksThatFit", {kit::blocksFor(n, 64), 64},
               {threads, registers, sharedKib, blocks, n});
  std::vector<unsigned> expected(n);
  for (int i = 0; i < n; ++i)
    expected[i] = moveIn(threads[i], registers[i], sharedKib[i]);
  trial.expect(blocks, expected);
}

// One launch, so that a failure shows the numbers that caused it.
static void checkOne(unsigned threads, unsigned registers,
                     unsigned sharedKib) {
  kit::Case trial({{"threads", threads},
                   {"registers", registers},
                   {"sharedKib", sharedKib}});
  check(trial, {threads}, {registers}, {sharedKib});
}

static void checkMany(int n, unsigned mostThreads,
                      unsigned mostRegisters, unsigned mostKib) {
  kit::Case trial({{"n", n}});
  const auto sizes = trial.integers(n, 1, mostThreads);
  const auto needs = trial.integers(n, 8, mostRegisters);
  const auto asked = trial.integers(n, 0, mostKib);
  check(trial, sizes, needs, asked);
}

// Every combination of values on and beside the limits.
static void checkLimits() {
  std::vector<unsigned> sizes;
  std::vector<unsigned> needs;
  std::vector<unsigned> asked;
  for (const unsigned size : {1, 32, 33, 64, 65, 512, 513, 1024}) {
    for (const unsigned need : {8, 32, 33, 64, 65, 255}) {
      for (const unsigned kib : {0, 6, 7, 56, 57, 113, 114, 227}) {
        sizes.push_back(size);
        needs.push_back(need);
        asked.push_back(kib);
      }
    }
  }
  kit::Case trial({{"n", static_cast<int>(sizes.size())}});
  check(trial, sizes, needs, asked);
}

int main() {
  return kit::judge([] {
    checkOne(100, 16, 0);   // part of a warp
    checkOne(128, 16, 32);  // the extra KiB
    checkOne(256, 33, 0);   // a lane's registers round up
    checkOne(96, 40, 0);    // the quarters
    checkOne(1, 8, 0);      // the block slots
    checkOne(1024, 64, 0);  // every register is taken
    checkOne(1024, 65, 0);  // none fits
    checkOne(64, 16, 56);   // all shared memory is taken
    checkLimits();
    checkMany(301, 200, 32, 4);
    checkMany(333, 128, 32, 48);
    checkMany(515, 1024, 255, 8);
  });
}
