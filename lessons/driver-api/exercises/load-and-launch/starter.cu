#include <cuda.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call) check(call, __LINE__)

void check(CUresult status, int line) {
  if (status == CUDA_SUCCESS) return;
  const char* name;
  cuGetErrorName(status, &name);
  fprintf(stderr, "Line %d: %s\n", line, name);
  exit(1);
}

int main() {
  int n = 0, factor = 0;
  scanf("%d %d", &n, &factor);
  std::vector<int> x(n), y(n);
  for (int& value : x)
    scanf("%d", &value);
  for (int& value : y)
    scanf("%d", &value);

  // 1. Start the driver, and get the primary context.

  // 2. Load scale_add.ptx, and find the kernel scaleAdd.

  // 3. Allocate two arrays on the device, and copy x and y to them.

  // 4. Launch the kernel, and wait for it.

  // 5. Copy the result back into y.

  // 6. Release the memory, the module and the context.

  for (int value : y)
    printf("%d\n", value);
  return 0;
}
