// The same sum, by CUB.
#include <cub/device/device_reduce.cuh>

#include "problem.hpp"

void lesson() {
  CHECK(cudaSetDevice(kit::device()));
  const int n = kit::number("n");
  size_t bytes = 0;
  const auto sum = [&](void* room, const float* values, float* total) {
    CHECK(cub::DeviceReduce::Sum(room, bytes, values, total, n));
  };

  // Given no workspace, the call only says how much it needs.
  sum(nullptr, nullptr, nullptr);
  const DeviceArray<char> workspace(bytes);
  solve(chosenProblem(), [&](const float* values, float* total) {
    sum(workspace.data(), values, total);
  });
}

int main() { return kit::serve(lesson); }
