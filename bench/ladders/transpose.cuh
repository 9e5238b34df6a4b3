// The transpose ladder: how each rung is launched, and what it must give.
#pragma once

#include "bench/ladders/libraries.hpp"
#include "kernels/transpose/01_naive.cu"
#include "kernels/transpose/02_tiled.cu"
#include "kernels/transpose/03_padded.cu"
#include "kernels/transpose/04_vectorised.cu"

namespace transpose {

inline void climb(ladders::Harness& harness, unsigned rows, unsigned columns) {
  using namespace ladders;
  const std::vector<float> values = randomFloats(size_t{rows} * columns, 1);
  std::vector<float> expected(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    expected[i % columns * rows + i / columns] = values[i];
  }
  const DeviceArray<float> input(values);
  DeviceArray<float> output(values.size());

  const auto rung = [&](const char* name, auto kernel, dim3 grid, dim3 block) {
    return Entry{name, [&, kernel, grid, block] {
                   kernel<<<grid, block>>>(input.data(), output.data(), rows, columns);
                 }};
  };
  const auto across = [&](unsigned width, unsigned height) {
    return dim3(blocksFor(columns, width), blocksFor(rows, height));
  };

  Trial trial;
  trial.title = "Transpose, " + std::to_string(rows) + " x " + std::to_string(columns);
  trial.work = 2.0 * sizeof(float) * rows * columns;
  trial.poison = [&] { output.poison(); };
  trial.isRight = [&] { return output.read() == expected; };
  trial.entries = {
      rung("01_naive", naive::flip, across(naive::kTile, naive::kLines),
           {naive::kTile, naive::kLines}),
      rung("02_tiled", tiled::flip, across(tiled::kTile, tiled::kTile),
           {tiled::kTile, tiled::kLines}),
      rung("03_padded", padded::flip, across(padded::kTile, padded::kTile),
           {padded::kTile, padded::kLines}),
      rung("04_vectorised", vectorised::flip,
           {blocksFor(rows, vectorised::kTile), blocksFor(columns, vectorised::kTile)},
           {vectorised::kQuads, vectorised::kTile}),
  };
#ifdef WITH_CUBLAS
  trial.entries.push_back(libraryTranspose(input.data(), output.data(), rows, columns));
#endif
  harness.run(trial);
}

}  // namespace transpose
