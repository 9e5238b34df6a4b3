#include "kit/judge.hpp"

static void check(int width, int rows, int streams, int block) {
  kit::Case trial(
      {{"width", width}, {"rows", rows}, {"streams", streams}});
  const auto image = trial.inPlace("image", trial.floats(width * rows));
  const auto scratch = trial.output<float>("scratch", streams * width);
  // The streams take turns after each launch, so that a shared part
  // also shows in the numbers.
  for (int first = 0; first < rows; first += streams) {
    for (const char* kernel : {"saveRow", "flipRow"}) {
      for (int row = first; row < first + streams && row < rows;
           ++row) {
        trial.launch(
            kernel,
            {kit::blocksFor(width, block), block, 0, 1 + row % streams},
            {image, scratch, width, row, streams});
      }
    }
  }
  std::vector<float> expected(image.values.size());
  for (int row = 0; row < rows; ++row) {
    for (int x = 0; x < width; ++x)
      expected[row * width + x] = image[row * width + width - 1 - x];
  }
  trial.expect(image, expected, 0, width);
}

int main() {
  return kit::judge([] {
    check(12, 3, 2, 32);
    check(1, 1, 1, 32);
    check(101, 7, 3, 32);
    check(130, 6, 4, 64);
    check(32, 4, 4, 32);
    check(33, 5, 2, 32);
    check(2, 2, 3, 32);
    kit::withValues(kit::Values::Ties, [] { check(31, 3, 2, 32); });
  });
}
