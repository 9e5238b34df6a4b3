// Measures what the time model needs to know of a card's kernels, and prints a line `key value`
// for each number. docs/reference/time-model.md says what the keys mean.
#include "kernels/arithmetic.cuh"
#include "kernels/blocks.cuh"
#include "kernels/far_memory.cuh"
#include "kernels/near_memory.cuh"
#include "kernels/special_units.cuh"

int main() {
  calibration::Card card;
  calibration::measureArithmetic(card);
  calibration::measureNearMemory(card);
  calibration::measureFarMemory(card);
  calibration::measureBlocks(card);
  calibration::measureSpecialUnits(card);
}
