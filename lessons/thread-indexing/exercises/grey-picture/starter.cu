#include <cstdio>
#include <vector>

__global__ void toGrey(const unsigned char* rgb, unsigned char* grey,
                       int width, int height) {
  // 1. Find this thread's pixel, and compute its grey value.
}

int main() {
  int width = 0, height = 0;
  scanf("%d %d", &width, &height);
  std::vector<unsigned char> rgb(3 * width * height);
  std::vector<unsigned char> grey(width * height);
  for (unsigned char& value : rgb)
    scanf("%hhu", &value);

  // 2. Allocate both images on the device, and copy rgb to it.

  // 3. Choose a block and a grid, and launch toGrey.

  // 4. Copy the result back into grey, and free both images.

  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      printf("%d ", grey[y * width + x]);
    printf("\n");
  }
  return 0;
}
