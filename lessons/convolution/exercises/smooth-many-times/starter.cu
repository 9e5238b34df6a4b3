#include <cstdio>
#include <vector>

// 1. Declare an array for the weights in constant memory.

// 2. Write a kernel that makes one pass.

int main() {
  int n = 0, passes = 0;
  scanf("%d %d", &n, &passes);
  float weights[3];
  for (float& weight : weights)
    scanf("%f", &weight);
  std::vector<float> row(n);
  for (float& value : row)
    scanf("%f", &value);

  // 3. Allocate, and copy the row and the weights to the device.

  // 4. Launch the kernel once for each pass.

  // 5. Copy the result back into row, and free the arrays.

  for (float value : row)
    printf("%.4f\n", value);
  return 0;
}
