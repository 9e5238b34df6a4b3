// How long the window takes over a key in a file of 5,000 lines, beside one of 50.
#include <algorithm>
#include <cstdio>

#include "support/desktop.hpp"

namespace warpbook::testing {
namespace {

constexpr int kLinesOfAKernel = 5;

void benchTyping(const Desktop& desktop, int lines) {
  std::string text;
  for (int kernel = 0; kernel < lines / kLinesOfAKernel; ++kernel) {
    text += replaced(
        "// Kernel N\n__global__ void scaleN(float* values, int count) {\n"
        "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n  if (i < count) values[i] *= N;\n}\n",
        "N", std::to_string(kernel));
  }
  const Scratch folder;
  Window window(desktop, product(), {"--device", "sim", folder.write("long.cu", text)});
  window.press("ctrl+e");
  window.press("ctrl+g");
  window.write(std::to_string(lines / 2 + 4) + "\n");
  std::vector<double> layouts;
  std::vector<double> frames;
  for (const char key : std::string("values[threadIdx.x] += sqrtf(values[count - 1]);\n")) {
    window.write({key});
    layouts.push_back(1000 * std::stod(window.state("slowest_layout_seconds")));
    frames.push_back(1000 * std::stod(window.state("slowest_frame_seconds")));
  }
  std::ranges::sort(layouts);
  std::ranges::sort(frames);
  std::printf(
      "%4d lines, %zu keys: layout %.1f ms, at most %.1f; on the screen %.1f, at most %.1f\n",
      lines, frames.size(), layouts[layouts.size() / 2], layouts.back(), frames[frames.size() / 2],
      frames.back());
}

}  // namespace
}  // namespace warpbook::testing

int main() try {
  const warpbook::testing::Desktop desktop;
  for (const int lines : {50, 5000}) {
    warpbook::testing::benchTyping(desktop, lines);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
