#include <cstdio>
#include <vector>

__global__ void add(const int* a, const int* b, int* sums, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sums[i] = a[i] + b[i];
}

int main() {
  int n = 0;
  scanf("%d", &n);
  std::vector<int> a(n), b(n), sums(n);
  for (int& value : a)
    scanf("%d", &value);
  for (int& value : b)
    scanf("%d", &value);

  // 1. Allocate three arrays on the device.

  // 2. Copy a and b to the device.

  // 3. Launch add, with at least n threads.

  // 4. Copy the result back into sums.

  // 5. Free the three arrays.

  for (int sum : sums)
    printf("%d\n", sum);
  return 0;
}
