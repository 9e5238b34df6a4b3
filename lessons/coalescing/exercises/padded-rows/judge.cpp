#include "kit/judge.hpp"

static void check(int width, int height, int pitch, float light) {
  kit::Case trial(
      {{"width", width}, {"height", height}, {"pitch", pitch}});
  std::vector<float> pixels = trial.floats(pitch * height);
  const auto image = trial.inPlace("image", pixels);
  trial.launch(
      "brightenRows",
      {{kit::blocksFor(width, 32), kit::blocksFor(height, 4)}, {32, 4}},
      {image, width, height, pitch, light});
  for (int k = 0; k < pitch * height; ++k) {
    if (k % pitch < width) pixels[k] += light;
  }
  trial.expect(image, pixels, 1e-6, pitch);
}

int main() {
  return kit::judge([] {
    check(5, 3, 8, 2);
    check(1, 1, 8, -1);
    check(64, 5, 64, 0.5F);
    check(45, 11, 128, 3.25F);
    check(32, 4, 40, 1);
    check(31, 8, 32, -2);
    check(33, 5, 33, 4);
    kit::withValues(kit::Values::Ties, [] { check(9, 3, 16, -10); });
  });
}
