#include <cstdio>
#include <vector>

__global__ void addNeighbours(int* table, int width) {
  // 1. Copy this block's row to dynamic shared memory.

  // 2. Write the sums to the same row of table.
}

int main() {
  int width = 0, height = 0;
  scanf("%d %d", &width, &height);
  std::vector<int> table(width * height);
  for (int& value : table)
    scanf("%d", &value);

  // 3. Allocate the table on the device, and copy it there.

  // 4. Launch addNeighbours, with one block for each row.

  // 5. Copy the table back, and free it.

  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      printf("%d ", table[y * width + x]);
    printf("\n");
  }
  return 0;
}
