// Verifies every rung of the five ladders, then times it beside NVIDIA's library.
// bench/ladders/run builds and starts this. See docs/developers/ladder-benchmark.md.
#include "bench/ladders/histogram.cuh"
#include "bench/ladders/matmul.cuh"
#include "bench/ladders/reduction.cuh"
#include "bench/ladders/scan.cuh"
#include "bench/ladders/transpose.cuh"

namespace {

using ladders::check;
using ladders::Harness;
using Words = std::vector<std::string>;

bool has(const Words& words, const std::string& word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// Small: one element, less than a block, ragged edges with and without whole quads, whole tiles,
// and more than 32 tiles of the single-pass scan.
void verifySmall(Harness& harness, const Words& chosen) {
  if (has(chosen, "transpose")) {
    transpose::runRungs(harness, 1, 1);
    transpose::runRungs(harness, 67, 131);
    transpose::runRungs(harness, 132, 70);
    transpose::runRungs(harness, 65, 68);
  }
  for (const unsigned count : {1U, 255U, 4096U, 35023U}) {
    if (has(chosen, "reduction")) reduction::runRungs(harness, count);
    if (has(chosen, "histogram")) histogram::runRungs(harness, count, count == 4096);
    if (has(chosen, "scan")) scan::runRungs(harness, count);
  }
  if (has(chosen, "matmul")) {
    matmul::runRungs(harness, 1, 1, 1);
    matmul::runRungs(harness, 35, 37, 43);
    matmul::runRungs(harness, 129, 24, 260);
  }
}

// Many waves of blocks, three levels of sums, and shapes of one row or column.
void verifyLarge(Harness& harness, const Words& chosen) {
  if (has(chosen, "transpose")) {
    transpose::runRungs(harness, 1, 5003);
    transpose::runRungs(harness, 5003, 1);
    transpose::runRungs(harness, 2039, 3001);
    transpose::runRungs(harness, 3004, 2036);
  }
  for (const unsigned count : {65537U, 1000002U, 4194301U, 20000003U}) {
    if (has(chosen, "reduction")) reduction::runRungs(harness, count);
    if (has(chosen, "histogram")) histogram::runRungs(harness, count, count == 1000002);
    if (has(chosen, "scan")) scan::runRungs(harness, count);
  }
  if (has(chosen, "matmul")) {
    matmul::runRungs(harness, 1, 1031, 517);
    matmul::runRungs(harness, 517, 1031, 1);
    matmul::runRungs(harness, 389, 263, 521);
    matmul::runRungs(harness, 388, 260, 524);
    matmul::runRungs(harness, 391, 256, 532);
  }
}

void measure(Harness& harness, const Words& chosen, bool reduced) {
  const unsigned count = 1U << (reduced ? 26 : 28);
  const unsigned side = reduced ? 2048 : 4096;
  harness.timed = true;
  if (has(chosen, "transpose")) transpose::runRungs(harness, 2 * side, 2 * side);
  if (has(chosen, "reduction")) reduction::runRungs(harness, count);
  if (has(chosen, "matmul")) matmul::runRungs(harness, side, side, side);
  if (has(chosen, "histogram")) {
    histogram::runRungs(harness, count, false);
    histogram::runRungs(harness, count, true);
  }
  if (has(chosen, "scan")) scan::runRungs(harness, count);
}

// The full scan needs 2.2 GiB, and on a small card the naive product would outlast a watchdog.
bool needsReducedSizes() {
  size_t free = 0;
  size_t total = 0;
  int watchdog = 0;
  check(cudaMemGetInfo(&free, &total), "asking for the free memory");
  check(cudaDeviceGetAttribute(&watchdog, cudaDevAttrKernelExecTimeout, 0), "asking the card");
  return free < (size_t{5} << 30) || watchdog != 0;
}

int run(const Words& arguments) {
  const Words names = {"transpose", "reduction", "matmul", "histogram", "scan"};
  Words chosen;
  for (const std::string& word : arguments) {
    if (has(names, word)) {
      chosen.push_back(word);
    } else if (!has({"--small", "--race", "--verify", "--reduced"}, word)) {
      throw std::runtime_error("unknown argument " + word +
                               ". See docs/developers/ladder-benchmark.md.");
    }
  }
  if (chosen.empty()) chosen = names;
  const bool small = has(arguments, "--small");

  cudaDeviceProp card{};
  check(cudaGetDeviceProperties(&card, 0),
        "looking for a GPU (bench/ladders/run --check needs none)");
  std::printf("%s, CUDA %d.%d\n", card.name, CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);

  Harness harness;
  harness.withBroken = !small || has(arguments, "--race");
  verifySmall(harness, chosen);
  if (!small) verifyLarge(harness, chosen);
  if (!small && !has(arguments, "--verify") && harness.wrong() == 0) {
#ifndef WITH_CUBLAS
    std::printf("cuBLAS is not installed, so the transpose and the matmul have no ratio.\n");
#endif
    const bool reduced = has(arguments, "--reduced") || needsReducedSizes();
    if (reduced) std::printf("Reduced sizes, for a card with a watchdog or under 5 GiB free.\n");
    measure(harness, chosen, reduced);
  }
  std::printf("\n%d results verified, %d wrong\n", harness.verified(), harness.wrong());
  return harness.wrong() == 0 ? 0 : 1;
}

}  // namespace

int main(int count, char** arguments) {
  try {
    return run({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "ladders: %s\n", error.what());
    return 2;
  }
}
