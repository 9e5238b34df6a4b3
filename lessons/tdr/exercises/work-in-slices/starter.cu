#include <algorithm>
#include <cstdio>
#include <vector>

__device__ int nextValue(int value, int step) {
  return (3 * value + step) % 101;
}

// Write a kernel that does one chunk of the steps.

int main() {
  int n = 0, steps = 0;
  scanf("%d %d", &n, &steps);
  std::vector<int> values(n), totals(n);
  for (int& value : values)
    scanf("%d", &value);

  // 1. Put the starting state of the job on the device.

  // 2. Launch the kernel once for each chunk, and wait each time.

  // 3. Copy the result into totals, and free the memory.

  for (int total : totals)
    printf("%d\n", total);
  return 0;
}
