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

static void check(int n, unsigned mostThreads, unsigned mostRegisters,
                  unsigned mostKib) {
  kit::Case trial({{"n", n}});
  const auto sizes = trial.integers(n, 1, mostThreads);
  const auto needs = trial.integers(n, 8, mostRegisters);
  const auto asked = trial.integers(n, 0, mostKib);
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

int main() {
  return kit::judge([] {
    check(12, 512, 64, 48);
    check(301, 200, 32, 4);
    check(333, 128, 32, 48);
    check(515, 1024, 255, 8);
  });
}
